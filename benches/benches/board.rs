//! The board that searches use: moves, undo and Benson's algorithm.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use go_board::{Board, Color, Point, Size};
use go_engine::Seed;

/// A random game that stops when the board is about as full as a finished one.
fn random_moves() -> Vec<(Color, Point)> {
    let mut stream = Seed::new("bench").stream("board", Color::Black, 0);
    let mut board = Board::new(Size::NINETEEN);
    let play = |color| {
        let open: Vec<Point> = board
            .empty_points()
            .iter()
            .filter(|&point| board.is_legal(color, point) && !board.is_eye(color, point))
            .collect();
        let point = *stream.pick(&open)?;
        board.play(color, point).ok().map(|_| (color, point))
    };
    Color::BOTH
        .into_iter()
        .cycle()
        .take(400)
        .map_while(play)
        .collect()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (moves, mut board) = (random_moves(), Board::new(Size::NINETEEN));
    let replay = |board: &mut Board| {
        moves
            .iter()
            .for_each(|&(color, point)| _ = black_box(board.play(color, point)))
    };
    let mut group = criterion.benchmark_group("board");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("play and undo", |bench| {
        bench.iter(|| {
            replay(&mut board);
            while board.undo() {}
        })
    });
    replay(&mut board);
    group.throughput(Throughput::Elements(1));
    group.bench_function("benson", |bench| {
        bench.iter(|| black_box(&board).pass_alive(Color::Black))
    });
    group.finish();
    criterion.final_summary();
}
