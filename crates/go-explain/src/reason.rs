//! One thing that is said of a move.

use std::fmt;

use go_board::PointSet;

use crate::{Cause, Claim};

/// One reason. It prints as a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub(crate) cause: Cause,
    pub(crate) stones: PointSet,
    pub(crate) claims: Vec<Claim>,
    pub(crate) text: String,
}

impl Reason {
    pub(crate) fn new(cause: Cause, stones: PointSet, text: String) -> Reason {
        Reason {
            cause,
            stones,
            claims: Vec::new(),
            text,
        }
    }

    pub(crate) fn claiming(mut self, claims: impl IntoIterator<Item = Claim>) -> Reason {
        self.claims.extend(claims);
        self
    }

    /// Its kind.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The stones that it is about, in the position before the move.
    pub fn stones(&self) -> PointSet {
        self.stones
    }

    /// What it asserts about their fate.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
