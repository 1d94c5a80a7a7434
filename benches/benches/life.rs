//! Exact and selective life and death.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use go_board::{Board, Color, Point};
use go_life::{Eye, Limits, read};

/// A white corner inside a solid wall.
const WALLED: &str = ". . . . . . . . .
                      . . . . . . . . .
                      . . . . . . . . .
                      . . . . . . . . .
                      X X X X X X . . .
                      X O O O O X . . .
                      O . . O O X . . .
                      . . . . O X . . .
                      X X . . . X . . .";

/// A white group on the side, with gaps in the stones round it.
const OPEN: &str = ". . . . . . . . .
                    . . . . . . . . .
                    . . . . . . . . .
                    . . . X . . . . .
                    . X . . . X . X .
                    . . X O O . . . .
                    . X O . . O X . .
                    . . . . . . . . .
                    . . . . . . . . .";

fn life(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("life");
    group.sample_size(10);
    let target: Point = "D4".parse().unwrap();
    let exact = Limits::default().with_playouts(0);
    let selective = Limits::default().with_nodes(0).with_playouts(4_000);
    for (name, diagram, limits) in [
        ("exact nodes", WALLED, exact),
        ("selective playouts", OPEN, selective),
    ] {
        let board: Board = diagram.parse().unwrap();
        let ask = || read(black_box(&board), target, Color::Black, &limits).unwrap();
        let reading = ask();
        assert_eq!(reading.is_proved(), limits == exact);
        group.throughput(Throughput::Elements(
            reading.nodes() + u64::from(reading.playouts()),
        ));
        group.bench_function(name, |bencher| bencher.iter(ask));
    }
    let (board, point): (Board, Point) = (OPEN.parse().unwrap(), "E3".parse().unwrap());
    group.throughput(Throughput::Elements(1));
    group.bench_function("eye", |bencher| {
        bencher.iter(|| Eye::at(black_box(&board), Color::White, point))
    });
    group.finish();
}

criterion_group!(benches, life);
criterion_main!(benches);
