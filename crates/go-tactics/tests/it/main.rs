//! Reading, tested with diagrams and against slow twins.

mod capture;
mod invariants;
mod kiri;
mod ladder;
mod solo;

use go_board::{Board, Color, Point, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn board(diagram: &str) -> Board {
    diagram.parse().unwrap()
}

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Positions from random play, a third to two thirds full, with no ko ban.
fn positions(lines: usize) -> impl Strategy<Value = Board> {
    let area = lines * lines;
    prop::collection::vec((0..lines, 0..lines), area / 2..area * 5 / 4).prop_map(move |points| {
        let mut board = Board::new(Size::new(lines).unwrap());
        for (n, (column, row)) in points.into_iter().enumerate() {
            let _ = board.play(Color::BOTH[n % 2], Point::new(column, row).unwrap());
        }
        board.pass();
        board.snapshot()
    })
}
