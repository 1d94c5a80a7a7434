//! Seeds, and how streams are derived from them.

use std::fmt;

use go_board::Color;
use sha2::{Digest, Sha256};

use crate::Stream;

/// The text from which every random choice in a game follows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(String);

/// The operating system gave no random bytes.
#[derive(Debug, thiserror::Error)]
#[error("cannot draw a seed ({0}): give one with --seed")]
pub struct NoRandomness(getrandom::Error);

impl Seed {
    /// Any text is a seed.
    pub fn new(text: impl Into<String>) -> Seed {
        Seed(text.into())
    }

    /// 128 bits from the operating system, in hexadecimal: too many to guess
    /// from the [`commitment`](Seed::commitment).
    pub fn draw() -> Result<Seed, NoRandomness> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(NoRandomness)?;
        Ok(Seed(hex(&bytes)))
    }

    /// The seed's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The SHA-256 of the text, in hexadecimal, to publish while the seed is secret.
    pub fn commitment(&self) -> String {
        hex(&Sha256::digest(&self.0))
    }

    /// An independent seed, such as that of game `number` in a match.
    pub fn child(&self, domain: &str, number: u64) -> Seed {
        Seed(hex(&digest(&[
            domain.as_bytes(),
            self.0.as_bytes(),
            &number.to_le_bytes(),
        ])[..16]))
    }

    /// The stream for one purpose, one player and one move.
    ///
    /// Its key is the SHA-256 of four fields, each after its length as eight
    /// little-endian bytes: the domain, the seed, `B` or `W`, and the number of
    /// moves played as eight little-endian bytes.
    pub fn stream(&self, domain: &str, seat: Color, moves_played: usize) -> Stream {
        let number = (moves_played as u64).to_le_bytes();
        Stream::new(digest(&[
            domain.as_bytes(),
            self.0.as_bytes(),
            &[seat.letter() as u8],
            &number,
        ]))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The lengths keep one field from running into the next.
pub(crate) fn digest(fields: &[&[u8]]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    for field in fields {
        hasher.update((field.len() as u64).to_le_bytes());
        hasher.update(field);
    }
    hasher.finalize().into()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
