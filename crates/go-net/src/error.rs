//! Why a network cannot be loaded.

use std::io;

/// Why a file is not a network that this crate runs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is a folder, a device or a pipe.
    #[error("it is not a regular file")]
    NotAFile,
    /// It passes a limit.
    #[error("it is too large: {0}")]
    TooLarge(String),
    /// It is not compressed as networks are.
    #[error("it is not a .bin.gz or .txt.gz network: it has no gzip header")]
    NotGzip,
    /// It is cut short, or does not keep to the format.
    #[error("it is damaged or no network: {cause}, in {layer:?}")]
    Damaged {
        /// The layer that was being read.
        layer: String,
        /// What is wrong with it.
        cause: String,
    },
    /// It is a network of a kind that this crate does not run.
    #[error("it has {0}, which is not supported")]
    Unsupported(String),
}
