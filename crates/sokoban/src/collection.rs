//! Files of levels: XSB text with its titles and notes, or SLC, which is XML.

use crate::{Level, LevelError, text};

/// The largest file that [`read_collection`] takes: room for some 100,000 levels.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Why a whole file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollectionError {
    /// The file is over [`MAX_FILE_BYTES`].
    #[error("the file is larger than {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The file is XML, but not well formed.
    #[error("broken XML: {0}")]
    Xml(String),
    /// Nothing in the file looks like a board.
    #[error("no level found: expected rows of # @ + $ * . or an SLC file")]
    Empty,
}

/// One board of a collection. A malformed one keeps its place in the numbering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    title: Option<String>,
    level: Result<Level, LevelError>,
}

impl Entry {
    /// The title, if the file gives one. It holds no control characters.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The level, or what is wrong with it.
    pub fn level(&self) -> Result<&Level, &LevelError> {
        self.level.as_ref()
    }

    fn new(title: Option<&str>, rows: &[Line]) -> Self {
        let title = title.map(|title| title.replace(char::is_control, " ").trim().to_owned());
        Self {
            title: title.filter(|title| !title.is_empty()),
            level: Level::from_lines(rows),
        }
    }
}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

/// Reads every board in a file, whatever its encoding and line ends.
pub fn read_collection(bytes: &[u8]) -> Result<Vec<Entry>, CollectionError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(CollectionError::TooLarge);
    }
    let text = text::decode(bytes);
    let start = text.trim_start();
    let is_xml = start.starts_with("<?xml") || start.starts_with('<') && text.contains("</L>");
    let entries = if is_xml {
        read_slc(&text)?
    } else {
        read_xsb(&text)
    };
    if entries.is_empty() {
        return Err(CollectionError::Empty);
    }
    Ok(entries)
}

fn read_slc(text: &str) -> Result<Vec<Entry>, CollectionError> {
    check_nesting(text)?;
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let body = text.trim_start();
    let mut line = 1 + text[..text.len() - body.len()].matches('\n').count();
    let document = roxmltree::Document::parse(body)
        .map_err(|error| CollectionError::Xml(error.to_string()))?;
    let mut counted = 0;
    let mut line_of = |node: roxmltree::Node| {
        let start = node.range().start.max(counted);
        line += body[counted..start].matches('\n').count();
        counted = start;
        line
    };
    let levels = document
        .descendants()
        .filter(|node| node.tag_name().name() == "Level");
    let entries = levels.map(|level| {
        let start = line_of(level);
        let rows = level
            .children()
            .filter(|node| node.tag_name().name() == "L");
        let text = |text: &str| !text.trim().is_empty();
        let mut rows: Vec<Line> = rows
            .map(|row| {
                (
                    line_of(row),
                    row.text().filter(|&t| text(t)).map_or("-", str::trim_end),
                )
            })
            .collect();
        if rows.is_empty() {
            rows.push((start, "-"));
        }
        Entry::new(level.attribute("Id"), &rows)
    });
    Ok(entries.collect())
}

/// The XML parser recurses once for each open element.
fn check_nesting(text: &str) -> Result<(), CollectionError> {
    const MAX_NESTING: usize = 256;
    let mut depth = 0usize;
    for tag in text.split('<').skip(1) {
        let tag = tag.split('>').next().unwrap_or(tag);
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_NESTING {
            return Err(CollectionError::Xml(format!(
                "elements nest over {MAX_NESTING} deep"
            )));
        }
    }
    Ok(())
}

fn read_xsb(text: &str) -> Vec<Entry> {
    let lines: Vec<Line> = (1..).zip(text.lines().map(str::trim_end)).collect();
    let boards = find_boards(&lines);
    // A file puts its `Title:` lines either all before their boards or all after.
    let keyed = |notes: &[Line]| notes.iter().any(|&(_, text)| title_field(text).is_some());
    let titles_follow = boards.last().is_some_and(|last| keyed(&lines[last.end..]))
        || boards
            .first()
            .is_some_and(|first| !keyed(&lines[..first.start]));
    let entry = |(index, board): (usize, &std::ops::Range<usize>)| {
        let start = index
            .checked_sub(1)
            .map_or(0, |previous| boards[previous].end);
        let end = boards.get(index + 1).map_or(lines.len(), |next| next.start);
        let (before, after) = (&lines[start..board.start], &lines[board.end..end]);
        let field = if titles_follow {
            after.iter().find_map(|&(_, text)| title_field(text))
        } else {
            before.iter().rev().find_map(|&(_, text)| title_field(text))
        };
        let rows: Vec<Line> = lines[board.clone()]
            .iter()
            .map(|&(n, text)| (n, uncommented(text)))
            .collect();
        Entry::new(field.or_else(|| heading(before, index == 0)), &rows)
    };
    boards.iter().enumerate().map(entry).collect()
}

fn find_boards(lines: &[Line]) -> Vec<std::ops::Range<usize>> {
    let mut boards = Vec::new();
    let row = |at: usize| lines.get(at).map_or("", |&(_, text)| uncommented(text));
    let last_close = lines.iter().rposition(|&(_, text)| closes_comment(text));
    let mut at = 0;
    while at < lines.len() {
        if opens_comment(lines[at].1) && last_close.is_some_and(|close| close > at) {
            // A diagram inside a comment block is not a level.
            let mut rest = lines[at + 1..].iter();
            let end = rest.position(|&(_, text)| closes_comment(text) || opens_comment(text));
            if let Some(length) = end.filter(|length| closes_comment(lines[at + 1 + length].1)) {
                at += length + 1;
            }
        }
        let start = at;
        let continues = |at| is_row(row(at)) || is_damaged_row(row(at));
        while continues(at) || (at > start && is_empty_row(row(at)) && continues(at + 1)) {
            at += 1;
            // A whole board on one line needs no blank line after it.
            if at == start + 1 && is_whole_board(row(start)) && is_whole_board(row(at)) {
                break;
            }
        }
        // Rules and banners are drawn with walls too, but have no pieces and enclose nothing.
        let has_pieces = |at| is_row(row(at)) && row(at).contains(['@', '+', '$', '*', '.']);
        let several_rows = at > start + 1 || row(start).contains('|');
        let bare_room = at > start + 2 && (start..at).all(|at| is_row(row(at)));
        let shows = |pieces: [char; 2]| (start..at).any(|at| row(at).contains(pieces));
        let playable = shows(['@', '+']) && shows(['$', '*']);
        if playable || bare_room || (several_rows && (start..at).any(has_pieces)) {
            boards.push(start..at);
        }
        at = at.max(start + 1);
    }
    boards
}

fn uncommented(text: &str) -> &str {
    text.split(';').next().unwrap_or(text).trim_end()
}

fn is_board_character(c: char) -> bool {
    "#@+$*.-_ \t()|".contains(c) || c.is_ascii_digit()
}

fn is_row(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| "-_ \t(".contains(c) || c.is_ascii_digit());
    // A count never ends a row, so "#12" is a title.
    let numbered = text.trim_start_matches([' ', '#']).parse::<u32>().is_ok();
    text.chars().all(is_board_character)
        && !numbered
        && (text.contains('#')
            || start.starts_with('*') && text.matches('*').count() < text.trim().len())
}

/// A row with a stray character: it must be reported, not taken for a note.
fn is_damaged_row(text: &str) -> bool {
    let text = text.trim_matches([' ', '\t', '-', '_']);
    let strays = text.chars().filter(|&c| !is_board_character(c)).count();
    let walls = text.matches('#').count();
    let walled = text.len() > 2 && text.starts_with('#') && text.ends_with('#');
    (walled && strays <= 2) || (strays == 1 && walls > 1)
}

fn is_empty_row(text: &str) -> bool {
    text.trim_start() == "-" || text.trim_start() == "_"
}

fn is_whole_board(text: &str) -> bool {
    text.matches('|').count() >= 2 && text.contains(['@', '+']) && is_row(text)
}

fn opens_comment(text: &str) -> bool {
    text.trim_start().eq_ignore_ascii_case("comment:")
}

fn closes_comment(text: &str) -> bool {
    let text = text.trim_start().trim_end_matches(':');
    text.eq_ignore_ascii_case("comment-end") || text.eq_ignore_ascii_case("comment_end")
}

fn title_field(text: &str) -> Option<&str> {
    let (key, value) = text.trim_start_matches([';', ' ']).split_once(':')?;
    key.trim_end()
        .eq_ignore_ascii_case("title")
        .then_some(value)
}

/// The last line of text before a board, unless it is a note on the board before.
fn heading<'a>(before: &[Line<'a>], first: bool) -> Option<&'a str> {
    let at = before.iter().rposition(|(_, text)| !text.is_empty())?;
    let text = before[at].1.trim_start_matches([';', ' ', '\t']);
    let detached = before[..at].iter().any(|(_, text)| text.is_empty());
    let touches_board = at + 1 == before.len();
    let is_note = text
        .split_once(':')
        .is_some_and(|(key, _)| key.chars().all(|c| c.is_alphabetic() || c == '-'));
    let is_moves = text.len() > 3
        && text.chars().all(|c| "lurdLURD()0123456789".contains(c))
        && text.contains(char::is_alphabetic);
    ((first || detached || touches_board) && !is_note && !is_moves).then(|| text.trim_matches('\''))
}
