//! The list of engines. A new engine crate needs one line here.

use std::sync::{PoisonError, RwLock};

use anyhow::Result;
use go_engine::{Engine, EngineError, Judged, Kind, Recipe, Registry, Spec, SpecError};
use go_mcts::TreeSearch;

use crate::output::Usage;
use crate::weights;

/// The engines of `deiri` itself.
#[rustfmt::skip]
pub const ENGINES: &[Kind] = &[
    go_mc::KIND,
    go_mcts::KIND,
    go_haruka::KIND,
    go_wally::KIND,
    go_random::KIND,
    go_meta::KIND,
    go_gtp::KIND,
];

/// The engines of this run. Like the logger, they belong to the process.
static REGISTRY: RwLock<Registry> = RwLock::new(Registry::new(ENGINES));

pub(crate) fn offer(registry: Registry) {
    *REGISTRY.write().unwrap_or_else(PoisonError::into_inner) = registry;
}

pub(crate) fn registry() -> Registry {
    let registry = *REGISTRY.read().unwrap_or_else(PoisonError::into_inner);
    registry.with_file_finder(weights::find)
}

/// The engine that plays when none is named.
pub(crate) fn default() -> &'static str {
    let (usual, kinds) = (go_mcts::KIND.name(), registry().kinds());
    match kinds.first() {
        Some(first) if kinds.iter().all(|kind| kind.name() != usual) => first.name(),
        _ => usual,
    }
}

/// The engine in a spec that the user gave.
pub(crate) fn kind(spec: &Spec) -> Result<&'static Kind> {
    registry().kind(spec).map_err(classify)
}

/// Checks a spec that the user gave.
pub(crate) fn resolve(spec: &Spec) -> Result<Recipe> {
    let spec = weights::read_in(spec.clone())?;
    registry().resolve(&spec).map_err(classify)
}

fn classify(error: SpecError) -> anyhow::Error {
    match error {
        SpecError::File { .. } | SpecError::MissingFile { .. } => error.into(),
        _ => Usage::new(error).into(),
    }
}

/// The engine's name, with that of a network from a file.
pub(crate) fn name(recipe: &Recipe) -> String {
    match weights::loaded(recipe) {
        Some(network) => format!("{} with {}", recipe.kind().name(), network.name()),
        None => recipe.kind().name().to_owned(),
    }
}

/// Builds an engine, with the built-in judge of dead stones if it cannot. Its network stays loaded.
pub(crate) fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    weights::loaded(recipe);
    Ok(Box::new(judged(recipe.build()?)))
}

/// Adds the built-in judge of dead stones where an engine cannot.
pub(crate) fn judged(engine: impl Engine + 'static) -> impl Engine + 'static {
    Judged::new(engine, TreeSearch::default())
}
