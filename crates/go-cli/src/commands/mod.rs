//! The subcommands, each with its `Args` and its `run`.

pub(crate) mod completions;
pub(crate) mod engines;
pub(crate) mod info;
pub(crate) mod man;
pub(crate) mod matches;
pub(crate) mod review;
pub(crate) mod score;
pub(crate) mod serve;
pub(crate) mod solve;
pub(crate) mod turn;
pub(crate) mod verify;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use go_record::{Error, Record};

use crate::output::Usage;

/// Reads a game record, and logs what had to be repaired.
pub(crate) fn read_record(path: &Path) -> Result<Record> {
    let record = match Record::read(path) {
        // These name the file themselves.
        Err(Error::Sgf(error)) => return Err(error.into()),
        other => other.with_context(|| path.display().to_string())?,
    };
    for warning in record.warnings() {
        tracing::warn!("{warning}");
    }
    Ok(record)
}

/// Refuses, before any work is done, an output that would fail or lose an input, which
/// is a file of this `kind`.
fn check_output(output: &Path, inputs: &[PathBuf], kind: &str) -> Result<()> {
    let folder = output
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let real = output.canonicalize().ok();
    let cause = if real.is_some() && inputs.iter().any(|file| file.canonicalize().ok() == real) {
        &format!("it is one of the {kind} files")
    } else if output.is_dir() {
        "it is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(Usage::new(format_args!("cannot write {}: {cause}", output.display())).into())
}
