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
pub(crate) mod weights;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use go_engine::{Recipe, SpecError};
use go_record::{Error, Record, Seat};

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

/// The engine that a record names.
pub(crate) fn seated_recipe(seat: &Seat) -> Result<Recipe> {
    seat.recipe(crate::engines::registry())
        .map_err(|error| match error {
            Error::Spec(SpecError::MissingFile { .. }) => {
                anyhow!("{error}; give it with --weights")
            }
            error => error.into(),
        })
}
