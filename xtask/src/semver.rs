//! The promise that a program written against a release keeps compiling.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::cargo;

/// Check that the libraries break no program that was written against a commit
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The release to compare with
    commit: String,
    /// Only these crates
    #[arg(long, short, value_name = "NAME")]
    package: Vec<String>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let version = cargo::command()
        .args(["semver-checks", "--version"])
        .output()?;
    ensure!(
        version.status.success(),
        "first run `cargo install --locked cargo-semver-checks`"
    );
    let mut command = cargo::command();
    command.args(["semver-checks", "--baseline-rev", &args.commit]);
    // No version number allows a break, and the feature `training` is no promise.
    command.args(["--release-type", "minor", "--default-features"]);
    if args.package.is_empty() {
        command.arg("--workspace");
    }
    command.args(args.package.iter().map(|name| format!("--package={name}")));
    ensure!(
        command.status()?.success(),
        "the check against {} failed",
        args.commit
    );
    Ok(ExitCode::SUCCESS)
}
