//! What can go wrong with a review.

use go_engine::EngineError;

use crate::MOST_MOVES;

/// Why a game has no review.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The record cannot be replayed.
    #[error(transparent)]
    Sgf(#[from] go_sgf::Error),
    /// The main line has no move.
    #[error("the record has no moves to review")]
    NoMoves,
    /// The main line is longer than [`MOST_MOVES`].
    #[error("the game has more than {MOST_MOVES} moves, the most that a review takes")]
    TooLong,
    /// The judge failed on the position after so many moves.
    #[error("the judge failed after move {0}: {1}")]
    Judge(usize, EngineError),
    /// The judge only chooses moves.
    #[error(
        "the judge gives no searched win rate or score, so it cannot review a game; an outside program needs kata-analyze or lz-analyze, as a bare estimate_score misses mistakes"
    )]
    NoNumbers,
    /// The stop signal was raised.
    #[error("the review was stopped")]
    Stopped,
}
