use go_tactics::Outcome::{Fails, Succeeds};
use go_tactics::{QuestionError, Reader};

use crate::capture::check;
use crate::{at, board};

#[test]
fn a_bamboo_joint_cannot_be_cut() {
    let board = board(
        ". . . . . .
         . . . . . .
         . . X X . .
         . O . . O .
         . . X X . .
         . . . . . .",
    );
    let reading = Reader::default()
        .disconnect(&board, at("C2"), at("C4"))
        .unwrap();
    assert_eq!(reading.outcome(), Some(Fails));
}

#[test]
fn a_peep_from_both_sides_threatens_to_cut() {
    let board = board(
        ". . . . . . .
         . . . X . . .
         . . . X . . .
         O O O . O O O
         . . . X . . .
         . . . X . . .
         . . . . . . .",
    );
    check(
        Reader::default().disconnect(&board, at("D3"), at("D5")),
        Succeeds,
        "D4",
    );
    check(
        Reader::default().connect(&board, at("D3"), at("D5")),
        Succeeds,
        "D4",
    );
}

#[test]
fn a_cutting_stone_that_can_be_captured_does_not_cut() {
    let board = board(
        ". . . . . . .
         . . . . . . .
         . . . . . . .
         . . O O O . .
         X X X O O . .
         . . . X X X X
         . . . . . . .",
    );
    check(
        Reader::default().disconnect(&board, at("C3"), at("D2")),
        Fails,
        "",
    );
}

/// E5 is a diagonal step from each wall, but both steps rely on E6. White plays
/// there, and then takes whichever of D5 and F5 is left.
#[test]
fn connection_is_not_transitive() {
    let board = board(
        ". X O . O . O X .
         X X O O O O O X X
         . X X X O X X X .
         X X X X . X X X X
         O O O . X . O O O
         O O O O X O O O O
         . O O . X . O O .
         O O O O O O O O O
         . O . O . O . O .",
    );
    let (a, b, c) = (at("D6"), at("E5"), at("F6"));
    let mut reader = Reader::default();
    check(reader.disconnect(&board, a, b), Fails, "");
    check(reader.disconnect(&board, b, c), Fails, "");
    check(reader.disconnect(&board, a, c), Succeeds, "E6");
}

#[test]
fn only_stones_of_one_colour_connect() {
    let board = board(". . .\nX . O\n. . .");
    let error = QuestionError::DifferentColors(at("A2"), at("C2"));
    assert_eq!(
        Reader::default().connect(&board, at("A2"), at("C2")),
        Err(error)
    );
    check(
        Reader::default().connect(&board, at("A2"), at("A2")),
        Succeeds,
        "pass",
    );
}
