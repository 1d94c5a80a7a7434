//! Whole matches, between `random` and engines that misbehave in known ways.

mod endings;
mod folders;
mod mocks;
mod reports;

use go_arena::{Match, Report, Settings};

fn settings(engines: &[&str], games: u64) -> Settings {
    let mut settings = Settings::new(engines.iter().map(|spec| spec.parse().unwrap()).collect());
    settings.games = games;
    settings
}

fn arena(settings: &Settings) -> Match {
    Match::new(mocks::REGISTRY, settings.clone()).unwrap()
}

/// The report without CPU times, which no two runs share.
fn timeless(mut report: Report) -> Report {
    for engine in &mut report.engines {
        engine.cpu_seconds_per_move = None;
    }
    report
}

fn run(arena: Match) -> Report {
    timeless(arena.run(|_| {}).unwrap())
}
