//! Ladders, capture search and kiri search.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use go_board::{Board, Point, PointSet, Size};
use go_tactics::{Ladders, Outcome, Planner, Reader};

fn at(name: &str) -> Point {
    name.parse().expect("a point")
}

fn position(black: &str, white: &str) -> Board {
    let stones = |names: &str| names.split_whitespace().map(at).collect::<PointSet>();
    Board::from_stones(Size::NINETEEN, stones(black), stones(white)).expect("a position")
}

/// The stone on B2 can be chased only towards T19. A new reader is part of the cost.
fn ladders(criterion: &mut Criterion) {
    let prey = at("B2");
    for (name, white, caught) in [
        ("corner to corner", "B2", true),
        ("broken in the far corner", "B2 S18", false),
    ] {
        let board = position("A2 B1 C1", white);
        let mut ladders = Ladders::new(&board);
        assert_eq!(ladders.attack(prey).is_some(), caught);
        assert!(
            ladders.zone().contains(at("S18")),
            "the ladder must cross the board"
        );
        criterion.bench_function(&format!("ladder/{name}"), |bench| {
            bench.iter(|| Ladders::new(black_box(&board)).attack(black_box(prey)));
        });
    }
}

fn searches(criterion: &mut Criterion) {
    let mut reader = Reader::default();
    let net = position("C4 C5 D3 E3", "D4 Q16");
    assert_eq!(
        reader.attack(&net, at("D4")).map(|reading| reading.guess()),
        Ok(Outcome::Succeeds)
    );
    criterion.bench_function("capture/net", |bench| {
        bench.iter(|| reader.attack(black_box(&net), at("D4")))
    });

    let jump = position("K3 N3", "H3 P3 K5 N5");
    criterion.bench_function("kiri/two-space extension", |bench| {
        bench.iter(|| reader.disconnect(black_box(&jump), at("K3"), at("N3")));
    });

    let mut planner = Planner::default();
    criterion.bench_function("one player/connect", |bench| {
        bench.iter(|| planner.connect(black_box(&jump), at("H3"), at("P3")));
    });
}

criterion_group!(benches, ladders, searches);
criterion_main!(benches);
