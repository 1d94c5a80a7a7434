//! The arena's own cost, with engines that hardly think.

#![allow(missing_docs, reason = "criterion's macro makes a public function")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use go_arena::{Match, Settings};
use go_engine::{Registry, Spec};

const GAMES: u64 = 200;

fn random_games(criterion: &mut Criterion) {
    let mut settings = Settings::new(vec![Spec::new("random"); 2]);
    settings.games = GAMES;
    let arena = Match::new(Registry::new(&[go_random::KIND]), settings).unwrap();
    let mut group = criterion.benchmark_group("random games on 9x9");
    group
        .throughput(Throughput::Elements(GAMES))
        .sample_size(10);
    group.bench_function("unsaved", |bencher| {
        bencher.iter(|| arena.run(|_| {}).unwrap())
    });
    group.bench_function("saved", |bencher| {
        bencher.iter_with_large_drop(|| {
            let folder = tempfile::tempdir().unwrap();
            arena
                .clone()
                .with_folder(folder.path())
                .run(|_| {})
                .unwrap();
            folder
        })
    });
}

criterion_group!(benches, random_games);
criterion_main!(benches);
