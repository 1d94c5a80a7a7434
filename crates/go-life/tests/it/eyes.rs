//! Eyes and eye spaces. White owns them.

use std::collections::BTreeSet;

use go_board::Color::{Black, White};
use go_board::{Board, Point, PointSet, Size};
use go_life::{Eye, EyeSpace, Limits, Shape, Status, read};

use crate::{corner, point};

#[track_caller]
fn check(diagram: &str, at: &str, expected: Eye) {
    assert_eq!(Eye::at(&corner(9, diagram), White, point(at)), expected);
}

#[test]
fn the_diagonals_decide_an_eye_on_the_edge() {
    let with =
        |left: &str, right: &str| format!("X X X X X X X\nX X {left} O {right} X X\n. O O . O O .");
    check(&with("O", "O"), "D1", Eye::Real);
    check(&with("O", "."), "D1", Eye::Half(point("E2")));
    check(&with(".", "."), "D1", Eye::After(2));
    check(&with("O", "X"), "D1", Eye::False);
}

#[test]
fn two_open_diagonals_in_the_centre_are_miai() {
    let diagram = ". . . . . .
                   . X X X X .
                   X . O . X .
                   . O . O . .
                   . O O O . .
                   . . . . . .";
    check(diagram, "C3", Eye::Real);
    check(
        &diagram.replace("X . O .", "X X O ."),
        "C3",
        Eye::Half(point("D4")),
    );
}

#[test]
fn a_diagonal_where_the_opponent_would_be_captured_is_safe() {
    check("O O O .\nO . O .\n. O O .", "A1", Eye::Real);
}

#[test]
fn an_open_point_is_an_eye_after_some_moves() {
    check("O O .\n. . .", "A1", Eye::Half(point("B1")));
    check(". . .\n. . .", "A1", Eye::After(3));
    check("O . .\n. . .", "A2", Eye::Absent);
}

#[test]
fn corner_shapes_have_their_own_names() {
    let space = |diagram| {
        EyeSpace::at(&corner(9, diagram), White, point("A1"))
            .map(|space| (space.shape(), space.vital_point()))
    };
    assert_eq!(
        space("O O . .\n. O O O\n. . . O"),
        Some((Shape::CornerBentFour, Some(point("B1"))))
    );
    assert_eq!(
        space("O O O O\n. . . O\n. . . O"),
        Some((Shape::CornerSix, Some(point("B2"))))
    );
    assert_eq!(space("O O O O\n. . . O\n. . . ."), None);
}

/// Every connected shape of up to `most` points that holds the centre.
fn shapes(most: usize) -> Vec<PointSet> {
    let outline = |shape: &PointSet| {
        let least = |key: fn(Point) -> usize| shape.iter().map(key).min().unwrap();
        let (left, bottom) = (least(Point::column), least(Point::row));
        shape
            .iter()
            .map(|point| (point.column() - left, point.row() - bottom))
            .collect::<Vec<_>>()
    };
    let (mut found, mut outlines, mut next) =
        (vec![PointSet::from(point("K10"))], BTreeSet::new(), 0);
    while let Some(&shape) = found.get(next).filter(|shape| shape.len() < most) {
        let grown = (shape.adjacent() - shape)
            .iter()
            .map(|point| shape | point.into());
        found.extend(grown.filter(|shape| outlines.insert(outline(shape))));
        next += 1;
    }
    found
}

#[test]
fn every_shape_of_up_to_six_points_is_judged_as_search_judges_it() {
    let (size, mut names) = (Size::NINETEEN, BTreeSet::new());
    for shape in shapes(6) {
        let halo = |set: PointSet| {
            set.iter()
                .flat_map(|point| size.diagonals(point))
                .collect::<PointSet>()
                | set.adjacent()
                | set
        };
        let white = halo(shape) - shape;
        let board = Board::from_stones(size, halo(halo(shape)) - halo(shape), white).unwrap();
        let space = EyeSpace::at(&board, White, point("K10")).unwrap();
        names.insert(format!("{:?}", space.shape()));
        for (first, eyes) in [
            (White, space.eyes_moving_first()),
            (Black, space.eyes_moving_second()),
        ] {
            let reading = read(&board, white.first().unwrap(), first, &Limits::default()).unwrap();
            assert_eq!(reading.status() == Status::Dead, eyes == 1, "{board:?}");
            if first == Black
                && let Some(vital) = space.vital_point()
            {
                assert_eq!(reading.best_move(), vital.into(), "{board:?}");
            }
        }
    }
    assert_eq!(names.len(), 10, "{names:?}");
}
