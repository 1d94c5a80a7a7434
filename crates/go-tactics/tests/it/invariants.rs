//! What must hold of every answer, on random positions.

use go_board::{Board, Color, Move, Point, Symmetry};
use go_tactics::{Limits, Outcome, Reader, Reading};
use proptest::prelude::*;

use crate::{cases, positions};

type Question = fn(&mut Reader, &Board, [Point; 2]) -> Reading;

/// Each question is followed by the one that the opponent would ask.
const QUESTIONS: [Question; 4] = [
    |reader, board, [a, _]| reader.attack(board, a).unwrap(),
    |reader, board, [a, _]| reader.defend(board, a).unwrap(),
    |reader, board, [a, b]| reader.disconnect(board, a, b).unwrap(),
    |reader, board, [a, b]| reader.connect(board, a, b).unwrap(),
];

/// A position, and two black stones near each other.
fn fights(lines: usize) -> impl Strategy<Value = (Board, [Point; 2])> {
    (positions(lines), 0..lines).prop_filter_map("no such stones", |(board, n)| {
        let black = board.stones(Color::Black);
        let a = black.iter().nth(n)?;
        let b = (black - board.whole_chains(a.into()))
            .iter()
            .min_by_key(|b| b.distance(a))?;
        Some((board, [a, b]))
    })
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn answers_agree_under_symmetry_and_colour_swap((board, stones) in fights(7)) {
        let mut reader = Reader::new(Limits::HARUKA.nodes(100));
        for ask in QUESTIONS {
            let plain = ask(&mut reader, &board, stones);
            for (n, symmetry) in Symmetry::ALL.into_iter().enumerate() {
                let turned = board.transformed(symmetry);
                let turned = if n % 2 == 0 { turned.inverted() } else { turned };
                let other = ask(&mut reader, &turned, stones.map(|stone| symmetry.apply(board.size(), stone)));
                prop_assert_eq!((other.outcome(), other.guess(), other.nodes()), (plain.outcome(), plain.guess(), plain.nodes()));
            }
        }
    }

    #[test]
    fn a_winning_move_is_legal_and_leaves_no_answer((board, stones) in fights(7)) {
        let mut reader = Reader::new(Limits::HARUKA.nodes(500).branches(64));
        for (n, ask) in QUESTIONS.iter().enumerate() {
            let reading = ask(&mut reader, &board, stones);
            prop_assert_eq!(reading.best_move().is_none(), reading.guess() == Outcome::Fails);
            if let (Some(Outcome::Succeeds), Some(Move::Play(point))) = (reading.outcome(), reading.best_move()) {
                let mut after = board.snapshot();
                after.play([Color::White, Color::Black][n % 2], point).unwrap();
                if stones.iter().all(|&stone| !after.is_empty(stone)) {
                    let reply = QUESTIONS[n ^ 1](&mut reader, &after, stones).outcome();
                    prop_assert!(matches!(reply, None | Some(Outcome::Fails)), "question {}: {}", n, point);
                }
            }
        }
    }

    #[test]
    fn moves_outside_the_zone_leave_the_outcome((board, stones) in fights(13)) {
        let mut reader = Reader::new(Limits::HARUKA.nodes(300));
        for ask in QUESTIONS {
            let before = ask(&mut reader, &board, stones);
            let mut later = board.snapshot();
            for (n, point) in (board.empty_points() - before.zone()).iter().enumerate() {
                let _ = later.play(Color::BOTH[n / 2 % 2], point);
            }
            later.pass();
            if let (Some(before), Some(after)) = (before.outcome(), ask(&mut reader, &later, stones).outcome()) {
                prop_assert_eq!(before, after);
            }
        }
    }
}
