//! Why the metamachine fails.

use std::io;
use std::path::PathBuf;

use go_engine::{EngineError, SpecError};
use go_file::Shown;

/// Why the metamachine cannot start, search, or read or write a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    /// The oracle's spec names no engine.
    #[error("meta's oracle: {0}")]
    Spec(#[from] SpecError),
    /// The oracle cannot be built, or cannot play this game.
    #[error("meta's oracle: {0}")]
    Oracle(EngineError),
    /// The oracle broke down on the same question after each restart.
    #[error("meta's oracle failed again after a restart: {0}")]
    Breakdown(EngineError),
    /// The tree file cannot be read or written.
    #[error("{}: {cause}", path.shown())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
    /// The tree file does not hold what the metamachine wrote.
    #[error("the tree {} is left untouched and cannot be used: {cause}", path.shown())]
    #[non_exhaustive]
    Damaged { path: PathBuf, cause: String },
    /// An export would replace the tree file.
    #[error("{} is the tree file; export to another", .0.shown())]
    OwnTree(PathBuf),
    /// An export would replace something else.
    #[error(transparent)]
    Output(#[from] go_file::Error),
    /// A game record cannot be imported or exported.
    #[error(transparent)]
    Sgf(#[from] go_sgf::Error),
}

impl From<Error> for EngineError {
    fn from(error: Error) -> EngineError {
        EngineError::failed(error)
    }
}
