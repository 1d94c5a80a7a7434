//! Abuse of the real binary, which must bring no panic, hang, illegal move or leak.

mod commands;
mod games;
mod script;

use std::process::ExitCode;

use anyhow::Result;
use go_engine::Seed;

use crate::deiri::{Binary, Engine};

/// Send every engine random GTP commands, and play short games of every kind
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Commands for each engine
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    commands: usize,
    /// Games in all, at least
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: usize,
    /// Send commands only to this engine
    #[arg(long, value_name = "NAME")]
    engine: Option<String>,
    /// The text that the commands and games follow from
    #[arg(long, value_name = "TEXT", default_value = "stress")]
    seed: String,
    #[command(flatten)]
    binary: Binary,
}

/// A spec that moves in milliseconds. A `deep` one is slower, and reaches more of its code.
fn quick(engine: &Engine, deep: bool) -> String {
    let options = match (engine.name.as_str(), deep) {
        ("mcts", false) => ",playouts=6",
        ("mcts", true) => ",playouts=40,reuse=true",
        ("meta", false) => ",memory=8,oracle=random",
        (_, false) if engine.levels > 0 => ",level=1",
        (_, true) if engine.levels > 1 => ",level=2",
        _ => "",
    };
    format!("{}:revision={}{options}", engine.name, engine.revision)
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (deiri, seed) = (args.binary.or_build("dev")?, Seed::new(&args.seed));
    let engines = deiri.engines()?;
    for engine in &engines {
        if args.commands > 0 && args.engine.as_ref().is_none_or(|name| *name == engine.name) {
            commands::send(&deiri, &quick(engine, false), args.commands, &seed)?;
        }
    }
    games::play(&deiri, &engines, args.games, &seed)?;
    Ok(ExitCode::SUCCESS)
}
