//! What went wrong or was repaired, and where.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use go_board::{IllegalMove, SetupError};
use go_file::Shown;

/// A file and a line, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: Option<Arc<Path>>,
    /// Counted from 1; 0 for something that no file holds.
    pub(crate) line: u32,
}

impl Place {
    pub(crate) fn of(file: &Path) -> Place {
        let file = Some(file.into());
        Place { file, line: 0 }
    }

    pub(crate) fn error(self, kind: ErrorKind) -> Error {
        Error(Box::new((self, kind)))
    }

    pub(crate) fn warning(self, repair: Repair) -> Warning {
        Warning {
            place: self,
            repair,
        }
    }

    fn known_line(&self) -> Option<u32> {
        (self.line > 0).then_some(self.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.known_line()) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.shown()),
            (Some(file), None) => write!(f, "{}: ", file.shown()),
            (None, Some(line)) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }
    }
}

/// Why a record cannot be read, replayed or saved. It prints as
/// `file:line: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{}{}", .0.0, .0.1)]
pub struct Error(Box<(Place, ErrorKind)>);

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.1
    }

    /// The file, if the record came from one.
    pub fn file(&self) -> Option<&Path> {
        self.0.0.file.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.0.known_line()
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Place::default().error(kind)
    }
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The bytes could not be read, decompressed or written.
    #[error("{0}")]
    Io(std::io::Error),
    /// Nothing in the input starts a game.
    #[error("no SGF game found (a game starts with `(;`)")]
    NoGame,
    /// A folder or a zip file has no file that is named as a record.
    #[error("it holds no .sgf, .gib, .ngf or .ugf file")]
    NoRecords,
    /// Saving would put SGF in the place of a file in this other format.
    #[error("Deiri reads {0} files but writes only SGF; save the game under another name")]
    OtherFormat(&'static str),
    /// The input ends inside a game.
    #[error("the file ends before the `{0}` opened on this line is closed; it may be cut short")]
    Unclosed(char),
    /// A character that the grammar does not allow here.
    #[error("expected {expected}, found {found}")]
    #[non_exhaustive]
    Unexpected {
        /// What could have stood here.
        expected: &'static str,
        /// What does.
        found: String,
    },
    /// Moves before or after a game's parentheses.
    #[error("a move stands outside any game; a `(` is missing or a `)` comes too early")]
    MoveOutsideGame,
    /// One of the [`limits`](crate::limits) was passed.
    #[error("more than {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// A property's value makes no sense, or contradicts another.
    #[error("{property}[{value}]: {cause}")]
    #[non_exhaustive]
    BadValue {
        /// The property's name.
        property: String,
        /// The start of its value.
        value: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Set-up stones that make no position.
    #[error("the set-up stones make no position: {0}")]
    SetUp(SetupError),
    /// The rules refuse a move of the record.
    #[error("move {number} ({played}) is illegal: {cause}")]
    #[non_exhaustive]
    IllegalMove {
        /// Counted from 1 along the line, passes included.
        number: usize,
        /// The colour and the point, such as `Black D4`.
        played: String,
        /// The rule that it breaks.
        cause: IllegalMove,
    },
}

/// Something that was repaired or skipped. It prints as `file:line: what`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    place: Place,
    repair: Repair,
}

impl Warning {
    /// What was done.
    pub fn repair(&self) -> &Repair {
        &self.repair
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.place.known_line()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.repair)
    }
}

/// The subject of a [`Warning`]. A game reports each kind once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Repair {
    /// Text before or after a game.
    #[error("skipped text outside the game")]
    OutsideText,
    /// A game or variation whose first node lacks its semicolon.
    #[error("supplied a missing `;`")]
    MissingSemicolon,
    /// `()`.
    #[error("skipped an empty variation")]
    EmptyVariation,
    /// A property name with no capital letter.
    #[error("read a lower-case property name as {0}")]
    LowerCaseName(String),
    /// The same property twice on one node.
    #[error("{0} appears twice in one node; joined its values")]
    RepeatedProperty(String),
    /// `\r\n` spelt out between properties, as Fox's downloads have it.
    #[error("skipped line ends spelt as `\\r` or `\\n`")]
    SpeltLineEnd,
    /// A `]` inside a text without its backslash.
    #[error("kept an unescaped `]` as part of the text")]
    UnescapedBracket,
    /// CA is missing or wrong.
    #[error("CA does not name the text's encoding; read it as {0}")]
    Encoding(&'static str),
    /// Bytes that are no character, as when a server cuts a name short.
    #[error("replaced bytes that are not valid {0}")]
    DamagedText(&'static str),
    /// Komi in hundredths, in stones or in words.
    #[error("read KM[{written}] as {read} points")]
    #[non_exhaustive]
    Komi {
        /// The value in the file.
        written: String,
        /// What it was taken for.
        read: String,
    },
    /// HA promises stones that the record never places.
    #[error("HA[{0}] comes without handicap stones; placed none")]
    HandicapWithoutStones(u32),
    /// HA in words.
    #[error("HA[{0}] is no number; counted {1} handicap stones")]
    HandicapInWords(String, u32),
    /// RU names no rules that are known.
    #[error("RU[{0}] names no rules that Deiri knows")]
    UnknownRules(String),
    /// RU names rules with something that ours lack.
    #[error("Deiri lacks a part of RU[{0}]; the nearest rules are {1}")]
    NearestRules(String, go_board::Rules),
    /// Dashes and the like between properties.
    #[error("skipped signs that stand outside any value")]
    StraySigns,
    /// A node that lacks its parentheses.
    #[error("read a node after a variation as one more variation")]
    NodeAfterVariation,
    /// `B[Q16]`.
    #[error("read points such as {0} as they are printed beside a board")]
    NamedPoint(String),
    /// `C[text\];B[dd]`, which by the standard is one comment.
    #[error(
        "a backslash before `]` makes the next move part of this text; double it to keep the move"
    )]
    SwallowedMove,
    /// A GIB, NGF or UGF file that lacks its end.
    #[error("the record ends early; it may be cut short")]
    CutShort,
    /// A part of a GIB, NGF or UGF file.
    #[error("did not read {0}")]
    NotRead(&'static str),
}

/// The start of a value, safe to print in a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(SHOWN).collect();
    if chars.next().is_some() {
        shown.push_str("...");
    }
    shown
}
