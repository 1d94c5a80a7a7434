//! Why a file was not written.

use std::io;
use std::path::{Path, PathBuf};

use crate::Shown;

/// Why a file was not written. It is then as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.shown())]
#[non_exhaustive]
pub struct Error {
    /// The file, as the caller named it.
    pub path: PathBuf,
    /// What stood in the way.
    pub cause: Cause,
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The path names a folder.
    #[error("it is a folder")]
    Folder,
    /// There is no folder to put the file in.
    #[error("its folder does not exist")]
    NoFolder,
    /// The file holds something other than an unchanged output of this kind.
    #[error("it exists, and is no unchanged {0} by Deiri; choose another name, or give --force")]
    Occupied(&'static str),
    /// The system refused.
    #[error("{0}")]
    Io(io::Error),
}

impl From<io::Error> for Cause {
    fn from(cause: io::Error) -> Cause {
        Cause::Io(cause)
    }
}

impl From<Cause> for io::Error {
    fn from(cause: Cause) -> io::Error {
        match cause {
            Cause::Io(cause) => cause,
            other => io::Error::other(other),
        }
    }
}

/// Runs `work`, and names the file in its failure.
pub(crate) fn at<T>(path: &Path, work: impl FnOnce() -> Result<T, Cause>) -> Result<T, Error> {
    work().map_err(|cause| Error {
        path: path.to_owned(),
        cause,
    })
}
