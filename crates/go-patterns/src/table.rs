//! The frame around every learned table: what it is, and in which format.

/// Raised whenever a table's layout or the meaning of a feature changes.
const VERSION: u32 = 1;

/// Eight bytes that open a table and say which it is.
pub(crate) type Tag = [u8; 8];

/// Why some bytes are not a learned table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// They are something else, or another of the tables.
    #[error("not a table of this kind")]
    WrongKind,
    /// They were trained for another version of the format.
    #[error("the table has format {0}, but this build reads format {VERSION}")]
    Version(u32),
    /// They are cut short or hold impossible entries.
    #[error("the table is damaged")]
    Damaged,
}

pub(crate) fn header(tag: Tag) -> Vec<u8> {
    [&tag[..], &VERSION.to_le_bytes()].concat()
}

/// What follows the header.
pub(crate) fn body(tag: Tag, bytes: &[u8]) -> Result<&[u8], TableError> {
    let rest = bytes.strip_prefix(&tag).ok_or(TableError::WrongKind)?;
    let (version, body) = rest.split_first_chunk().ok_or(TableError::Damaged)?;
    match u32::from_le_bytes(*version) {
        VERSION => Ok(body),
        other => Err(TableError::Version(other)),
    }
}

/// Scrambles a number. The stored tables depend on it.
pub const fn mix(mut word: u64) -> u64 {
    const ODD: u64 = 0xD6E8_FEB8_6659_FD93;
    word = (word ^ word >> 32).wrapping_mul(ODD);
    word = (word ^ word >> 32).wrapping_mul(ODD);
    word ^ word >> 32
}
