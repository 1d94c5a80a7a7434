//! Why a match cannot start or go on. An engine's fault in a game is not here:
//! it only loses that game.

use std::io;
use std::path::{Path, PathBuf};

use go_engine::{EngineError, SpecError};
use go_file::Shown;

/// Why a match cannot start or go on, or folders cannot be merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    /// A setting is out of range, or contradicts another.
    #[error("{0}")]
    Setting(String),
    /// A spec names no engine.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// An engine cannot be built at all.
    #[error("cannot start {engine}: {cause}")]
    #[non_exhaustive]
    Start { engine: String, cause: EngineError },
    /// The file of openings cannot be read, or a game cannot be saved.
    #[error(transparent)]
    Sgf(#[from] go_sgf::Error),
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.shown())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: io::Error },
    /// A file does not hold what it should.
    #[error("{}:{line}: {problem}", path.shown())]
    #[non_exhaustive]
    Damaged {
        path: PathBuf,
        line: usize,
        problem: String,
    },
    /// The folder is in use, or holds another match or none.
    #[error("{} {problem}", path.shown())]
    #[non_exhaustive]
    Folder { path: PathBuf, problem: String },
    /// The system refused a thread.
    #[error("cannot start a thread for another job: {0}")]
    Thread(io::Error),
}

impl Error {
    /// For `map_err`: says which file failed.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io {
            path: path.to_owned(),
            cause,
        }
    }

    pub(crate) fn folder(path: &Path, problem: impl Into<String>) -> Error {
        Error::Folder {
            path: path.to_owned(),
            problem: problem.into(),
        }
    }
}

pub(crate) fn require(holds: bool, problem: impl Into<String>) -> Result<(), Error> {
    holds
        .then_some(())
        .ok_or_else(|| Error::Setting(problem.into()))
}
