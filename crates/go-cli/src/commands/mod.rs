//! The subcommands, each with its `Args` and its `run`.

pub(crate) mod analysis;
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

use anyhow::Result;
use go_engine::{Recipe, SpecError};
use go_record::{Error, Seat};

/// The engine that a record names.
pub(crate) fn seated_recipe(seat: &Seat) -> Result<Recipe> {
    seat.recipe(crate::engines::registry())
        .map_err(|error| match error {
            Error::Spec(SpecError::MissingFile { .. }) => {
                anyhow::Error::from(error).context("give the network with --weights")
            }
            error => error.into(),
        })
}
