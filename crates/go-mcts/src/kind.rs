//! The engine's options, by name.

use std::num::NonZero;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use go_board::Size;
use go_engine::{Engine, EngineError, Kind, Recipe, Setting};
use go_eval::Cache;
use go_net::Network;

use crate::engine::{MOST_MEGABYTES, TreeSearch};
use crate::level;
use crate::search::MOST_PLAYOUTS;

/// The engine `mcts`, for a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new("mcts", "graph search with a neural network", build)
    .with_revision(6)
    .with_portrait("plays at your rank, with the kind of mistakes that people make")
    .with_ranks(&level::LEVELS)
    .with_cost(cost)
    .with_settings(&[
        Setting::number("level", 1, 10, "strength").with_default("10"),
        Setting::rank(
            "rank",
            level::WEAKEST,
            level::STRONGEST,
            "strength, instead of a level",
        ),
        Setting::number(
            "playouts",
            1,
            MOST_PLAYOUTS,
            "the most playouts a move, instead of a level",
        ),
        Setting::number(
            "memory",
            1,
            MOST_MEGABYTES,
            "megabytes for the tree, which then stops growing",
        )
        .with_default("128"),
        Setting::switch("resign", "whether to give up hopeless games").with_default("true"),
        Setting::switch(
            "network",
            "whether a network judges positions, or patterns and playouts",
        )
        .with_default("true"),
        Setting::file(
            "weights",
            "a network in KataGo's format, instead of the built-in one",
        ),
        Setting::switch("reuse", "whether to go on with the last turn's tree")
            .with_default("false"),
        Setting::switch(
            "ponder",
            "whether to think on the opponent's time; the moves stay the same",
        )
        .with_default("false")
        .speed_only(),
        Setting::number(
            "threads",
            1,
            256,
            "threads: every core, or 1 in a match; the moves stay the same",
        )
        .with_match_default("1")
        .speed_only(),
        Setting::switch(
            "share",
            "whether to share evaluations with the program's other searches",
        )
        .with_default("true")
        .with_match_default("false")
        .speed_only(),
        Setting::text(
            "tune",
            "search constants for experiments, as name:value/name:value; names may change",
        ),
    ])
    .with_levels(&level::DESCRIPTIONS);

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    Ok(Box::new(TreeSearch::from_recipe(recipe)?))
}

fn cost(recipe: &Recipe, size: Size) -> Option<Duration> {
    let evaluator = TreeSearch::from_recipe(recipe).ok()?.evaluator();
    Some(Duration::from_micros(evaluator.cost(size)))
}

impl TreeSearch {
    /// The player for a recipe with [`KIND`]'s options, for a kind of your own to go on from.
    pub fn from_recipe(recipe: &Recipe) -> Result<TreeSearch, EngineError> {
        let number = |key| recipe.number(key).map(|it| it as usize);
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let mut engine = TreeSearch::new(number("level").unwrap_or(level::LEVELS.len()))
            .with_threads(number("threads").unwrap_or_else(cores))
            .with_resignation(recipe.switch("resign") != Some(false))
            .with_network(recipe.switch("network") != Some(false))
            .with_reuse(recipe.switch("reuse") == Some(true))
            .with_pondering(recipe.switch("ponder") == Some(true));
        if let Some(path) = recipe.file("weights") {
            if recipe.switch("network") == Some(false) {
                return Err(EngineError::Unsupported(
                    "weights need network=true".to_owned(),
                ));
            }
            let unfit = |error| {
                EngineError::Unsupported(format!("cannot use the weights {path:?}: {error}"))
            };
            engine = engine.with_evaluator(Network::open(path).map_err(unfit)?);
        }
        if recipe.switch("share") == Some(false) {
            engine = engine.with_cache(Arc::new(Cache::new(Cache::USUAL_BYTES)));
        }
        if let Some(rank) = recipe.text("rank").and_then(|it| it.parse().ok()) {
            engine = engine.with_rank(rank);
        }
        if let Some(megabytes) = recipe.number("memory") {
            engine = engine.with_memory(megabytes);
        }
        if let Some(playouts) = recipe.number("playouts") {
            engine = engine.with_playouts(playouts);
        }
        if let Some(text) = recipe.text("tune") {
            engine.tuning = engine.tuning.with(text).map_err(EngineError::Unsupported)?;
        }
        Ok(engine)
    }
}

#[cfg(test)]
mod tests {
    use go_engine::Registry;

    use super::*;

    #[test]
    fn a_bare_spec_has_the_library_s_default_level() {
        let recipe = Registry::new(&[KIND]).resolve(&"mcts".parse().unwrap());
        assert_eq!(
            recipe.unwrap().number("level"),
            Some(level::LEVELS.len() as u64)
        );
    }
}
