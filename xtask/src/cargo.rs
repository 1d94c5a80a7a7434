//! Building and running the workspace's programs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The workspace's top folder.
pub(crate) fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The cargo that started this task, in the workspace.
pub(crate) fn command() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// Runs cargo in the workspace and returns what it printed.
pub(crate) fn output(args: &[&str]) -> Result<String> {
    let output = command()
        .args(args)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "cargo {} failed", args.join(" "));
    Ok(String::from_utf8(output.stdout)?)
}

/// What `cargo metadata` says of each crate in the workspace.
pub(crate) fn packages() -> Result<Vec<Value>> {
    let text = output(&["metadata", "--no-deps", "--format-version=1"])?;
    let mut metadata: Value = serde_json::from_str(&text)?;
    serde_json::from_value(metadata["packages"].take()).context("cargo listed no packages")
}

/// Builds a binary in the given profile, such as `release` or `dev`, and returns its path.
pub(crate) fn build(package: &str, binary: &str, profile: &str) -> Result<PathBuf> {
    let messages = output(&[
        "build",
        "--profile",
        profile,
        "--package",
        package,
        "--bin",
        binary,
        "--message-format=json-render-diagnostics",
    ])?;
    let executable = |line: &str| {
        Some(PathBuf::from(
            serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?,
        ))
    };
    messages
        .lines()
        .rev()
        .find_map(executable)
        .with_context(|| format!("cargo built no {binary}"))
}

/// Builds a binary as users get it, and runs it in the current folder.
pub(crate) fn run(
    package: &str,
    binary: &str,
    first: &[&str],
    rest: &[OsString],
) -> Result<ExitCode> {
    let status = Command::new(build(package, binary, "release")?)
        .args(first)
        .args(rest)
        .status()?;
    Ok(ExitCode::from(
        status
            .code()
            .and_then(|code| u8::try_from(code).ok())
            .unwrap_or(1),
    ))
}
