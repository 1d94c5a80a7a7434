//! `deiri info`.

use std::process::ExitCode;

use anyhow::{Result, bail};

/// Show a game's facts and final board
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Result<ExitCode> {
    bail!("this command is not built yet")
}
