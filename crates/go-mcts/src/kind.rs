//! The engine's options, by name.

use go_engine::{Engine, EngineError, Kind, Recipe, Setting};

use crate::engine::{MOST_MEGABYTES, TreeSearch};
use crate::level;
use crate::search::MOST_PLAYOUTS;

/// The engine `mcts`, for a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new(
    "mcts",
    "tree search with a small network and learned playouts",
    build,
)
.with_settings(&[
    Setting::number("level", 1, 10, "strength").with_default("10"),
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
        "whether the network guides the search, or patterns alone",
    )
    .with_default("true"),
    Setting::switch("reuse", "whether to go on with the last turn's tree").with_default("false"),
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
        "threads, of which 8 are used; the moves stay the same",
    )
    .with_default("1")
    .speed_only(),
    Setting::text(
        "tune",
        "search constants for experiments, as name:value/name:value; names may change",
    ),
])
.with_levels(&level::DESCRIPTIONS);

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    let number = |key| recipe.number(key).unwrap_or_default();
    let switch = |key| recipe.switch(key).unwrap_or_default();
    let mut engine = TreeSearch::new(number("level") as usize)
        .with_memory(number("memory"))
        .with_threads(number("threads") as usize)
        .with_resignation(switch("resign"))
        .with_network(switch("network"))
        .with_reuse(switch("reuse"))
        .with_pondering(switch("ponder"));
    if let Some(playouts) = recipe.number("playouts") {
        engine = engine.with_playouts(playouts);
    }
    if let Some(text) = recipe.text("tune") {
        engine.tuning = engine.tuning.with(text).map_err(EngineError::Unsupported)?;
    }
    Ok(Box::new(engine))
}

#[cfg(test)]
mod tests {
    use go_engine::Registry;

    use super::*;

    #[test]
    fn a_bare_spec_has_the_library_s_default_level() {
        let recipe = Registry::new(&[KIND]).resolve(&"mcts".parse().unwrap());
        assert_eq!(recipe.unwrap().number("level"), Some(level::DEFAULT as u64));
    }
}
