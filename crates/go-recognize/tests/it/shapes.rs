use go_board::{Board, Color};
use go_life::Eye;
use go_recognize::{EyeValue, KeyPoint, LinkShape, Placement, Recognizer, Safety, Security};

use crate::{at, recognize};

#[test]
fn strings_liberties_contact_and_the_ko() {
    let mut board: Board = ". . . . .
                            . X O . .
                            X O . O .
                            . X O . .
                            . X . . ."
        .parse()
        .unwrap();
    board.play(Color::Black, at("C3")).unwrap();
    let position = Recognizer::new().recognize(&board, Color::White);
    assert_eq!(position.ko(), Some(at("B3")));
    assert_eq!(position.empty_neighbours(at("A2")), 1);
    let string = position.string_at(at("B2")).unwrap();
    assert_eq!(string.stones().to_string(), "B1 B2");
    assert_eq!(string.liberties().to_string(), "A1 C1 A2 B3");
    assert_eq!(position.in_contact().to_string(), "B2 C2 C3 D3 B4 C4");
}

/// The link between Black's two strings, with these as the middle rows of a board.
fn check_link(rows: [&str; 3], shape: LinkShape, security: Security) {
    let empty = ". . . . . . .\n".repeat(2);
    let position = recognize(
        &format!("{empty}{}\n{empty}", rows.join("\n")),
        Color::White,
    );
    let link = position
        .links()
        .iter()
        .find(|it| it.color() == Color::Black);
    assert_eq!(
        link.map(|it| (it.shape(), it.security())),
        Some((shape, security))
    );
    let uncuttable = !position.uncuttable(Color::Black).is_empty();
    assert_eq!(uncuttable, security == Security::Uncuttable);
}

#[test]
fn connection_shapes() {
    use {LinkShape::*, Security::*};
    const NONE: &str = ". . . . . . .";
    check_link([NONE, ". X . X . . .", NONE], OnePointJump, Loose);
    check_link([NONE, ". X . . X . .", NONE], TwoPointJump, Loose);
    check_link([NONE, ". X . . . . .", ". . . X . . ."], Keima, Loose);
    check_link([NONE, ". X . . . . .", ". . . . X . ."], Ogeima, Loose);
    check_link([NONE, ". X . . . . .", ". . X . . . ."], Kosumi, Uncuttable);
    check_link([NONE, ". X . X . . .", ". X . X . . ."], Bamboo, Uncuttable);
    check_link([NONE, ". X O . . . .", ". . X . . . ."], Hane, Threatened);
    check_link(
        [". . O . . . .", ". X . X . . .", NONE],
        OnePointJump,
        Threatened,
    );
}

#[test]
fn an_eye_and_a_tigers_mouth_cannot_be_cut() {
    let position = recognize(
        ". . . . . . .
         . . . . . . .
         . . O X . . .
         . . X . X . .
         . . . . O . .
         X O . . . . .
         . X . . . . .",
        Color::White,
    );
    let uncuttable = position.uncuttable(Color::Black);
    assert!(uncuttable.contains(at("A1")) && uncuttable.contains(at("D4")));
    assert!(
        position
            .links()
            .iter()
            .any(|it| it.shape() == LinkShape::Eye)
    );
}

fn check_points(diagram: &str, expected: &[(KeyPoint, &str)]) {
    let position = recognize(diagram, Color::Black);
    for &(kind, points) in expected {
        let found = position.key_points(Color::Black).of(kind);
        assert_eq!(found.to_string(), points, "{kind:?}");
    }
}

#[test]
fn ataris_captures_and_cuts() {
    let diagram = ". . . . . . .
                   . . . . . . .
                   . . . X . . .
                   . . X O . . .
                   . . . . O X .
                   X . . . X . .
                   O . . . . . .";
    check_points(
        diagram,
        &[
            (KeyPoint::Capture, "B1"),
            (KeyPoint::Atari, "D3 E4"),
            (KeyPoint::DoubleAtari, "D3 E4"),
        ],
    );
    let position = recognize(diagram, Color::Black);
    assert_eq!(position.one_of_two().to_string(), "E3 D4");
}

#[test]
fn peeps_cuts_bulges_and_blocks() {
    check_points(
        ". . . . .
         . . . . .
         . O . O .
         . . . . .
         . . . . .",
        &[(KeyPoint::Peep, "C2 C4"), (KeyPoint::Cut, "")],
    );
    check_points(
        ". . . . . .
         . . X . . .
         . O . . . .
         . . . O . .
         . . . . . .
         . . . . . .",
        &[(KeyPoint::KeimaCut, "C3 C4")],
    );
    check_points(
        ". . . . . .
         . . . . . .
         . . . . . .
         . O X . . .
         . . O . . .
         . . . . . .",
        &[(KeyPoint::Cut, "B2"), (KeyPoint::SecondLineBlock, "")],
    );
    check_points(
        ". . . . . .
         . . . . . .
         . . . . . .
         . . X X . .
         . O O . . .
         . . . . . .",
        &[(KeyPoint::SecondLineBlock, "D2 B3")],
    );
    check_points(
        ". . . . . .
         . . O . . .
         . X . . . .
         . . X . . .
         . . . . . .
         . . . . . .",
        &[(KeyPoint::Contact, "C4 B5 D5 C6")],
    );
    check_points(
        ". . . . . .
         . . . O . .
         . . . . . .
         . . X . X .
         . . . . . .
         . . . . . .",
        &[(KeyPoint::Bulge, "D4")],
    );
}

#[test]
fn capture_search_sees_a_net_that_the_ladder_misses() {
    let position = recognize(
        ". . . . . . .
         . . . . . O .
         . . . . . . .
         . X . . . . .
         . X O . . . .
         . . X X . . .
         . . . . . . .",
        Color::Black,
    );
    assert_eq!(position.string_at(at("C3")).unwrap().safety(), Safety::Safe);
    assert_eq!(position.safety(at("C3")), Some(Safety::Unsettled));
}

#[test]
fn a_cutting_stone_that_is_captured_does_not_cut() {
    let cut = |diagram| {
        let position = recognize(diagram, Color::White);
        let mut kiris = position.kiris().iter();
        kiris
            .find(|it| it.link().color() == Color::Black)
            .unwrap()
            .cut()
    };
    let on_the_second_line = ". . . . . . .
                              . . . . . . .
                              . . O . . . .
                              . . O X X . .
                              . . O X X . .
                              . X X . . . .
                              . . . . . . .";
    assert_eq!(cut(on_the_second_line), None);
    let supported = ". . . . . . .
                     . . . . . . .
                     . . O . . . .
                     . . O X X . .
                     . . O X X . .
                     . X X . O O .
                     . . . . . . .";
    assert_eq!(cut(supported), Some(at("D2")));
}

/// The value of Black's space at A1, with these as the lowest rows of a board.
fn check_eye(rows: [&str; 3], value: EyeValue, vital: Option<&str>) {
    let above = ". . . . . . .\n".repeat(3) + "O O O O O O O\n";
    let position = recognize(&(above + &rows.join("\n")), Color::Black);
    let mut shapes = position.eye_shapes().iter();
    let shape = shapes.find(|it| it.color() == Color::Black && it.points().contains(at("A1")));
    let found = shape.map(|it| (it.value(), it.vital_point()));
    assert_eq!(found, Some((value, vital.map(at))));
}

#[test]
fn eye_shapes() {
    use EyeValue::*;
    const OPEN: &str = ". . . . . . .";
    check_eye([OPEN, "X X O . . . .", ". X O . . . ."], One, None);
    check_eye(
        ["X O . . . . .", "X . O . . . .", ". X X . . . ."],
        Half,
        Some("B2"),
    );
    check_eye(
        [". O . . . . .", "X O O . . . .", ". X X . . . ."],
        False,
        None,
    );
    check_eye(
        [OPEN, "X X X X O . .", ". . . X O . ."],
        OneAndHalf,
        Some("B1"),
    );
    check_eye([OPEN, "X X X X O . .", ". O . X O . ."], One, None);
    check_eye([OPEN, "X X X X X O .", ". . . . X O ."], Two, None);
}

#[test]
fn an_eye_can_take_several_moves_in_a_row() {
    let position = recognize(
        ". . . . .
         . . . . .
         . . . . .
         X . . . .
         . . . . .",
        Color::Black,
    );
    assert_eq!(position.eye(Color::Black, at("A1")), Eye::After(2));
}

#[test]
fn moves_have_values_and_names() {
    let mut board = Board::new(go_board::Size::THIRTEEN);
    board.play(Color::Black, at("D4")).unwrap();
    board.play(Color::White, at("E4")).unwrap();
    let position = Recognizer::new().recognize(&board, Color::Black);
    let values = position.move_values(&[at("D4").into(), at("E4").into()]);
    let value = |name| values.iter().find(|it| it.point == at(name)).unwrap();
    let (hane, corner) = (value("E3"), value("N13"));
    assert_eq!(
        (hane.name, hane.placement),
        (Some("hane"), Placement::Beside)
    );
    assert!(hane.value > 128 && corner.value < 64);
    assert!(corner.placement == Placement::Away && corner.is_calm);
}

#[test]
fn there_is_nothing_on_a_point_off_the_board() {
    let position = recognize("X .\n. .", Color::White);
    for point in ["C1", "T19"].map(at) {
        assert_eq!(position.empty_neighbours(point), 0);
        assert_eq!(position.safety(point), None);
        assert_eq!(position.group_at(point), None);
        assert_eq!(position.eye(Color::Black, point), Eye::Absent);
        assert_eq!(position.influence(Color::Black, point), 0);
        assert_eq!(position.evaluation().ownership(point), 0.0);
    }
}
