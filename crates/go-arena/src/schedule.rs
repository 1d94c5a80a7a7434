//! From a game's number to its players, opening and seed.
//!
//! Games 1 and 2 are a pair: one opening, with the colours swapped. A round
//! gives each pairing one pair, all on the same opening. Nothing depends on the
//! length of the match, so it can be lengthened later.

use std::fmt;
use std::str::FromStr;

use go_board::{ByColor, Color};
use go_engine::Seed;
use serde::{Deserialize, Serialize};

use crate::Error;

/// The prime 2^31 - 1. Outside programs read their seed as a C `int`.
const SEED_MODULUS: u64 = 0x7fff_ffff;

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// Everyone meets everyone.
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

impl Format {
    pub(crate) fn pairings(self, engines: usize) -> Vec<[usize; 2]> {
        let hosts = match self {
            Format::RoundRobin => engines,
            Format::Gauntlet => 1,
        };
        (0..hosts)
            .flat_map(|first| (first + 1..engines).map(move |second| [first, second]))
            .collect()
    }
}

/// One of several equal parts of a match, written `I/N` and counted from 1. A
/// pair of games is never split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole match.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Part `index` of `count`.
    pub fn new(index: u32, count: u32) -> Result<Shard, Error> {
        format!("{index}/{count}").parse()
    }

    pub(crate) fn holds(self, fixture: &Fixture) -> bool {
        // Adding the pairing shares each of them out, whatever the two counts are.
        (fixture.round + fixture.pairing as u64) % u64::from(self.count)
            == u64::from(self.index - 1)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count)
                .contains(&index)
                .then_some(Shard { index, count })
        };
        read().ok_or_else(|| {
            Error::Setting(format!(
                "{text:?} is not a shard: write I/N with I from 1 to N, such as 2/3"
            ))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// One game's place in the match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    pub(crate) number: u64,
    /// Counted from 0.
    pub(crate) round: u64,
    pub(crate) pairing: usize,
    pub(crate) engines: ByColor<usize>,
}

impl Fixture {
    /// A number that no other game of the match has as its seed.
    pub(crate) fn seed(&self, of_match: &Seed) -> Seed {
        let mut stream = of_match.stream("arena seeds", Color::Black, 0);
        let stride = 1 + stream.word() % (SEED_MODULUS - 1);
        let step = (stream.word() % (SEED_MODULUS / 2)) + self.number;
        // Both factors are below the prime, so this is never 0, which some
        // programs take to mean "seed from the clock".
        Seed::new((step * stride % SEED_MODULUS).to_string())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_each: u64,
}

impl Schedule {
    pub(crate) fn new(format: Format, engines: usize, games_each: u64) -> Schedule {
        Schedule {
            pairings: format.pairings(engines),
            games_each,
        }
    }

    /// The game with this number. If each pairing has an odd number of games,
    /// the last round has no even numbers.
    pub(crate) fn fixture(&self, number: u64) -> Option<Fixture> {
        let (pair, leg) = (number.checked_sub(1)? / 2, (number - 1) % 2);
        let count = self.pairings.len() as u64;
        let (round, pairing) = (pair / count, (pair % count) as usize);
        let [first, second] = self.pairings[pairing];
        (2 * round + leg < self.games_each).then_some(Fixture {
            number,
            round,
            pairing,
            engines: match leg {
                0 => ByColor::new(first, second),
                _ => ByColor::new(second, first),
            },
        })
    }

    pub(crate) fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> + '_ {
        let last = self.games_each.next_multiple_of(2) * self.pairings.len() as u64;
        (1..=last)
            .filter_map(|number| self.fixture(number))
            .filter(move |fixture| shard.holds(fixture))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn shards_share_out_every_pairing_and_split_no_pair() {
        let schedule = Schedule::new(Format::RoundRobin, 3, 12);
        let mut seen = BTreeSet::new();
        for index in 1..=3 {
            let part: Vec<_> = schedule.fixtures(Shard::new(index, 3).unwrap()).collect();
            for pairing in 0..3 {
                assert_eq!(part.iter().filter(|f| f.pairing == pairing).count(), 4);
            }
            for pair in part.chunks(2) {
                assert_eq!(pair[0].round, pair[1].round);
                assert_eq!(pair[0].engines[Color::Black], pair[1].engines[Color::White]);
            }
            seen.extend(part.iter().map(|fixture| fixture.number));
        }
        assert_eq!(seen, (1..=36).collect());
    }

    #[test]
    fn an_odd_count_gives_each_pairing_exactly_that_many() {
        let schedule = Schedule::new(Format::Gauntlet, 3, 3);
        let numbers: Vec<_> = schedule.fixtures(Shard::WHOLE).map(|f| f.number).collect();
        assert_eq!(numbers, [1, 2, 3, 4, 5, 7]);
    }

    #[test]
    fn seeds_are_distinct_positive_c_ints() {
        let (schedule, seed) = (Schedule::new(Format::Gauntlet, 2, 20_000), Seed::new("s"));
        let seeds: BTreeSet<i32> = schedule
            .fixtures(Shard::WHOLE)
            .map(|fixture| fixture.seed(&seed).as_str().parse().unwrap())
            .collect();
        assert_eq!(seeds.len(), 20_000);
        assert!(seeds.first() > Some(&0));
    }
}
