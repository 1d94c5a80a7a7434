//! Playouts by batch size, which shows where the ordinary board gives way to lanes,
//! and a whole move of `mc`.

use criterion::{BenchmarkId, Criterion, Throughput};
use go_board::{Color, Game, Size};
use go_engine::{Engine, Request, Seed};
use go_mc::MonteCarlo;
use go_playout::{Batch, Start};

const PLAYOUTS_PER_MOVE: u64 = 100_000;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let seed = Seed::new("bench");
    for size in [Size::NINE, Size::THIRTEEN, Size::NINETEEN] {
        let game = Game::new(size);
        let (start, mut stream) = (
            Start::new(game.board(), Color::Black),
            seed.stream("playouts", Color::Black, 0),
        );
        let mut group = criterion.benchmark_group(format!("{size}x{size}"));
        for games in [8, 9, 512, 16_384] {
            group.throughput(Throughput::Elements(games as u64));
            group.bench_function(BenchmarkId::new("batch", games), |bench| {
                bench.iter(|| Batch::new(&start, games).play(&mut stream))
            });
        }
        let mut engine = MonteCarlo::default().with_playouts(PLAYOUTS_PER_MOVE);
        group.throughput(Throughput::Elements(PLAYOUTS_PER_MOVE));
        group.bench_function("mc move", |bench| {
            bench.iter(|| engine.decide(&Request::new(&game, Color::Black, &seed)))
        });
        group.finish();
    }
    criterion.final_summary();
}
