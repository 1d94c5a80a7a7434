//! XSB text: boards among titles, notes and saved solutions.

use super::{Entry, Line};

pub(super) fn read(text: &str) -> Vec<Entry> {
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
