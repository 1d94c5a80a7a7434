//! Learns the playout policy of go-life's selective search.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use go_board::Game;
use go_life::training::Trainer;
use go_sgf::Reader;

use crate::cargo::root;

/// Learn the playout policy of the life-and-death reader
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Collections of games, which are taken from in turn
    #[arg(required = true, value_name = "GAMES.sgf")]
    files: Vec<PathBuf>,

    /// How many games to imitate
    #[arg(long, value_name = "N", default_value_t = 3_000)]
    imitate: usize,

    /// How many games to take fights from, going through the files again if need be
    #[arg(long, value_name = "N", default_value_t = 60_000)]
    practise: usize,

    /// Where to write the policy [default: into go-life]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut readers = args
        .files
        .iter()
        .map(Reader::open)
        .collect::<Result<Vec<_>, _>>()?;
    let mut next_game = |number: usize| -> Result<Game> {
        let turn = number % readers.len();
        let tree = match readers[turn].next() {
            Some(tree) => tree,
            None => {
                readers[turn] = Reader::open(&args.files[turn])?;
                readers[turn].next().context("a file has no games")?
            }
        };
        Ok(tree?.replay()?)
    };
    ensure!(
        args.imitate > 0 || args.practise > 0,
        "there is nothing to learn from"
    );
    let built_in = || root().join("crates/go-life/src/open/policy.bin");
    let output = std::path::absolute(args.output.clone().unwrap_or_else(built_in))?;
    // First, so that a bad path costs no training.
    go_file::check(&output)?;
    let mut trainer = Trainer::default();
    for number in 0..args.imitate {
        trainer.imitate(&next_game(number)?);
    }
    for number in 0..args.practise {
        trainer.practise(&next_game(number)?);
        if (number + 1) % 10_000 == 0 {
            eprintln!("practised on {} games", number + 1);
        }
    }
    go_file::replace(&output, &trainer.stored())?;
    Ok(ExitCode::SUCCESS)
}
