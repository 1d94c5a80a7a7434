//! How much work a stranger's record may ask for.
//!
//! The work is estimated from the record alone, so every machine refuses the same ones.
//! Its unit is one uniform playout.

use go_engine::Recipe;
use go_record::Record;

use crate::engines::REGISTRY;

/// Twenty-five games of 400 moves with the tree search at full strength on both sides.
pub(super) const MOST_WORK: u64 = 10_000_000_000;
/// A move at any engine's highest level; each level below takes about a quarter.
const TOP_LEVEL: u64 = 1_000_000;
/// A playout that a network or patterns guide.
const GUIDED_PLAYOUT: u64 = 100;
/// A move of an engine that does not search.
const REFLEX: u64 = 10;

pub(super) fn is_exceeded(record: &Record) -> bool {
    let (area, mut total) = (record.game().size().area() as u64, 0_u64);
    // Verifying stops at the first engine that cannot be had, and says why.
    (record.searches())
        .map_while(|(seat, work)| Some(search(&seat.recipe(REGISTRY).ok()?, work, area)))
        .any(|work| {
            total = total.saturating_add(work);
            total > MOST_WORK
        })
}

/// One move's work. What a record says was done bounds the engine, but not its oracle.
fn search(recipe: &Recipe, recorded: Option<u64>, area: u64) -> u64 {
    let playouts = (recipe.number("playouts")).map(|most| most.min(recorded.unwrap_or(most)));
    let oracle =
        (recipe.text("oracle")).and_then(|spec| REGISTRY.resolve(&spec.parse().ok()?).ok());
    match (oracle, playouts, recipe.number("level")) {
        // The oracle ranks the moves, and then plays about a boardful for each play-out.
        (Some(oracle), ..) => {
            search(&oracle, None, area).saturating_mul(area * (playouts.unwrap_or(0) + 1))
        }
        (_, Some(playouts), _) if recipe.kind().name() == go_mc::KIND.name() => playouts.max(1),
        (_, Some(playouts), _) => playouts.max(1).saturating_mul(GUIDED_PLAYOUT),
        (.., Some(level)) => {
            let above = level..recipe.kind().levels().len() as u64;
            above.fold(TOP_LEVEL, |work, _| work / 4).max(REFLEX)
        }
        _ => REFLEX,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_follows_the_level_the_playouts_and_each_oracle() {
        for (spec, recorded, work) in [
            ("wally", None, 10),
            ("mcts:level=10", Some(1), 1_000_000),
            ("mcts:level=8", None, 62_500),
            ("mcts:playouts=500", None, 50_000),
            ("mc:playouts=1000000000000", Some(700), 700),
            ("meta", Some(2), 3 * 81 * 10),
            ("meta:oracle=meta", Some(2), 3 * 81 * 65 * 81 * 10),
        ] {
            let recipe = REGISTRY.resolve(&spec.parse().unwrap()).unwrap();
            assert_eq!(search(&recipe, recorded, 81), work, "{spec}");
        }
    }
}
