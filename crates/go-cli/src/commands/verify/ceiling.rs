//! How much work a stranger's record may ask for.
//!
//! The work is estimated from the record alone, so every machine refuses the same ones.
//! Its unit is one uniform playout.

use go_board::Size;
use go_engine::Recipe;
use go_record::Record;

use crate::engines;

/// Twenty-five games of 400 moves with the tree search at full strength on both sides.
pub(super) const MOST_WORK: u64 = 10_000_000_000;
/// A move at any engine's highest level; each level below takes about a quarter.
const TOP_LEVEL: u64 = 1_000_000;
/// What a uniform playout takes, for engines that give their cost as a time.
const UNIFORM_MICROSECONDS: u128 = 15;
/// A playout of any other engine.
const GUIDED_PLAYOUT: u64 = 100;
/// A move of an engine that does not search.
const REFLEX: u64 = 10;

pub(super) fn is_exceeded(record: &Record) -> bool {
    let (size, mut total) = (record.game().size(), 0_u64);
    // Verifying passes over a replaced revision. It stops at the first other engine that
    // cannot be had, and says why.
    (record.searches())
        .filter(|(seat, _)| seat.successor(engines::registry()).is_none())
        .map_while(|(seat, work)| Some(search(&seat.recipe(engines::registry()).ok()?, work, size)))
        .any(|work| {
            total = total.saturating_add(work);
            total > MOST_WORK
        })
}

/// One move's work. What a record says was done bounds the engine, but not its oracle.
fn search(recipe: &Recipe, recorded: Option<u64>, size: Size) -> u64 {
    let area = size.area() as u64;
    let playouts = (recipe.number("playouts")).map(|most| most.min(recorded.unwrap_or(most)));
    let oracle = (recipe.oracle()).and_then(|spec| engines::registry().resolve(&spec.ok()?).ok());
    match (oracle, playouts, recipe.number("level")) {
        // The oracle ranks the moves, and then plays about a boardful for each play-out.
        (Some(oracle), ..) => {
            search(&oracle, None, size).saturating_mul(area * (playouts.unwrap_or(0) + 1))
        }
        (_, Some(playouts), _) if recipe.kind().name() == go_mc::KIND.name() => playouts.max(1),
        (_, Some(playouts), _) => {
            let cost = (recipe.cost(size)).map(|it| it.as_micros() / UNIFORM_MICROSECONDS);
            let cost = cost.map_or(GUIDED_PLAYOUT, |it| it.try_into().unwrap_or(u64::MAX));
            playouts.max(1).saturating_mul(cost.max(1))
        }
        (.., Some(level)) => {
            let above = level..recipe.kind().levels().len() as u64;
            above.fold(TOP_LEVEL, |work, _| work / 4).max(REFLEX)
        }
        _ => REFLEX,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use go_engine::{EngineError, Kind, Registry, Setting, Spec};

    use super::*;

    #[test]
    fn work_follows_the_level_the_playouts_and_each_oracle() {
        for (spec, recorded, work) in [
            ("wally", None, 10),
            ("mcts:level=10", Some(1), 1_000_000),
            ("mcts:level=8", None, 62_500),
            ("mc:playouts=1000000000000", Some(700), 700),
            ("meta", Some(2), 3 * 81 * 10),
            ("meta:oracle=meta", Some(2), 3 * 81 * 65 * 81 * 10),
        ] {
            let recipe = engines::registry().resolve(&spec.parse().unwrap()).unwrap();
            assert_eq!(search(&recipe, recorded, Size::NINE), work, "{spec}");
        }
    }

    #[test]
    fn a_playout_counts_for_what_its_engine_says_that_it_costs() {
        const PLAIN: Kind = Kind::new("plain", "", |_| Err(EngineError::failed("only a name")))
            .with_settings(&[Setting::number("playouts", 1, 9, "").with_default("2")]);
        const SLOW: Kind = PLAIN.with_cost(|_, _| Some(Duration::from_millis(150)));
        let work = |kinds| {
            let recipe = Registry::new(kinds).resolve(&Spec::new("plain")).unwrap();
            search(&recipe, None, Size::NINE)
        };
        assert_eq!([work(&[PLAIN]), work(&[SLOW])], [200, 20_000]);
    }
}
