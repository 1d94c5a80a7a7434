//! What a score says about strength.
//!
//! The two games on one opening are not independent: a lopsided opening gives
//! each engine one win. So the unit of evidence is the pair, with its five
//! possible scores, and nothing is assumed about how they are distributed.

mod pairs;
mod ratings;
mod sprt;

use serde::Serialize;

pub(crate) use pairs::Pairs;
pub(crate) use ratings::ratings;
pub use sprt::{Sprt, Verdict};

/// The normal deviate of a two-sided 95% interval.
const Z: f64 = 1.959_964;
const ELO_PER_NAT: f64 = 400.0 / std::f64::consts::LN_10;

/// A figure with its 95% interval. An Elo can be infinite, which JSON has as `null`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest value.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// The Elo difference that this win rate means.
    pub(crate) fn to_elo(self) -> Estimate {
        let elo = |rate: f64| ELO_PER_NAT * libm::log(rate / (1.0 - rate));
        Estimate {
            value: elo(self.value),
            low: elo(self.low),
            high: elo(self.high),
        }
    }
}

fn win_rate(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_PER_NAT))
}

/// The point where `holds` stops being true, going from `inside` to `outside`.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = (inside + outside) / 2.0;
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}

/// Pairs between engines of a known difference, to test the statistics on.
#[cfg(test)]
mod simulation {
    use go_board::Color;
    use go_engine::{Seed, Stream};

    use super::*;

    pub(super) struct Rivals {
        /// The first engine's chance on the better and the worse side of an opening.
        chances: [f64; 2],
        stream: Stream,
    }

    impl Rivals {
        /// Each opening moves a game's chance by `bias`, one way and then the other.
        pub(super) fn new(elo: f64, bias: f64, seed: &str) -> Rivals {
            Rivals {
                chances: [win_rate(elo) + bias, win_rate(elo) - bias],
                stream: Seed::new(seed).stream("simulation", Color::Black, 0),
            }
        }

        /// The first engine's half points from one more pair.
        pub(super) fn pair(&mut self) -> usize {
            let mut wins = |chance: f64| (self.stream.word() as f64) < chance * u64::MAX as f64;
            self.chances
                .map(|chance| 2 * usize::from(wins(chance)))
                .iter()
                .sum()
        }

        pub(super) fn pairs(&mut self, count: usize) -> Pairs {
            let mut pairs = Pairs::default();
            (0..count).for_each(|_| pairs.add_pair(self.pair()));
            pairs
        }
    }
}
