//! A task.

use std::process::ExitCode;

use anyhow::{Result, bail};

/// Learn the tables of the life-and-death reader
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Result<ExitCode> {
    bail!("this command is not built yet")
}
