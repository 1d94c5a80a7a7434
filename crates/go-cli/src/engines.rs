//! The list of engines. A new engine crate needs one line here.

use anyhow::Result;
use go_engine::{Engine, EngineError, Judged, Kind, Recipe, Registry, Spec};
use go_mc::MonteCarlo;

use crate::output::Usage;

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    go_mc::KIND,
    go_mcts::KIND,
    go_haruka::KIND,
    go_wally::KIND,
    go_random::KIND,
    go_meta::KIND,
    go_gtp::KIND,
];

pub(crate) const REGISTRY: Registry = Registry::new(KINDS);

/// The engine that plays when none is named.
pub(crate) const DEFAULT: &str = "mcts";

/// Checks a spec that the user gave.
pub(crate) fn resolve(spec: &Spec) -> Result<Recipe> {
    Ok(REGISTRY.resolve(spec).map_err(Usage::new)?)
}

/// Builds an engine, with playouts to judge dead stones if it cannot.
pub(crate) fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    Ok(Box::new(judged(recipe.build()?)))
}

/// Adds playouts to judge dead stones where an engine cannot.
pub(crate) fn judged(engine: impl Engine + 'static) -> impl Engine + 'static {
    Judged::new(engine, MonteCarlo::default())
}
