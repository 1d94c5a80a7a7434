//! Recognising a 19x19 middle game: from scratch, after one move, and at a leaf.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use go_board::{Board, Color, Game, Size};
use go_patterns::MoveModel;
use go_recognize::{Evaluator, Recognizer};

/// The moves of the game that are measured.
const MIDDLE_GAME: std::ops::Range<usize> = 100..150;

/// The middle of a game in which each side plays its likeliest move.
fn positions() -> Vec<(Board, Color)> {
    let (mut game, mut positions) = (Game::new(Size::NINETEEN), Vec::new());
    for _ in 0..=MIDDLE_GAME.end {
        let color = game.to_move();
        positions.push((game.board().snapshot(), color));
        let best = MoveModel::builtin().rank(&game, color).moves()[0].point();
        game.play(color, best.into()).expect("a playable move");
    }
    positions.split_off(MIDDLE_GAME.start)
}

fn recognize(criterion: &mut Criterion) {
    let positions = positions();
    criterion.bench_function("recognize/from scratch", |bench| {
        let mut next = positions.iter().cycle();
        bench.iter(|| {
            let (board, color) = next.next().expect("a position");
            Recognizer::new().recognize(black_box(board), *color)
        });
    });
    // Each pass starts anew, or it would find the searches of the pass before.
    criterion.bench_function("recognize/after one move", |bench| {
        bench.iter_custom(|wanted| {
            let (moves, mut spent) = (MIDDLE_GAME.len() as u64, Duration::ZERO);
            let passes = wanted.div_ceil(moves);
            for _ in 0..passes {
                let mut recognizer = Recognizer::new();
                recognizer.recognize(&positions[0].0, positions[0].1);
                let start = Instant::now();
                for (board, color) in &positions[1..] {
                    black_box(recognizer.recognize(board, *color));
                }
                spent += start.elapsed();
            }
            spent.mul_f64(wanted as f64 / (passes * moves) as f64)
        });
    });
    criterion.bench_function("recognize/leaf", |bench| {
        let (mut evaluator, mut next) = (Evaluator::new(), positions.iter().cycle());
        bench.iter(|| {
            let (board, color) = next.next().expect("a position");
            evaluator.evaluate(black_box(board), *color)
        });
    });
}

criterion_group!(benches, recognize);
criterion_main!(benches);
