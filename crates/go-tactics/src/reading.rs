//! Limits, answers and errors.

use go_board::{Board, Color, Move, Point, PointSet};

/// How far one question is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) branches: usize,
    pub(crate) depth: usize,
    pub(crate) nodes: u64,
    pub(crate) liberties: usize,
}

impl Limits {
    /// HARUKA's limits, and the default: 8 branches, depth 64, 1,000 nodes and
    /// strings of up to 4 liberties.
    pub const HARUKA: Limits = Limits {
        branches: 8,
        depth: 64,
        nodes: 1000,
        liberties: 4,
    };

    /// Reads at most this many moves in each position, and at least one.
    #[must_use]
    pub const fn branches(mut self, branches: usize) -> Limits {
        self.branches = if branches == 0 { 1 } else { branches };
        self
    }

    /// Reads no line longer than this many moves, or 512. Ladders do not count.
    #[must_use]
    pub const fn depth(mut self, moves: usize) -> Limits {
        self.depth = moves;
        self
    }

    /// Examines at most this many positions for a question, all kos included.
    #[must_use]
    pub const fn nodes(mut self, nodes: u64) -> Limits {
        self.nodes = nodes;
        self
    }

    /// Takes a string with more liberties than this to be safe from capture.
    #[must_use]
    pub const fn liberties(mut self, liberties: usize) -> Limits {
        self.liberties = liberties;
        self
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::HARUKA
    }
}

/// How a fight ends for the side that moves first, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// It fails, however many ko threats it has.
    Fails,
    /// A ko in which it needs the first threat.
    BadKo,
    /// A ko in which the opponent needs the first threat.
    GoodKo,
    /// It succeeds without needing to win a ko.
    Succeeds,
}

impl Outcome {
    /// The same ending as the other side sees it.
    #[must_use]
    pub const fn reversed(self) -> Outcome {
        match self {
            Outcome::Fails => Outcome::Succeeds,
            Outcome::BadKo => Outcome::GoodKo,
            Outcome::GoodKo => Outcome::BadKo,
            Outcome::Succeeds => Outcome::Fails,
        }
    }
}

/// The answer to a question about a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub(crate) guess: Outcome,
    pub(crate) settled: bool,
    pub(crate) best_move: Option<Move>,
    pub(crate) zone: PointSet,
    pub(crate) nodes: u64,
}

impl Reading {
    /// The outcome if every line was read to its end, or `None` if the limits
    /// left it unknown. Moves beyond [`Limits::branches`] are not read, so this
    /// is reading, not proof.
    pub fn outcome(&self) -> Option<Outcome> {
        self.settled.then_some(self.guess)
    }

    /// The outcome, or the likeliest one if it is unknown.
    pub fn guess(&self) -> Outcome {
        self.guess
    }

    /// The move that gets [`guess`](Self::guess), which is a pass only if no stone
    /// is needed. `None` if nothing works.
    pub fn best_move(&self) -> Option<Move> {
        self.best_move
    }

    /// The points that the answer depended on. Keep it until a move lands on one
    /// of them, or a ko ban there is lifted.
    pub fn zone(&self) -> PointSet {
        self.zone
    }

    /// The positions examined.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Why a question makes no sense on this board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QuestionError {
    /// The board does not have this point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The question needs a stone here.
    #[error("there is no stone on {0}")]
    NoStone(Point),
    /// The player's own stone is on a point that the question needs free.
    #[error("{0} is not empty")]
    Occupied(Point),
    /// Only stones of one colour can be connected.
    #[error("the stones on {0} and {1} are of different colours")]
    DifferentColors(Point, Point),
    /// A race needs a string of each colour.
    #[error("the stones on {0} and {1} are of the same colour")]
    SameColor(Point, Point),
}

/// The colour of the stone that a question is about.
pub(crate) fn owner(board: &Board, stone: Point) -> Result<Color, QuestionError> {
    if !board.size().contains(stone) {
        return Err(QuestionError::OffBoard(stone));
    }
    board.stone(stone).ok_or(QuestionError::NoStone(stone))
}

/// The colour of two stones that might be connected.
pub(crate) fn common_owner(board: &Board, a: Point, b: Point) -> Result<Color, QuestionError> {
    match (owner(board, a)?, owner(board, b)?) {
        (first, second) if first == second => Ok(first),
        _ => Err(QuestionError::DifferentColors(a, b)),
    }
}
