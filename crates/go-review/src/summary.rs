//! Where and how one player lost points.

use std::collections::BTreeMap;
use std::fmt;

use go_board::Color;
use go_explain::{Cause, Stage};

use crate::Mistake;

/// The kinds of mistake that get advice.
const LESSONS: usize = 2;

/// Some mistakes, and what they lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// How many.
    pub mistakes: usize,
    /// Their points. A chance that was missed again counts once.
    pub points: f64,
}

/// One player's listed mistakes. It prints as a few lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The player.
    pub color: Color,
    /// By phase, in order.
    pub stages: [(Stage, Tally); 3],
    /// By kind, the costliest first.
    pub causes: Vec<(Cause, Tally)>,
}

impl Summary {
    pub(crate) fn new(color: Color, mistakes: &[Mistake]) -> Summary {
        let mut stages = Stage::ALL.map(|stage| (stage, Tally::default()));
        let mut causes = BTreeMap::<Cause, Tally>::new();
        for mistake in mistakes.iter().filter(|it| it.color == color) {
            for tally in [
                &mut stages[mistake.stage as usize].1,
                causes.entry(mistake.cause()).or_default(),
            ] {
                tally.mistakes += 1;
                tally.points += mistake.repeats.map_or(mistake.loss.size().round(), |_| 0.0);
            }
        }
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_by(|a, b| b.1.points.total_cmp(&a.1.points));
        Summary {
            color,
            stages,
            causes,
        }
    }

    /// What to practise, a sentence for each of the costliest kinds.
    pub fn advice(&self) -> impl Iterator<Item = &'static str> {
        let advice = self.causes.iter().map(|it| it.0.advice());
        advice.filter(|it| !it.is_empty()).take(LESSONS)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |rows: Vec<(String, Tally)>| {
            let rows = rows.iter().filter(|it| it.1.points > 0.0);
            rows.map(|(name, tally)| format!("{name} {}", tally.points))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let stages = self.stages.iter().map(|it| (it.0.to_string(), it.1));
        let causes = self
            .causes
            .iter()
            .map(|it| (it.0.title().to_lowercase(), it.1));
        write!(f, "Points that {}'s mistakes lost:", self.color)?;
        write!(
            f,
            "\nBy phase: {}.\nBy kind: {}.",
            list(stages.collect()),
            list(causes.collect())
        )?;
        self.advice()
            .try_for_each(|it| write!(f, "\nTo practise: {it}"))
    }
}
