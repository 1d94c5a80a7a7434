//! Alpha-beta with iterative deepening for two-player games.
//!
//! Depth is spent, not counted: each move has a cost, so a game can read
//! forced lines far and unlikely ones hardly at all. A move that the search
//! cannot yet afford is taken at the game's estimate. An [`Answer`] that rests
//! on no estimate is *settled*; any other is unknown, with a best guess.
//!
//! ```
//! use go_search::alpha_beta::{Game, Limits, Moves, Score, Search};
//!
//! /// Take one or two stones. Whoever takes the last wins.
//! struct Pile(u64);
//!
//! impl Game for Pile {
//!     type Move = u64;
//!
//!     fn key(&self) -> u64 {
//!         self.0
//!     }
//!     fn examine(&mut self, moves: &mut Moves<u64>) -> Option<Score> {
//!         for take in 1..=self.0.min(2) {
//!             moves.push(take, 1, 0);
//!         }
//!         (self.0 == 0).then_some(-1)
//!     }
//!     fn play(&mut self, take: u64) {
//!         self.0 -= take;
//!     }
//!     fn undo(&mut self, take: u64) {
//!         self.0 += take;
//!     }
//! }
//!
//! let answer = Search::new(1024).run(&mut Pile(20), Limits::nodes(10_000));
//! assert_eq!(answer.score(), Some(1));
//! assert_eq!(answer.best_move(), Some(2));
//! ```

mod search;
mod table;

pub use search::Search;

/// What a position is worth to the side to move. It must not be `i16::MIN`.
pub type Score = i16;

/// An amount of reading, in whatever unit the game prices its moves.
pub type Depth = u16;

/// A game in which two sides move in turn.
pub trait Game {
    /// A move. A pass, where there is one, is a move like any other.
    type Move: Copy + Eq;

    /// A hash of everything that decides how the game goes on from here,
    /// including whose turn it is.
    fn key(&self) -> u64;

    /// Returns the score if the game is over. Otherwise lists the legal moves,
    /// best first. A side with no move gets the lowest score there is.
    fn examine(&mut self, moves: &mut Moves<Self::Move>) -> Option<Score>;

    /// Plays a move that [`examine`](Self::examine) listed.
    fn play(&mut self, mv: Self::Move);

    /// Takes back `mv`, the last move played.
    fn undo(&mut self, mv: Self::Move);

    /// What endless play is worth to the side to move. It is the score of a
    /// position that repeats, and may depend on nothing but whose turn it is.
    fn repetition(&self) -> Score {
        0
    }
}

/// The list that [`Game::examine`] fills.
#[derive(Debug)]
pub struct Moves<M>(Vec<Choice<M>>);

#[derive(Clone, Copy, Debug)]
struct Choice<M> {
    mv: M,
    cost: Depth,
    estimate: Score,
}

impl<M> Moves<M> {
    /// Adds a move that uses up `cost` of the depth. While less than that is
    /// left, the move is not played and is assumed to score `estimate`.
    pub fn push(&mut self, mv: M, cost: Depth, estimate: Score) {
        self.0.push(Choice { mv, cost, estimate });
    }
}

/// How far a search may go, and what it is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    nodes: u64,
    plies: usize,
    first_depth: Depth,
    last_depth: Depth,
    step: Depth,
    window: (Score, Score),
}

impl Limits {
    /// The most moves in one line. The search recurses once for each.
    pub const MAX_PLIES: usize = 512;

    /// A search for the exact score that examines at most `nodes` positions.
    pub const fn nodes(nodes: u64) -> Self {
        Self {
            nodes,
            plies: Self::MAX_PLIES,
            first_depth: 0,
            last_depth: Depth::MAX - 1,
            step: 1,
            window: (-Score::MAX, Score::MAX),
        }
    }

    /// Reads no line longer than `plies` moves, or [`Self::MAX_PLIES`].
    #[must_use]
    pub fn plies(mut self, plies: usize) -> Self {
        self.plies = plies.min(Self::MAX_PLIES);
        self
    }

    /// Deepens from `first` to `last`, by at least `step` at a time.
    #[must_use]
    pub fn depths(mut self, first: Depth, last: Depth, step: Depth) -> Self {
        self.last_depth = last.min(Depth::MAX - 1);
        self.first_depth = first.min(self.last_depth);
        self.step = step.max(1);
        self
    }

    /// Asks only whether the score is above `threshold`, which is much
    /// cheaper. The answer's score is then a bound on the right side of it.
    #[must_use]
    pub fn above(mut self, threshold: Score) -> Self {
        let alpha = threshold.clamp(-Score::MAX, Score::MAX - 1);
        self.window = (alpha, alpha + 1);
        self
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Positions examined.
    pub nodes: u64,
    /// Positions answered by the table instead.
    pub table_hits: u64,
    /// Lines that ended in a repetition.
    pub repetitions: u64,
    /// Iterations finished.
    pub iterations: u32,
    /// The depth of the last of them.
    pub depth: Depth,
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<M> {
    guess: Option<Score>,
    settled: bool,
    best_move: Option<M>,
    statistics: Statistics,
}

impl<M: Copy> Answer<M> {
    /// The score, or `None` if the limits left it unknown.
    pub fn score(&self) -> Option<Score> {
        self.guess.filter(|_| self.settled)
    }

    /// The score of the deepest iteration, which may rest on estimates.
    /// `None` if not even the first was finished.
    pub fn guess(&self) -> Option<Score> {
        self.guess
    }

    /// The move that gets [`guess`](Self::guess). `None` if the game is over
    /// or no move scores above the threshold.
    pub fn best_move(&self) -> Option<M> {
        self.best_move
    }

    /// The work done.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }
}
