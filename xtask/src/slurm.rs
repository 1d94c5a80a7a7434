//! A task.

use std::process::ExitCode;

use anyhow::{Result, bail};

/// Run a sharded match under Slurm
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Result<ExitCode> {
    bail!("this command is not built yet")
}
