//! Files that options name, known by their bytes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, iter};

use sha2::{Digest as _, Sha256};

const PREFIX: &str = "sha256:";

/// The SHA-256 of a file. It prints and parses as `sha256:HEX`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest([u8; 32]);

/// The text is not a [`Digest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a digest is {PREFIX} and 64 hexadecimal digits")]
#[non_exhaustive]
pub struct BadDigest;

impl Digest {
    /// The 64 digits alone, as `sha256sum` prints them.
    pub fn hex(&self) -> String {
        self.0.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Whether this value of an option is meant as a digest rather than a path.
    pub(crate) fn is_meant_by(value: &str) -> bool {
        value.starts_with(PREFIX)
    }
}

impl FromStr for Digest {
    type Err = BadDigest;

    fn from_str(text: &str) -> Result<Digest, BadDigest> {
        let hex = text.strip_prefix(PREFIX).filter(|hex| hex.len() == 64);
        let mut bytes = [0; 32];
        for (index, digit) in iter::zip(0.., hex.ok_or(BadDigest)?.chars()) {
            bytes[index / 2] = bytes[index / 2] << 4 | digit.to_digit(16).ok_or(BadDigest)? as u8;
        }
        Ok(Digest(bytes))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{PREFIX}{}", self.hex()))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A file on this machine, with the digest that names it everywhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HashedFile {
    path: PathBuf,
    digest: Digest,
}

/// Why a file cannot be hashed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {path:?}: {problem}")]
pub struct FileError {
    path: PathBuf,
    problem: String,
}

impl HashedFile {
    /// The size of the largest file, in bytes.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Reads the file through. What is too large, or is no regular file, is refused at once.
    pub fn new(path: impl Into<PathBuf>) -> Result<HashedFile, FileError> {
        let path = path.into();
        match hash(&path) {
            Ok(digest) => Ok(HashedFile { path, digest }),
            Err(cause) => Err(FileError {
                path,
                problem: cause.to_string(),
            }),
        }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The SHA-256 that it had when it was read.
    pub fn digest(&self) -> Digest {
        self.digest
    }
}

fn hash(path: &Path) -> io::Result<Digest> {
    // Asked before opening, since opening a pipe waits for its writer.
    let facts = fs::metadata(path)?;
    if !facts.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if facts.len() > HashedFile::MAX_BYTES {
        return Err(io::Error::other("it is larger than 1 GiB"));
    }
    let mut file = File::open(path)?.take(facts.len());
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(Digest(hasher.finalize().into())),
            count => hasher.update(&buffer[..count]),
        }
    }
}
