use go_board::Color;
use go_tactics::Outcome::{self, BadKo, Fails, GoodKo, Succeeds};
use go_tactics::{Limits, QuestionError, Reader, Reading};

use crate::{at, board};

/// `moves` lists every right first move.
#[track_caller]
pub(crate) fn check(reading: Result<Reading, QuestionError>, outcome: Outcome, moves: &str) {
    let reading = reading.unwrap();
    assert_eq!(reading.guess(), outcome, "{reading:?}");
    let found = reading
        .best_move()
        .map(|mv| mv.to_string())
        .unwrap_or_default();
    assert!(
        moves.split(' ').any(|right| right == found),
        "{found} is not among {moves}"
    );
}

#[test]
fn a_net_works_where_the_ladder_is_broken() {
    let board = board(
        ". . . . . . .
         . . . . . O .
         . . . . . . .
         . X . . . . .
         . X O . . . .
         . . X X . . .
         . . . . . . .",
    );
    check(Reader::default().attack(&board, at("C3")), Succeeds, "D4");
}

#[test]
fn a_throw_in_starts_a_snapback() {
    let board = board(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . . O O O .
         X X X X X O .
         X O O O X O .
         X O . . O O .",
    );
    check(Reader::default().attack(&board, at("B2")), Succeeds, "D1");
}

#[test]
fn a_stone_that_would_be_recaptured_is_safe() {
    let board = board(
        ". . . . . .
         . . . . . .
         . . . . . .
         X X X X . .
         O O O X . .
         O X . X . .",
    );
    check(Reader::default().attack(&board, at("B1")), Fails, "");
}

#[test]
fn stones_that_connect_and_die_are_lost() {
    let board = board(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . . . . . .
         . . X X X X .
         X X X O O X .
         X O O . O . X",
    );
    check(Reader::default().defend(&board, at("B1")), Fails, "");
}

#[test]
fn a_ko_says_who_needs_the_first_threat() {
    let mut board = board(
        ". . . . . . .
         . X . . . . .
         . X . . . . .
         X X O O . . .
         X X O O . . .
         X O . O . . .
         X X O O . . .",
    );
    let mut reader = Reader::default();
    check(reader.attack(&board, at("B2")), GoodKo, "C2");
    check(reader.defend(&board, at("B2")), Succeeds, "C2");
    board.play(Color::Black, at("C2")).unwrap();
    assert_eq!(reader.attack(&board, at("C2")).unwrap().guess(), BadKo);
}

#[test]
fn seki_is_safe() {
    let board = board(
        ". O . . X . .
         O O . . X . .
         . O . . X . .
         O O O X X . .
         O X X O X . .
         O X . O X . .
         O X . O X . .",
    );
    check(Reader::default().attack(&board, at("D1")), Fails, "");
    assert_eq!(
        Reader::default().defend(&board, at("D1")).unwrap().guess(),
        Succeeds
    );
}

#[test]
fn safety_is_seen_at_once() {
    let board = board(
        ". . . . . .
         . . O O . .
         . . . . . .
         X X X X X .
         O O O O X .
         . O . O X .",
    );
    for stone in ["A2", "C5"] {
        let reading = Reader::default().attack(&board, at(stone)).unwrap();
        assert_eq!((reading.outcome(), reading.nodes()), (Some(Fails), 1));
    }
}

#[test]
fn the_liberty_limit_can_be_raised() {
    let board = board(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         X X X X X X X
         . . . . . X .
         O O O O O X .
         O O O O O X .",
    );
    check(Reader::default().attack(&board, at("A1")), Fails, "");
    let mut reader = Reader::new(Limits::HARUKA.liberties(6));
    assert_eq!(reader.attack(&board, at("A1")).unwrap().guess(), Succeeds);
}

#[test]
fn too_few_nodes_give_unknown_not_failure() {
    let board = board(". . . . .\n. . . . .\n. X O . .\n. . . . .\n. . . . .");
    for nodes in [0, 1, 5] {
        let reading = Reader::new(Limits::HARUKA.nodes(nodes))
            .attack(&board, at("C3"))
            .unwrap();
        assert_eq!(reading.outcome(), None);
        assert!(reading.nodes() <= nodes);
    }
}

#[test]
fn a_question_needs_a_stone() {
    let board = board(". . .\n. X .\n. . .");
    assert_eq!(
        Reader::default().attack(&board, at("A1")),
        Err(QuestionError::NoStone(at("A1")))
    );
    assert_eq!(
        Reader::default().defend(&board, at("D4")),
        Err(QuestionError::OffBoard(at("D4")))
    );
}
