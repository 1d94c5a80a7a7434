//! What a match found. It prints as text, and serializes as versioned JSON.

mod html;
mod plot;
mod text;

use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::{Estimate, FaultKind, Sprt, Verdict};

/// A [`Gaps`] spells out this many game numbers.
const GAPS_LISTED: usize = 20;

/// The results of one match, or of several that were merged.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON form.
    pub version: u32,
    /// What all the games had in common.
    pub conditions: Conditions,
    /// The games counted.
    pub games: u64,
    /// Black's results, whoever played it.
    pub black: Results,
    /// The engines, in the order in which they were entered.
    pub engines: Vec<EngineReport>,
    /// Every two engines that met.
    pub pairings: Vec<PairingReport>,
    /// How the games ended.
    pub endings: Endings,
    /// Games with the players, colours and moves of another, even turned or
    /// mirrored. They count in the score, though they add no evidence.
    pub duplicates: u64,
    /// The first twenty faults.
    pub faults: Vec<FaultReport>,
    /// The games in which the referee was asked and gave no answer.
    pub referee_faults: u64,
    /// Why, for the first of those.
    pub referee_fault: Option<String>,
    /// Games of the match, or of the shard that ran, that were not played.
    pub missing: Gaps,
    /// Games that were found more than once, and counted once.
    pub repeated: Gaps,
    /// Where the sequential test stands.
    pub sprt: Option<SprtReport>,
}

/// What games must share for their results to be pooled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The lines of the board.
    pub size: usize,
    /// The komi.
    pub komi: f64,
    /// Black's handicap.
    pub handicap: usize,
    /// The rules' name.
    pub rules: String,
    /// The clock, as [`parse_time_control`](crate::parse_time_control) reads it.
    pub time: Option<String>,
}

/// Games won, lost and drawn. Forfeits are among them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Results {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Results {
    /// All of them.
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    pub(crate) fn record(&mut self, half_points: usize) {
        *match half_points {
            0 => &mut self.losses,
            1 => &mut self.draws,
            _ => &mut self.wins,
        } += 1;
    }

    /// As the opponent sees them.
    fn reversed(self) -> Results {
        Results {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }
}

impl Add for Results {
    type Output = Results;

    fn add(self, other: Results) -> Results {
        Results {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

/// One engine over all its games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EngineReport {
    /// Its spec as given, with `#2` if an earlier engine has the same.
    pub name: String,
    /// Its spec with every option that can change a move.
    pub spec: String,
    /// The revision of its play.
    pub revision: u32,
    /// Its games.
    #[serde(flatten)]
    pub results: Results,
    /// How many of its losses were forfeits.
    pub faults: u64,
    /// Its rating with the first engine at 0, if games link the two.
    pub elo: Option<Estimate>,
    /// The moves that it chose.
    pub moves: u64,
    /// All the CPU time that it used, threads and child processes included, over
    /// those moves.
    pub cpu_seconds_per_move: Option<f64>,
}

/// The games between two engines, as the first sees them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PairingReport {
    /// Their places in [`Report::engines`].
    pub engines: [usize; 2],
    /// All their games.
    #[serde(flatten)]
    pub results: Results,
    /// Those in which the first had Black.
    pub as_black: Results,
    /// Those in which it had White.
    pub as_white: Results,
    /// The pairs in which it scored 0, 1/2, 1, 3/2 and 2. A game without its
    /// partner is half a pair that went the same way twice.
    pub pairs: [f64; 5],
    /// Its score from 0 to 1, a draw being half a win.
    pub win_rate: Estimate,
    /// The same as an Elo difference.
    pub elo: Estimate,
}

/// How many games ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Endings {
    /// Counted with no dispute.
    pub counted: u64,
    /// Resigned.
    pub resigned: u64,
    /// Counted after a dispute was played out.
    pub played_out: u64,
    /// Counted with the referee's dead stones.
    pub refereed: u64,
    /// Counted as they stood at the move limit.
    pub move_limit: u64,
    /// Forfeited.
    pub fault: u64,
}

/// A game that an engine forfeited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FaultReport {
    /// The game's number.
    pub game: u64,
    /// The engine's place in [`Report::engines`].
    pub engine: usize,
    /// What it did.
    pub kind: FaultKind,
    /// The details.
    pub message: String,
}

/// Some games of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gaps {
    /// How many.
    pub count: u64,
    /// The twenty lowest numbers.
    pub first: Vec<u64>,
}

impl Gaps {
    pub(crate) fn add(&mut self, number: u64) {
        self.count += 1;
        let place = self.first.partition_point(|&listed| listed <= number);
        self.first.insert(place, number);
        self.first.truncate(GAPS_LISTED);
    }
}

/// Where a sequential test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtReport {
    /// The two hypotheses.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio, positive in favour of the higher Elo.
    pub llr: f64,
    /// The result, once the ratio has reached a [bound](Sprt::bound).
    pub verdict: Option<Verdict>,
}

impl SprtReport {
    pub(crate) fn new(test: Sprt, llr: f64) -> SprtReport {
        SprtReport {
            test,
            llr,
            verdict: test.verdict(llr),
        }
    }
}
