//! The log of finished games: JSON, one game a line, only ever appended to.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::Error;
use crate::entry::Entry;
use crate::header::VERSION;
use crate::schedule::Schedule;

const LONGEST_LINE: u64 = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Where the sound part of a log ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct End {
    pub(crate) length: u64,
    /// Whether the last sound line lacks its line feed.
    pub(crate) open: bool,
    /// Whether half a line follows.
    pub(crate) torn: bool,
}

/// Reads a versioned JSON object, or says on which line it fails and why.
pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, (usize, String)> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let explain = |cause: serde_json::Error| {
        let place = format!(" at line {} column {}", cause.line(), cause.column());
        (cause.line().max(1), cause.to_string().replace(&place, ""))
    };
    match serde_json::from_slice(bytes).map_err(explain)? {
        Versioned { version: VERSION } => serde_json::from_slice(bytes).map_err(explain),
        Versioned { version } => Err((
            1,
            format!("it has version {version}, and this build of Deiri reads version {VERSION}"),
        )),
    }
}

/// Gives each game of the log to `each`. A write that was cut short can only be
/// the last line, and is left out; damage anywhere else is an error.
pub(crate) fn read_from(
    file: &File,
    path: &Path,
    schedule: &Schedule,
    mut each: impl FnMut(Entry),
) -> Result<End, Error> {
    let mut reader = BufReader::new(file);
    let (mut end, mut bytes, mut torn) = (End::default(), Vec::new(), None);
    for line in 1.. {
        let damaged = |problem| Error::Damaged {
            path: path.to_owned(),
            line,
            problem: format!("{problem}; delete the line to have its game played again"),
        };
        bytes.clear();
        let length = (&mut reader)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut bytes);
        let length = length.map_err(Error::at(path))? as u64;
        if length == 0 {
            break;
        } else if length == LONGEST_LINE {
            return Err(damaged(format!(
                "the line has {LONGEST_LINE} bytes or more"
            )));
        }
        let text = bytes
            .strip_prefix(BYTE_ORDER_MARK)
            .unwrap_or(&bytes)
            .trim_ascii();
        if !text.is_empty() {
            if let Some(error) = torn {
                return Err(error);
            }
            match parse::<Entry>(text) {
                Ok(entry) if schedule.fixture(entry.game).is_some() => each(entry),
                Ok(entry) => return Err(damaged(format!("this match has no game {}", entry.game))),
                Err((_, problem)) if !may_be_torn(text) => return Err(damaged(problem)),
                Err((_, problem)) => torn = Some(damaged(problem)),
            }
        }
        if torn.is_none() {
            (end.length, end.open) = (end.length + length, !bytes.ends_with(b"\n"));
        }
    }
    Ok(End {
        torn: torn.is_some(),
        ..end
    })
}

/// Whether a crash could have left this: an object cut short, or stray bytes
/// such as zeros. It could not leave a whole object, sound or not.
fn may_be_torn(text: &[u8]) -> bool {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    matches!(values.next(), Some(Err(cause)) if cause.is_eof() || !text.ends_with(b"}"))
}
