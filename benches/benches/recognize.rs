//! Recognising a 19x19 middle game: from scratch, after one move, and at a leaf.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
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

/// Reports the mean CPU time for a position. `pass` goes through them all, and
/// starts the clock itself.
fn measure(criterion: &mut Criterion, name: &str, mut pass: impl FnMut() -> ThreadTime) {
    criterion.bench_function(name, |bench| {
        bench.iter_custom(|wanted| {
            let moves = MIDDLE_GAME.len() as u64;
            let passes = wanted.div_ceil(moves);
            let spent: Duration = (0..passes).map(|_| pass().elapsed()).sum();
            spent.mul_f64(wanted as f64 / (passes * moves) as f64)
        });
    });
}

fn recognize(criterion: &mut Criterion) {
    let positions = positions();
    let ((before, mover), positions) = positions.split_first().expect("a position");
    measure(criterion, "recognize/from scratch", || {
        let start = ThreadTime::now();
        for (board, color) in positions {
            black_box(Recognizer::new().recognize(board, *color));
        }
        start
    });
    // Each pass starts anew, or it would find the searches of the pass before.
    measure(criterion, "recognize/after one move", || {
        let mut recognizer = Recognizer::new();
        recognizer.recognize(before, *mover);
        let start = ThreadTime::now();
        for (board, color) in positions {
            black_box(recognizer.recognize(board, *color));
        }
        start
    });
    let mut evaluator = Evaluator::new();
    measure(criterion, "recognize/leaf", || {
        let start = ThreadTime::now();
        for (board, color) in positions {
            black_box(evaluator.evaluate(board, *color));
        }
        start
    });
}

criterion_group!(benches, recognize);
criterion_main!(benches);
