//! What a reason asserts about stones, in a form that another judge can check.

use std::fmt;

use go_board::{Move, PointSet};

/// What becomes of some stones. It prints as a word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// They are captured or killed.
    Dead,
    /// They are saved.
    Alive,
    /// They are two chains that stay apart.
    Cut,
    /// They are two chains that stay together.
    Connected,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Fate::Dead => "dead",
            Fate::Alive => "alive",
            Fate::Cut => "cut",
            Fate::Connected => "connected",
        })
    }
}

/// The fate of some stones after a move, with the opponent to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The move.
    pub after: Move,
    /// The stones, all of one colour. They may include the move's own.
    pub stones: PointSet,
    /// What becomes of them.
    pub fate: Fate,
}
