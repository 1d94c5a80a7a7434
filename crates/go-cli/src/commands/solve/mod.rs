//! `deiri solve`.

use std::process::ExitCode;

use anyhow::{Result, bail};

/// Solve life-and-death problems
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Result<ExitCode> {
    bail!("this command is not built yet")
}
