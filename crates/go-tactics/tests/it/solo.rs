use go_board::{Board, Color, Point};
use go_tactics::{Limits, Plan, Planner, QuestionError};
use proptest::prelude::*;

use crate::{at, board, cases, positions};

fn length(plan: Result<Plan, QuestionError>) -> Option<usize> {
    plan.unwrap().moves().map(<[_]>::len)
}

#[test]
fn a_liberty_that_would_be_self_atari_needs_an_approach_move() {
    let board = board(
        ". . . . . .
         . . . . . .
         . . . . . .
         X X X X . .
         O O O O . .
         . . O . . .",
    );
    let plan = Planner::default().capture(&board, at("A2")).unwrap();
    assert_eq!(board.liberty_count(at("A2")), 4);
    assert_eq!(plan.moves().map(<[_]>::len), Some(5));
    assert!(plan.zone().contains(at("A1")) && plan.zone().contains(at("E1")));
}

#[test]
fn two_eyes_are_impossible_and_few_nodes_unknown() {
    let board = board(
        ". . . . .
         . . . . .
         X X X X X
         O O O O X
         . O . O X",
    );
    assert!(
        Planner::default()
            .capture(&board, at("A2"))
            .unwrap()
            .is_impossible()
    );
    let plan = Planner::new(Limits::HARUKA.nodes(2))
        .capture(&board, at("A3"))
        .unwrap();
    assert_eq!((plan.moves(), plan.is_impossible()), (None, false));
}

#[test]
fn a_link_goes_through_a_wall_by_capturing() {
    let board = board(
        ". . O . .
         . X O X .
         . X O X .
         . X O X .
         . X O X .",
    );
    assert_eq!(
        length(Planner::default().connect(&board, at("B1"), at("D1"))),
        Some(3)
    );
}

#[test]
fn an_eye_needs_its_sides_and_diagonals() {
    let empty = board(". . . . .\n. . . . .\n. . . . .\n. . . . .\n. . . . .");
    let moves = |board, point| length(Planner::default().make_eye(board, Color::Black, at(point)));
    assert_eq!(
        ["A1", "C1", "C3"].map(|point| moves(&empty, point)),
        [Some(3), Some(5), Some(7)]
    );
    let false_eye = board(
        ". . . . .
         . . . . .
         . . . . .
         X X X O .
         . X . X .",
    );
    assert_eq!(moves(&false_eye, "A1"), Some(0));
    assert_eq!(moves(&false_eye, "C1"), Some(2));
}

/// Whether some `moves` stones, anywhere, reach the goal.
fn brute_force(
    board: &mut Board,
    color: Color,
    moves: usize,
    goal: &impl Fn(&Board) -> bool,
    allowed: &impl Fn(&Board, Point, usize) -> bool,
) -> bool {
    goal(board)
        || moves > 0
            && board.empty_points().iter().any(|point| {
                board.play(color, point).is_ok_and(|captured| {
                    let found = allowed(board, point, captured)
                        && brute_force(board, color, moves - 1, goal, allowed);
                    board.undo();
                    found
                })
            })
}

const LONGEST: usize = 4;

fn check_shortest(
    board: &Board,
    color: Color,
    plan: Plan,
    goal: impl Fn(&Board) -> bool,
    allowed: impl Fn(&Board, Point, usize) -> bool,
) {
    let mut scratch = board.snapshot();
    let shortest =
        (0..=LONGEST).find(|&moves| brute_force(&mut scratch, color, moves, &goal, &allowed));
    assert_eq!(plan.moves().map(<[_]>::len), shortest, "{plan:?}");
    assert_eq!(plan.is_impossible(), shortest.is_none());
    for &point in plan.moves().unwrap_or_default() {
        scratch.play(color, point).unwrap();
    }
    assert_eq!(goal(&scratch), shortest.is_some());
}

fn is_true_eye(board: &Board, point: Point) -> bool {
    let own = |point| board.stone(point) == Some(Color::Black);
    let open = board
        .diagonals(point)
        .filter(|&corner| !own(corner) && !board.neighbours(corner).all(own));
    board.is_empty(point)
        && board
            .neighbours(point)
            .all(|side| own(side) && board.liberty_count(side) > 1)
        && open.count() <= usize::from(board.size().line(point) > 1)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn plans_are_as_short_as_brute_force_finds(board in positions(5)) {
        let mut planner = Planner::new(Limits::HARUKA.depth(LONGEST).nodes(100_000));
        let black = board.stones(Color::Black);
        if let Some(prey) = board.stones(Color::White).iter().nth(3) {
            let allowed = |board: &Board, point, captured| {
                let inside = board.chain(point).unwrap().enemies().iter().all(|enemy| board.same_chain(enemy, prey));
                captured > 0 || board.liberty_count(point) > 1 || (inside && board.chain(prey).unwrap().liberties() == board.chain(point).unwrap().liberties())
            };
            check_shortest(&board, Color::Black, planner.capture(&board, prey).unwrap(), |board| board.is_empty(prey), allowed);
        }
        if let (Some(a), Some(b)) = (black.first(), black.iter().last()) {
            check_shortest(&board, Color::Black, planner.connect(&board, a, b).unwrap(), |board| board.same_chain(a, b), |_, _, _| true);
        }
        let eye = (board.size().points() - black).iter().nth(4).unwrap();
        let plan = planner.make_eye(&board, Color::Black, eye).unwrap();
        check_shortest(&board, Color::Black, plan, |board| is_true_eye(board, eye), |_, _, _| true);
    }
}
