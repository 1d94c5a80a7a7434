//! Depth-first proof-number search for yes-or-no questions.
//!
//! One player, the prover, tries to reach a won position, and the other tries
//! to stop that. Play that goes on for ever is a failure for the prover.
//!
//! ```
//! use go_search::proof::{Child, Outcome, Problem, Solver};
//!
//! /// Take one or two sticks; whoever cannot move has lost.
//! struct Sticks;
//!
//! impl Problem for Sticks {
//!     type Position = (u64, bool);
//!
//!     fn key(&self, &(sticks, prover): &(u64, bool)) -> u64 {
//!         sticks * 2 + u64::from(prover)
//!     }
//!
//!     fn prover_to_move(&self, &(_, prover): &(u64, bool)) -> bool {
//!         prover
//!     }
//!
//!     fn expand(
//!         &mut self,
//!         &(sticks, prover): &(u64, bool),
//!         children: &mut Vec<Child<(u64, bool)>>,
//!     ) -> Option<bool> {
//!         children.extend((1..=sticks.min(2)).map(|n| Child::new((sticks - n, !prover))));
//!         None
//!     }
//! }
//!
//! let solution = Solver::new(1 << 16).solve(&mut Sticks, &(10, true), 1_000);
//! assert_eq!(solution.outcome, Outcome::Proved);
//! assert_eq!(solution.best, Some((9, false)));
//! ```

mod path;
mod search;
mod table;

use search::Search;
use table::Table;

/// A two-player game in which the prover either gets its way or does not.
pub trait Problem {
    /// Everything that decides the rest of the game, including who moves.
    type Position: Clone;

    /// Identifies a position. Positions with one key are taken to be the same.
    fn key(&self, position: &Self::Position) -> u64;

    /// Whether it is the prover's turn. Turns need not alternate.
    fn prover_to_move(&self, position: &Self::Position) -> bool;

    /// Returns whether the prover has won if the game is over, and otherwise
    /// appends the positions one move away. A player without a move loses.
    fn expand(
        &mut self,
        position: &Self::Position,
        children: &mut Vec<Child<Self::Position>>,
    ) -> Option<bool>;

    /// Reports that the move to `child` won, for games that learn move order.
    fn learn(&mut self, _position: &Self::Position, _child: &Self::Position) {}
}

/// A position one move away, with a guess at the work of solving it.
#[derive(Clone, Debug)]
pub struct Child<P> {
    position: P,
    to_win: u16,
    to_refute: u16,
}

impl<P> Child<P> {
    /// A move about which nothing is known.
    pub fn new(position: P) -> Self {
        Self::with_effort(position, 1, 1)
    }

    /// A move with the relative effort of showing that it wins for the player
    /// who makes it, and that it loses. Guesses change the cost of a search,
    /// never its answer.
    pub fn with_effort(position: P, to_win: u16, to_refute: u16) -> Self {
        Self {
            position,
            to_win,
            to_refute,
        }
    }
}

/// The answer to "can the prover force a win?"
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It can.
    Proved,
    /// It cannot.
    Disproved,
    /// The node budget ran out, or a line grew past [`MAX_DEPTH`] moves.
    Unknown,
}

/// The longest line that a search follows, which bounds its use of the stack.
pub const MAX_DEPTH: usize = 1_000;

/// What one search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<P> {
    /// The answer.
    pub outcome: Outcome,
    /// The position after a winning move if the player to move wins, and
    /// otherwise after the move that took most work. `None` without a move.
    pub best: Option<P>,
    /// The work done.
    pub statistics: Statistics,
}

/// Counts of the work in one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Calls of [`Problem::expand`]; the budget limits these.
    pub nodes: u64,
    /// Children that were found in the table.
    pub table_hits: u64,
    /// Children that repeated a position earlier in their line.
    pub repetitions: u64,
    /// The longest line, in moves.
    pub depth: usize,
}

/// A proof-number searcher and its table.
///
/// The table lasts from one search to the next, so asking about a position
/// inside a finished proof is cheap. [`clear`](Self::clear) it before a problem
/// that gives the same keys another meaning.
#[derive(Clone, Debug)]
pub struct Solver {
    table: Table,
}

impl Solver {
    /// A solver whose table starts small and grows to at most `bytes`, or a
    /// few kilobytes if that is more.
    pub fn new(bytes: usize) -> Self {
        Self {
            table: Table::new(bytes),
        }
    }

    /// Forgets every position.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Searches from `root`, expanding at most `nodes` positions.
    pub fn solve<G: Problem>(
        &mut self,
        problem: &mut G,
        root: &G::Position,
        nodes: u64,
    ) -> Solution<G::Position> {
        Search::new(problem, &mut self.table, nodes).run(root)
    }
}
