//! What can go wrong with a record.

use go_board::{Color, IllegalAction};
use go_engine::{EngineError, SpecError};

/// Why a record cannot be read, continued or checked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is not a usable game record.
    #[error(transparent)]
    Sgf(#[from] go_sgf::Error),
    /// The rules refuse this turn.
    #[error(transparent)]
    Illegal(#[from] IllegalAction),
    /// No engine plays this colour.
    #[error("no engine plays {0} in this record")]
    NoSeat(Color),
    /// The seed is not the one that the record is committed to.
    #[error("the seed does not have the SHA-256 that the record holds")]
    WrongSeed,
    /// The record does not reveal its seed, and none was given.
    #[error("the record does not reveal its seed, which is published only when the game is over")]
    SecretSeed,
    /// No engine took a turn, so there is nothing to replay.
    #[error("the record holds no turn by a Deiri engine")]
    NothingToVerify,
    /// This build cannot make the record's engine, or lacks its revision.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// The record's engine would run a command or use a file.
    #[error("the engine {0:?} names a command or a file, and those are never taken from a record")]
    OutsideEngine(String),
    /// The engine failed.
    #[error(transparent)]
    Engine(#[from] EngineError),
}
