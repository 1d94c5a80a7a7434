//! Capturing races.

use go_board::{Board, Color, Move, Point, Symmetry};
use go_life::semeai::{Semeai, Verdict};
use go_tactics::{Outcome, QuestionError};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

/// Checks the race in all eight orientations, half of them with the colours
/// swapped. `moves` lists every right first move.
#[track_caller]
fn check(diagram: &str, [own, other]: [&str; 2], verdict: Verdict, moves: &str) {
    let board: Board = diagram.parse().unwrap();
    let mut semeai = Semeai::default();
    for (n, symmetry) in Symmetry::ALL.into_iter().enumerate() {
        let turned = board.transformed(symmetry);
        let turned = if n % 2 == 0 {
            turned
        } else {
            turned.inverted()
        };
        let turn = |point| symmetry.apply(board.size(), point);
        let analysis = semeai
            .analyze(&turned, turn(at(own)), turn(at(other)))
            .unwrap();
        assert_eq!(analysis.verdict(), Some(verdict), "{analysis:?}");
        let right = |name: &str| {
            name.parse::<Move>().unwrap().point().map(turn) == analysis.best_move().point()
        };
        assert!(moves.split(' ').any(right), "{analysis:?}");
    }
}

const LEVEL: &str = ". . . . . . . .
                     . . . . . . . .
                     . . . . . . . .
                     . . . . . . . .
                     O O O O X X X X
                     . O O X O X X .
                     . O . X O . X .
                     . O . X O . X .";

#[test]
fn with_equal_liberties_the_first_to_move_wins() {
    check(LEVEL, ["D1", "E1"], Verdict::Win, "F1 F2");
    check(LEVEL, ["E1", "D1"], Verdict::Win, "C1 C2");
}

#[test]
fn shared_liberties_make_a_seki() {
    let seki = ". . . . . . . .
                . . . . . . . .
                . . . . . . . .
                . . . . . . . .
                O O O O X X X X
                . O X X O X X .
                . O X . O X X .
                . O X . O X X .";
    check(seki, ["C1", "E1"], Verdict::Seki, "pass");
}

#[test]
fn an_eye_beats_no_eye() {
    let race = ". . . . . . . .
                . . . . . . . .
                . O . . . . . .
                . O . . . . . .
                O O O X X X X .
                X X X O O X X .
                X X X . O . X .
                . X X . O . X .";
    check(race, ["A2", "E1"], Verdict::Win, "pass");
    check(race, ["E1", "A2"], Verdict::Loss, "pass");
}

#[test]
fn a_big_eye_is_worth_more_than_its_points() {
    let board: Board = ". . . . . . . . .
                        . . . . . . . . .
                        . . . . . . . . .
                        . . . . . . . . .
                        O O O O O X X X .
                        X X X X X O . X .
                        X X . . X O . X .
                        X . O . X O . X .
                        X X X X X O . X ."
        .parse()
        .unwrap();
    let count = Semeai::default()
        .count(&board, at("A1"), at("F1"))
        .unwrap()
        .unwrap();
    assert_eq!((count.own().eye(), count.own().outside()), (7, 0));
    assert_eq!(
        (count.other().eye(), count.other().outside(), count.shared()),
        (0, 4, 0)
    );
    assert!(count.wins() && !count.loses());
}

#[test]
fn a_ko_says_who_needs_the_first_threat() {
    let mut board: Board = ". . . . . . . .
                            . . . . . . . .
                            . . . . . . . .
                            . . . . . . . .
                            . . . . . . . .
                            O O O O X X X X
                            O X X X O O . X
                            O . X O . O O X"
        .parse()
        .unwrap();
    let mut semeai = Semeai::default();
    assert_eq!(semeai.count(&board, at("C1"), at("F1")), Ok(None));
    let race = semeai.analyze(&board, at("C1"), at("F1")).unwrap();
    assert_eq!(
        (race.verdict(), race.attack()),
        (Some(Verdict::Ko), Outcome::GoodKo)
    );
    assert_eq!(race.best_move(), at("E1").into());
    board.play(Color::Black, at("E1")).unwrap();
    assert_eq!(
        semeai
            .analyze(&board, at("F1"), at("C1"))
            .unwrap()
            .defence(),
        Outcome::BadKo
    );
}

#[test]
fn a_living_wall_still_has_to_play_the_vital_point() {
    let three_spaces = ". X . X . X .
                        X X X X X X X
                        . . . . . X .
                        . . . . . X .
                        X X X X X X .
                        O O O O X . .
                        . . . O X . .";
    check(three_spaces, ["A3", "A2"], Verdict::Win, "B1");
    check(three_spaces, ["A2", "A3"], Verdict::Seki, "B1");
}

#[test]
fn bent_four_in_the_corner_is_dead() {
    let corner = ". X . X . X . .
                  X X X X X X X X
                  . . . . . . . .
                  X X X . . . . .
                  O O X X X . . .
                  . O O O X X . .
                  X O O O O X . .
                  X X . O O X . .";
    check(corner, ["B2", "A1"], Verdict::Loss, "pass");
    check(corner, ["A1", "B2"], Verdict::Win, "pass");
}

#[test]
fn a_race_needs_a_stone_of_each_colour() {
    let (board, mut semeai): (Board, _) = (LEVEL.parse().unwrap(), Semeai::default());
    assert_eq!(
        semeai.analyze(&board, at("D1"), at("G1")),
        Err(QuestionError::SameColor(at("D1"), at("G1")))
    );
    assert_eq!(
        semeai.analyze(&board, at("A1"), at("D1")),
        Err(QuestionError::NoStone(at("A1")))
    );
    assert_eq!(
        Semeai::new(0)
            .analyze(&board, at("D1"), at("E1"))
            .unwrap()
            .verdict(),
        None
    );
}
