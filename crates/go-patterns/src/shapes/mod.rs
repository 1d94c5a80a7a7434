//! Named shapes, drawn as diagrams.

mod matcher;
mod parse;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::sync::LazyLock;

use go_board::{Board, Color, Point};

use self::matcher::Matcher;
pub use self::parse::ShapeError;
use crate::offset::Offset;

/// The largest shape file, in bytes.
const MOST_BYTES: usize = 1 << 20;

/// What a point may hold, a bit for each.
type Allowed = u8;
const EMPTY: Allowed = 1;
const OWN: Allowed = 2;
const ENEMY: Allowed = 4;
const OFF_BOARD: Allowed = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Condition {
    Liberties(RangeInclusive<usize>),
    Stones(RangeInclusive<usize>),
    Line(RangeInclusive<usize>),
    /// Not in one chain with the stone at this offset.
    ApartFrom(Offset),
}

/// Offsets are from the move.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Shape {
    name: String,
    value: u8,
    cells: Vec<(Offset, Allowed)>,
    conditions: Vec<(Offset, Condition)>,
    /// The stone may be lost at once.
    sacrifice: bool,
}

/// A move that makes a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeMatch<'a> {
    /// Where to play.
    pub point: Point,
    /// What players call it.
    pub name: &'a str,
    /// On HARUKA's scale: 0 is hopeless, 64 bad and 128 normal.
    pub value: u8,
}

/// A set of shapes. Each matches in all eight orientations, for either colour.
///
/// ```
/// use go_board::{Board, Color};
/// use go_patterns::Shapes;
///
/// let shapes: Shapes = "shape atari to the edge
///                       value 150
///                       ? * ?
///                       X A X
///                       ? . ?
///                       - - -
///                       A: enemy, 2 liberties".parse()?;
/// let board: Board = ". . . .
///                     . . . .
///                     O X O .
///                     . . . .".parse()?;
/// assert_eq!(shapes.matches(&board, Color::White)[0].point, "B3".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | In a diagram | |
/// | --- | --- |
/// | `*` | The move |
/// | `X`, `O`, `.` | The mover's stone, an enemy stone, an empty point |
/// | `x`, `o` | That stone or an empty point |
/// | `-`, `\|`, `+` | Off the board |
/// | `?` | Anything |
/// | Another capital | A stone described below the diagram |
///
/// A description is the capital or `*`, a colon, and conditions with commas
/// between them: `own`, `enemy`, `2 liberties`, `3+ stones`, `line 3-4`,
/// `apart from B`. Those of `*` hold after the move. A shape matches only if its
/// stone escapes a ladder, unless `*` is described as a `sacrifice`.
///
/// `#` starts a comment. Without it, a line has at most 1,000 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shapes(Vec<Shape>);

impl Shapes {
    /// The shapes that are built in.
    pub fn builtin() -> &'static Shapes {
        static BUILTIN: LazyLock<Shapes> = LazyLock::new(|| {
            include_str!("builtin.txt")
                .parse()
                .expect("the built-in shapes are sound")
        });
        &BUILTIN
    }

    /// Reads a file of up to 1 MiB, in UTF-8 or marked UTF-16.
    pub fn read(path: impl AsRef<Path>) -> Result<Shapes, ShapeError> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(&path)
                .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
                .map_err(|cause| ShapeError::new(0, cause))?;
            if bytes.len() > MOST_BYTES {
                return Err(ShapeError::new(0, "the file is larger than 1 MiB"));
            }
            encoding_rs::UTF_8.decode(&bytes).0.parse()
        };
        read().map_err(|error: ShapeError| error.in_file(path.as_ref()))
    }

    /// Adds another set, whose shapes replace any here that have the same name.
    pub fn merge(&mut self, other: Shapes) {
        let names: HashSet<&str> = other.names().collect();
        self.0.retain(|old| !names.contains(old.name.as_str()));
        self.0.extend(other.0);
    }

    /// The name of each diagram. Several may share one.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|shape| shape.name.as_str())
    }

    /// Every legal move that makes a shape, once for each diagram that fits, the
    /// highest values first.
    pub fn matches(&self, board: &Board, color: Color) -> Vec<ShapeMatch<'_>> {
        let mut matcher = Matcher::new(board, color);
        let mut shapes: Vec<_> = self.0.iter().collect();
        shapes.sort_by_key(|shape| Reverse(shape.value));
        let mut matches = Vec::new();
        for shape in shapes {
            let (name, value) = (shape.name.as_str(), shape.value);
            let points = matcher.points(shape).iter();
            matches.extend(points.map(|point| ShapeMatch { point, name, value }));
        }
        matches
    }
}

impl FromStr for Shapes {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shapes, ShapeError> {
        parse::shapes(text).map(Shapes)
    }
}
