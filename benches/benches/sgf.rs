//! Reading, replaying and writing records. The throughput should not fall as
//! the input grows tenfold.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput};
use go_board::{Color, Game, Size};
use go_engine::Seed;
use go_sgf::{Reader, Tree};

fn random_record() -> Tree {
    let mut game = Game::new(Size::NINETEEN);
    let mut stream = Seed::new("bench").stream("sgf", Color::Black, 0);
    for _ in 0..210 {
        let points: Vec<_> = game.playable(game.to_move()).iter().collect();
        let point = *stream.pick(&points).expect("the board is not full");
        game.play(game.to_move(), point.into())
            .expect("the point is playable");
    }
    Tree::from_game(&game)
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let record = random_record();
    let mut group = criterion.benchmark_group("read and replay");
    for scale in [100, 1000] {
        let (nodes, head) = (100 * scale, "(;SZ[19]");
        let inputs = [
            ("collection", record.to_string().repeat(scale)),
            (
                "nested",
                head.to_owned() + &"(;B[]".repeat(nodes) + &")".repeat(nodes + 1),
            ),
            (
                "variations",
                head.to_owned() + &"(;B[aa])".repeat(nodes) + ")",
            ),
            ("comment", format!("{head}C[{}])", "碁 \\] ".repeat(nodes))),
        ];
        for (name, text) in inputs {
            group.throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function(BenchmarkId::new(name, scale), |bencher| {
                bencher.iter(|| {
                    for tree in Reader::new(text.as_bytes()) {
                        black_box(
                            tree.and_then(|it| it.replay())
                                .expect("the record is sound"),
                        );
                    }
                });
            });
        }
    }
    group.finish();
    criterion.bench_function("write a game", |bencher| {
        bencher.iter(|| record.to_string())
    });
    criterion.final_summary();
}
