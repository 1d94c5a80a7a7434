//! A game on the console.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::args::{GameArgs, PlayerArgs};

/// The flags that only the console has.
#[derive(clap::Args)]
pub(crate) struct Args {}

/// Rewrites Wallyplus's single-dash flags as the usual ones.
pub(crate) fn translate_flags(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    args.collect()
}

pub(crate) fn run(_player: &PlayerArgs, _game: &GameArgs, _args: Args) -> Result<ExitCode> {
    bail!("the console is not built yet: use --gtp")
}
