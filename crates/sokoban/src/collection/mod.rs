//! Files of levels: XSB text with its titles and notes, or SLC, which is XML.

mod slc;
mod xsb;

use std::sync::OnceLock;

use crate::{Level, LevelError, text};

/// The largest file that [`read_collection`] takes: room for some 100,000 levels.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Each line takes memory, however short it is.
const MAX_LINES: usize = 4_000_000;

/// Why a whole file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollectionError {
    /// The file is over [`MAX_FILE_BYTES`].
    #[error("the file is larger than {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The file has over four million lines.
    #[error("the file has more than {MAX_LINES} lines")]
    TooManyLines,
    /// The file is XML, but not well formed, or has hundreds of attributes in a tag.
    #[error("broken XML: {0}")]
    Xml(String),
    /// Nothing in the file looks like a board.
    #[error("no level found: expected rows of # @ + $ * . or an SLC file")]
    Empty,
}

/// One board of a collection. A malformed one keeps its place in the numbering.
#[derive(Clone, Debug)]
pub struct Entry {
    title: Option<String>,
    rows: Vec<(usize, String)>,
    /// Built on demand, since a few run-length coded bytes can make thousands of squares.
    level: OnceLock<Result<Level, LevelError>>,
}

impl Entry {
    /// The title, if the file gives one. It holds no control characters.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The level, or what is wrong with it. The first call builds it, and the entry
    /// then keeps it.
    pub fn level(&self) -> Result<&Level, &LevelError> {
        let build = || {
            let rows = self.rows.iter().map(|(line, row)| (*line, row.as_str()));
            Level::from_lines(&rows.collect::<Vec<_>>())
        };
        self.level.get_or_init(build).as_ref()
    }

    fn new(title: Option<&str>, rows: &[Line]) -> Self {
        let title = title.map(|title| title.replace(char::is_control, " ").trim().to_owned());
        Self {
            title: title.filter(|title| !title.is_empty()),
            rows: rows.iter().map(|&(line, row)| (line, row.into())).collect(),
            level: OnceLock::new(),
        }
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title && self.level() == other.level()
    }
}

impl Eq for Entry {}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

/// Reads every board in a file, in UTF-8 or marked UTF-16, with any line ends.
///
/// # Errors
///
/// If the file is too large, is broken XML or has no board. A malformed board is no
/// error here: see [`Entry::level`].
pub fn read_collection(bytes: &[u8]) -> Result<Vec<Entry>, CollectionError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(CollectionError::TooLarge);
    }
    let text = text::decode(bytes);
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(CollectionError::TooManyLines);
    }
    let start = text.trim_start();
    let is_xml = start.starts_with("<?xml") || start.starts_with('<') && text.contains("</L>");
    let entries = if is_xml {
        slc::read(&text)?
    } else {
        xsb::read(&text)
    };
    if entries.is_empty() {
        return Err(CollectionError::Empty);
    }
    Ok(entries)
}
