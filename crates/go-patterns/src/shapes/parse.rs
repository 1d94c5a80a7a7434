//! The text form of shapes.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use go_file::Shown;

use super::matcher::MOST_LINES;
use super::{Allowed, Condition, EMPTY, ENEMY, OFF_BOARD, OWN, Shape};
use crate::offset::Offset;

/// A shape that gives no value is a normal move.
const NORMAL: u8 = 128;
/// In characters. Names and faulty text are shown to users, so they must be short.
const LONGEST_LINE: usize = 1000;
/// Byte-order marks, which joining files leaves inside, zero-width spaces, and the
/// DOS end of file.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

/// Why some shapes cannot be read. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct ShapeError {
    place: String,
    line: usize,
    cause: String,
}

impl ShapeError {
    /// Line 0 stands for the whole file.
    pub(super) fn new(line: usize, cause: impl Display) -> ShapeError {
        let place = if line == 0 {
            String::new()
        } else {
            format!("line {line}: ")
        };
        ShapeError {
            place,
            line,
            cause: cause.to_string(),
        }
    }

    pub(super) fn in_file(self, path: &Path) -> ShapeError {
        let line = self.line().map(|it| format!(":{it}")).unwrap_or_default();
        ShapeError {
            place: format!("{}{line}: ", path.shown()),
            ..self
        }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        (self.line > 0).then_some(self.line)
    }
}

/// A line's number and text.
type Line<'a> = (usize, &'a str);

pub(super) fn shapes(text: &str) -> Result<Vec<Shape>, ShapeError> {
    let text = text.replace(INVISIBLE, "").replace("\r\n", "\n");
    let lines: Vec<Line<'_>> = (1..)
        .zip(text.split(['\n', '\r']))
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default().trim()))
        .filter(|(_, line)| !line.is_empty())
        .collect();
    if lines.is_empty() {
        return Err(ShapeError::new(0, "there are no shapes"));
    }
    if let Some(long) = lines.iter().find(|it| it.1.chars().count() > LONGEST_LINE) {
        let cause = format!("a line has at most {LONGEST_LINE} characters");
        return Err(ShapeError::new(long.0, cause));
    }
    lines
        .chunk_by(|_, next| after("shape", next.1).is_none())
        .map(shape)
        .collect()
}

/// The rest of a line that starts with this word.
fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let is_gap = |c: char| c.is_whitespace() || c == ':';
    let (first, rest) = line.split_once(is_gap).unwrap_or((line, ""));
    first
        .eq_ignore_ascii_case(word)
        .then(|| rest.trim_start_matches(is_gap))
}

/// A name as it is shown to users, on one line.
fn plain(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
    words.join(" ")
}

fn shape(lines: &[Line<'_>]) -> Result<Shape, ShapeError> {
    let (start, title) = lines[0];
    let name = after("shape", title)
        .map(plain)
        .filter(|name| !name.is_empty());
    let name = name.ok_or_else(|| ShapeError::new(start, "expected `shape` and a name"))?;
    let (mut value, mut rows, mut descriptions) = (None, Vec::new(), Vec::new());
    for &(number, line) in &lines[1..] {
        if let Some(text) = after("value", line) {
            let read = text.parse().ok().filter(|_| value.is_none());
            let refused = || ShapeError::new(number, "a shape has one value, from 0 to 255");
            value = Some(read.ok_or_else(refused)?);
        } else if let Some((label, text)) = line.split_once(':') {
            descriptions.push((number, label.trim(), text));
        } else {
            rows.push((number, line));
        }
    }
    let diagram = Diagram::read(start, &rows)?;
    let mut shape = Shape {
        name,
        value: value.unwrap_or(NORMAL),
        cells: diagram.cells.clone(),
        conditions: Vec::new(),
        sacrifice: false,
    };
    for &(number, label, text) in &descriptions {
        let described = text
            .trim_end_matches(',')
            .split(',')
            .try_for_each(|it| diagram.describe(&mut shape, label, it));
        described.map_err(|cause| ShapeError::new(number, cause))?;
    }
    for &(label, offset, number) in diagram.labels.iter().filter(|it| it.0 != '*') {
        if shape.cells.iter().filter(|it| it.0 == offset).count() != 1 {
            let cause = format!("{label} must be described as either `own` or `enemy`");
            return Err(ShapeError::new(number, cause));
        }
    }
    Ok(shape)
}

struct Diagram {
    cells: Vec<(Offset, Allowed)>,
    /// The move and the described stones, each with its line.
    labels: Vec<(char, Offset, usize)>,
}

impl Diagram {
    fn read(start: usize, rows: &[Line<'_>]) -> Result<Diagram, ShapeError> {
        let (mut cells, mut labels) = (Vec::new(), Vec::<(char, Offset, usize)>::new());
        let mut width = None;
        for (row, &(number, line)) in rows.iter().enumerate() {
            let refuse = |cause: String| Err(ShapeError::new(number, cause));
            let symbols: Vec<_> = line.chars().filter(|c| !c.is_whitespace()).collect();
            for (column, &symbol) in symbols.iter().enumerate() {
                let offset = (column as isize, -(row as isize));
                match (allowed(symbol), symbol) {
                    (Some(allowed), _) => cells.push((offset, allowed)),
                    (_, '?') => {}
                    (_, '*' | 'A'..='Z') if labels.iter().any(|it| it.0 == symbol) => {
                        return refuse(format!("the diagram has a second {symbol}"));
                    }
                    (_, '*' | 'A'..='Z') => labels.push((symbol, offset, number)),
                    _ => return refuse(format!("{symbol:?} means nothing in a diagram")),
                }
            }
            let (first, this) = (*width.get_or_insert(symbols.len()), symbols.len());
            if this != first {
                return refuse(format!(
                    "this row has {this} points, but the first has {first}"
                ));
            }
            if this.max(row + 1) > MOST_LINES {
                return refuse(format!(
                    "a diagram has at most {MOST_LINES} rows and columns"
                ));
            }
        }
        let Some(&(_, mv, _)) = labels.iter().find(|it| it.0 == '*') else {
            return Err(ShapeError::new(
                start,
                "the shape has no diagram with a move, `*`",
            ));
        };
        cells.push((mv, EMPTY));
        let offsets = cells.iter_mut().map(|it| &mut it.0);
        for offset in offsets.chain(labels.iter_mut().map(|it| &mut it.1)) {
            *offset = (offset.0 - mv.0, offset.1 - mv.1);
        }
        Ok(Diagram { cells, labels })
    }

    fn find(&self, label: &str) -> Result<Offset, String> {
        let found = self.labels.iter().find(|it| label.chars().eq([it.0]));
        found
            .map(|it| it.1)
            .ok_or_else(|| format!("the diagram has no label {label:?}"))
    }

    fn describe(&self, shape: &mut Shape, label: &str, text: &str) -> Result<(), String> {
        let offset = self.find(label)?;
        let lower = text.to_lowercase();
        let words: Vec<_> = lower.split_whitespace().collect();
        match (label == "*", &words[..]) {
            (false, ["own"]) => shape.cells.push((offset, OWN)),
            (false, ["enemy"]) => shape.cells.push((offset, ENEMY)),
            (true, ["sacrifice"]) => shape.sacrifice = true,
            (is_move, words) => {
                let condition = match words {
                    [count, "liberty" | "liberties"] => Condition::Liberties(range(count)?),
                    [count, "stone" | "stones"] => Condition::Stones(range(count)?),
                    ["line" | "lines", count] => Condition::Line(range(count)?),
                    ["apart", "from", other] if !is_move => {
                        let other = other.to_uppercase();
                        if other == "*" || other == label {
                            return Err(format!("{label} can be apart only from another capital"));
                        }
                        Condition::ApartFrom(self.find(&other)?)
                    }
                    _ => return Err(format!("{:?} is no condition for {label}", text.trim())),
                };
                shape.conditions.push((offset, condition));
            }
        }
        Ok(())
    }
}

fn allowed(symbol: char) -> Option<Allowed> {
    Some(match symbol {
        '.' => EMPTY,
        'X' => OWN,
        'O' => ENEMY,
        'x' => OWN | EMPTY,
        'o' => ENEMY | EMPTY,
        '-' | '|' | '+' => OFF_BOARD,
        _ => return None,
    })
}

fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let read = || match text.strip_suffix('+') {
        Some(least) => Some(least.parse().ok()?..=usize::MAX),
        None => {
            let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
            Some(least.parse().ok()?..=most.parse().ok()?)
        }
    };
    let range = read().filter(|range| !range.is_empty());
    range.ok_or_else(|| format!("{text:?} is not a count such as 2, 2-3 or 2+"))
}
