//! Why one move is better than another, from reading the position after each.

mod fights;
mod whole;
mod words;

use std::fmt;

use go_board::{Board, Color, Game, Move, Point, PointMap, PointSet};
use go_recognize::{Recognition, Recognizer};

use crate::tuning::SWING;

const MOST_REASONS: usize = 2;

/// The kind of a [`Reason`]. It prints as in JSON, such as `missed-capture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The move runs from a ladder that works, or starts one that does not.
    Ladder,
    /// A group dies that could have lived.
    CouldLive,
    /// A group lives that could have been killed.
    CouldKill,
    /// Stones escape that could have been captured.
    MissedCapture,
    /// Stones are captured that could have been saved.
    LostStones,
    /// The opponent can cut.
    Cut,
    /// The opponent connects, who could have been cut.
    MissedCut,
    /// The move leaves a joseki.
    Joseki,
    /// A larger move was elsewhere.
    SmallMove,
    /// The reading found nothing, and only the judge's numbers speak.
    Search,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Cause::Ladder => "ladder",
            Cause::CouldLive => "could-live",
            Cause::CouldKill => "could-kill",
            Cause::MissedCapture => "missed-capture",
            Cause::LostStones => "lost-stones",
            Cause::Cut => "cut",
            Cause::MissedCut => "missed-cut",
            Cause::Joseki => "joseki",
            Cause::SmallMove => "small-move",
            Cause::Search => "search",
        })
    }
}

/// One reason for a mistake. It prints as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    cause: Cause,
    stones: PointSet,
    text: String,
}

impl Reason {
    /// Its kind.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The stones that it is about, in the position before the move.
    pub fn stones(&self) -> PointSet {
        self.stones
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

type Ownership = Box<PointMap<i16>>;

/// Two moves in one position.
pub(crate) struct Comparison<'a> {
    pub(crate) game: &'a Game,
    pub(crate) color: Color,
    pub(crate) played: Move,
    pub(crate) better: Move,
    /// The opponent's best answer to `played`.
    pub(crate) reply: Option<Point>,
    /// The judge's, after `played` and after `better`.
    pub(crate) ownership: Option<(Ownership, Ownership)>,
}

/// What the reading found, before it is put in words.
enum Finding {
    RunsFromLadder {
        stones: PointSet,
        atari: Point,
    },
    BrokenLadder {
        stones: PointSet,
        escape: Point,
    },
    /// `in_ko` if the better move gets only a ko.
    Life {
        stones: PointSet,
        in_ko: bool,
    },
    Capture {
        stones: PointSet,
        in_ladder: bool,
    },
    Rescue {
        stones: PointSet,
        by: Option<Point>,
    },
    /// Two chains of one colour, which one move joins and the other leaves apart.
    Link {
        ends: [PointSet; 2],
        cut: Option<Point>,
    },
    Joseki {
        permille: u32,
        is_tenuki: bool,
    },
    /// The move is inside this player's territory.
    Settled {
        owner: Color,
    },
    /// The points that each move gains on its own side of the board, and the stones of
    /// any group that the better one bears on.
    Size {
        here: i32,
        there: i32,
        group: PointSet,
    },
}

impl Finding {
    fn stones(&self) -> PointSet {
        match *self {
            Finding::RunsFromLadder { stones, .. }
            | Finding::BrokenLadder { stones, .. }
            | Finding::Life { stones, .. }
            | Finding::Capture { stones, .. }
            | Finding::Rescue { stones, .. } => stones,
            Finding::Link { ends, .. } => ends[0] | ends[1],
            Finding::Size { group, .. } => group,
            Finding::Joseki { .. } | Finding::Settled { .. } => PointSet::EMPTY,
        }
    }
}

/// A comparison with its boards. The opponent is to play on the later two.
struct Study<'a> {
    of: &'a Comparison<'a>,
    before: &'a Board,
    /// The groups and territories before either move.
    seen: Recognition,
    after_played: Board,
    after_better: Board,
}

impl<'a> Study<'a> {
    fn new(of: &'a Comparison<'a>) -> Option<Study<'a>> {
        let after = |mv| {
            let mut game = of.game.clone();
            game.play_allowing_repetition(of.color, mv).ok()?;
            Some(game.board().snapshot())
        };
        Some(Study {
            of,
            before: of.game.board(),
            seen: Recognizer::new().recognize(of.game.board(), of.color),
            after_played: after(of.played)?,
            after_better: after(of.better)?,
        })
    }

    /// The points here that the better move gains over the game's, by the judge.
    fn gain(&self, points: PointSet) -> Option<f64> {
        let (played, better) = self.of.ownership.as_ref()?;
        let change = |point| i32::from(better[point]) - i32::from(played[point]);
        let permille: i32 = points.iter().map(change).sum();
        Some(f64::from(permille * self.of.color.sign()) / 1000.0)
    }

    /// Whether the judge agrees that these stones' fate is at stake. A reading that it
    /// contradicts is not what the move lost by.
    fn is_at_stake(&self, stones: PointSet) -> bool {
        (self.gain(stones)).is_none_or(|gain| gain >= 2.0 * SWING * stones.len() as f64)
    }

    /// The findings about stones, of which no two are about the same ones.
    fn local_findings(&self) -> Vec<Finding> {
        let mut fates = self.captures();
        for life in self.lives() {
            // A group says more than one of its chains, unless it is that chain.
            if fates.iter().all(|it| !life.stones().is_subset(it.stones())) {
                fates.push(life);
            }
        }
        fates.sort_by_key(|finding| std::cmp::Reverse(finding.stones().len()));
        let mut seen = PointSet::EMPTY;
        let all = self.ladder().into_iter().chain(fates).chain(self.link());
        all.filter(|finding| {
            let is_new = !seen.intersects(finding.stones());
            seen |= finding.stones();
            is_new
        })
        .take(MOST_REASONS)
        .collect()
    }
}

/// Why the game's move is worse: at least one reason.
pub(crate) fn reasons(comparison: &Comparison) -> Vec<Reason> {
    let findings = Study::new(comparison).map(|study| {
        let mut findings = study.local_findings();
        findings.extend(study.joseki());
        if findings.is_empty() {
            findings.extend(study.settled().or_else(|| study.size()));
        }
        findings
    });
    let findings = findings.iter().flatten().take(MOST_REASONS);
    let mut reasons: Vec<_> = findings.map(|it| words::blame(it, comparison)).collect();
    if reasons.is_empty() {
        reasons.push(words::numbers_only(comparison));
    }
    reasons
}

/// What a move achieves that a pass would not, as far as the reading can tell.
pub fn purposes(game: &Game, color: Color, mv: Move) -> Vec<Reason> {
    let comparison = Comparison {
        game,
        color,
        played: Move::Pass,
        better: mv,
        reply: None,
        ownership: None,
    };
    let Some(study) = Study::new(&comparison) else {
        return Vec::new();
    };
    let findings = study.local_findings().into_iter().chain(study.joseki());
    findings
        .filter_map(|finding| words::praise(&finding, &comparison))
        .collect()
}

#[cfg(test)]
mod tests;
