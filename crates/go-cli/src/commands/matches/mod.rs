//! `deiri match`.

use std::process::ExitCode;

use anyhow::{Result, bail};

/// Play engines against each other
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> Result<ExitCode> {
    bail!("this command is not built yet")
}
