//! A move under consideration, and what has been read about it.

use go_board::Point;

use crate::routines::Proposal;
use crate::search::Line;
use crate::strategy::Initiative;

/// What a place is worth if we do not play there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neglect {
    /// The evaluation as it stands, with the opponent to move.
    pub(crate) first_look: f32,
    /// The opponent's best play there, after our pass.
    pub(crate) line: Line,
}

#[derive(Clone, Debug)]
pub(crate) struct Idea {
    pub(crate) point: Point,
    pub(crate) probability: f32,
    /// The number of the place where it is read.
    pub(crate) place: usize,
    /// What a routine other than local search says of it.
    pub(crate) proposal: Option<Proposal>,
    pub(crate) line: Line,
    /// Whether the reading stopped once the move was shown not to be the best.
    pub(crate) is_bound: bool,
    /// The last round that read it, from 1.
    pub(crate) round: usize,
    pub(crate) nodes: u64,
    pub(crate) initiative: Option<Initiative>,
    /// Points for its shape, for following up and for variety, which reading does not change.
    pub(crate) style: f32,
    /// Points for sente, and for risk or safety.
    pub(crate) sente: f32,
    pub(crate) risk: f32,
}

impl Idea {
    /// The value that its line must beat for the move to be worth this much.
    pub(crate) fn needs(&self, worth: f32, neglect: &Neglect) -> f32 {
        worth - self.style - self.sente + neglect.line.value
    }

    /// The difference between playing here first and the opponent playing first in its place.
    pub(crate) fn deiri(&self, neglect: &Neglect) -> f32 {
        let read = self.line.value - neglect.line.value;
        self.proposal.as_ref().map_or(read, |it| it.revise(read))
    }

    /// What the choice is made by.
    pub(crate) fn worth(&self, neglect: &Neglect) -> f32 {
        self.deiri(neglect) + self.style + self.sente + self.risk
    }
}
