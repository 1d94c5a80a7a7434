//! How much work a stranger's record may ask for.
//!
//! The work is estimated from the record alone, so every machine refuses the same ones.
//! Its unit is one uniform playout.

use std::collections::HashMap;

use go_board::Size;
use go_engine::{Rank, Recipe};
use go_record::{Record, Seat};

use crate::{engines, weights};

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
    let (size, registry, mut total) = (record.game().size(), engines::registry(), 0_u64);
    // Asking an engine its cost may read a large file, so each is asked once.
    let mut prices = HashMap::new();
    let mut price = |seat: &Seat| {
        let ask = || Some(Price::new(&seat.recipe(registry).ok()?, size));
        *prices.entry(seat.to_string()).or_insert_with(ask)
    };
    // Verifying passes over a replaced revision. It stops at the first other engine that
    // cannot be had, and says why.
    (record.searches())
        .filter(|(seat, _)| seat.successor(registry).is_none())
        .map_while(|(seat, work)| Some(price(seat)?.of(work)))
        .any(|work| {
            total = total.saturating_add(work);
            total > MOST_WORK
        })
}

/// What a move of one engine costs: up to so many playouts, and a part that is fixed.
#[derive(Clone, Copy)]
struct Price {
    playouts: u64,
    each: u64,
    fixed: u64,
}

impl Price {
    fn new(recipe: &Recipe, size: Size) -> Price {
        let oracle = (recipe.oracle()).and_then(|it| recipe.registry().resolve(&it.ok()?).ok());
        let playouts = recipe.number("playouts");
        let (each, fixed) = match (oracle, playouts, level(recipe)) {
            // The oracle ranks the moves, and then plays about a boardful for each play-out.
            (Some(oracle), ..) => {
                let game = Price::new(&oracle, size)
                    .of(None)
                    .saturating_mul(size.area() as u64);
                (game, game)
            }
            (_, Some(_), _) => {
                weights::loaded(recipe);
                let cost =
                    (recipe.cost(size)).map(|it| it.as_micros().div_ceil(UNIFORM_MICROSECONDS));
                (
                    cost.map_or(GUIDED_PLAYOUT, |it| it.try_into().unwrap_or(u64::MAX)),
                    0,
                )
            }
            (.., Some(level)) => {
                let above = level..recipe.kind().levels().len() as u64;
                (0, above.fold(TOP_LEVEL, |work, _| work / 4).max(REFLEX))
            }
            _ => (0, REFLEX),
        };
        Price {
            playouts: playouts.unwrap_or(0),
            each,
            fixed,
        }
    }

    /// What a record says was done bounds the engine, but not its oracle.
    fn of(self, recorded: Option<u64>) -> u64 {
        let playouts = self.playouts.min(recorded.unwrap_or(u64::MAX));
        let work = playouts
            .saturating_mul(self.each)
            .saturating_add(self.fixed);
        work.max(self.each)
    }
}

/// A rank overrides the level, and costs no more than the first level that is as strong.
fn level(recipe: &Recipe) -> Option<u64> {
    let rank: Option<Rank> = recipe.text("rank").and_then(|it| it.parse().ok());
    let weaker = rank.map(|rank| recipe.kind().ranks().partition_point(|&it| it < rank));
    (weaker.map(|it| it as u64 + 1)).or(recipe.number("level"))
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
            ("mcts:level=1,rank=7d", None, 1_000_000),
            ("mcts:rank=5d", None, 62_500),
            ("mc:playouts=1000000000000", Some(700), 700),
            ("meta", Some(2), 3 * 81 * 10),
            ("meta:oracle=meta", Some(2), 3 * 81 * 65 * 81 * 10),
        ] {
            let recipe = engines::registry().resolve(&spec.parse().unwrap()).unwrap();
            assert_eq!(Price::new(&recipe, Size::NINE).of(recorded), work, "{spec}");
        }
    }

    #[test]
    fn a_playout_counts_for_what_its_engine_says_that_it_costs() {
        const PLAIN: Kind = Kind::new("plain", "", |_| Err(EngineError::failed("only a name")))
            .with_settings(&[Setting::number("playouts", 1, 9, "").with_default("2")]);
        const SLOW: Kind = PLAIN.with_cost(|_, _| Some(Duration::from_millis(150)));
        let work = |kinds| {
            let recipe = Registry::new(kinds).resolve(&Spec::new("plain")).unwrap();
            Price::new(&recipe, Size::NINE).of(None)
        };
        assert_eq!([work(&[PLAIN]), work(&[SLOW])], [200, 20_000]);
    }
}
