//! A move that lost, by more than one search.

use std::fmt;

use go_board::{Color, Move};

use go_explain::{Cause, Loss, Reason, Stage};

/// How bad a mistake is. It prints as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// It lost several points.
    Mistake,
    /// It lost many, and they stay lost when the judge plays on.
    Blunder,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Grade::Mistake => "mistake",
            Grade::Blunder => "blunder",
        })
    }
}

/// One of a player's worst moves. It prints as one sentence, without the reasons.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub(crate) number: usize,
    pub(crate) color: Color,
    pub(crate) played: Move,
    pub(crate) better: Move,
    pub(crate) loss: Loss,
    pub(crate) grade: Grade,
    pub(crate) stage: Stage,
    pub(crate) repeats: Option<usize>,
    pub(crate) variation: Vec<Move>,
    pub(crate) refutation: Vec<Move>,
    pub(crate) reasons: Vec<Reason>,
}

impl Mistake {
    /// The move's number, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Who made it.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The move in the game.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The judge's move.
    pub fn better(&self) -> Move {
        self.better
    }

    /// The points lost, if the judge gives scores.
    pub fn points(&self) -> Option<f64> {
        self.loss.points
    }

    /// The chance of winning that was lost, from 0 to 1, if the judge gives win rates.
    pub fn win_rate(&self) -> Option<f64> {
        self.loss.win
    }

    /// How bad it is.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// When in the game it came.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Its kind, which is that of its first reason.
    pub fn cause(&self) -> Cause {
        self.reasons.first().map_or(Cause::Search, Reason::cause)
    }

    /// The number of a worse mistake in which the player missed the same move.
    pub fn repeats(&self) -> Option<usize> {
        self.repeats
    }

    /// The better move and the play that the judge expects after it.
    pub fn variation(&self) -> &[Move] {
        &self.variation
    }

    /// The move in the game and the play that the judge expects after it.
    pub fn refutation(&self) -> &[Move] {
        &self.refutation
    }

    /// Why, the weightiest reason first. There is at least one.
    pub fn reasons(&self) -> &[Reason] {
        &self.reasons
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mistake {
            color,
            played,
            grade,
            loss,
            better,
            ..
        } = self;
        write!(
            f,
            "{color} {played} is a {grade} that loses about {loss}; {better} is better."
        )
    }
}
