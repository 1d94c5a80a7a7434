//! Points, moves and their GTP names.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use crate::Size;

/// Rows share one border column, so all eight neighbours of a point have a slot.
pub(crate) const STRIDE: usize = Size::MAX.lines() + 1;

const LETTERS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection. Column 0 is on the left and row 0 at the bottom, so that a
/// point has the same GTP name on every board. Points order by row, then column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u16);

impl Point {
    /// One more than any [`index`](Point::index). It may grow with [`Size::MAX`].
    pub const SLOTS: usize = 448;

    /// The point at this column and row, if the largest board has it.
    #[inline]
    pub const fn new(column: usize, row: usize) -> Option<Point> {
        if column < Size::MAX.lines() && row < Size::MAX.lines() {
            Some(Point(((row + 1) * STRIDE + column + 1) as u16))
        } else {
            None
        }
    }

    /// Counted from 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % STRIDE - 1
    }

    /// Counted from 0 at the bottom.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / STRIDE - 1
    }

    /// A slot for tables, below [`Point::SLOTS`]. Do not store it: it may change
    /// between versions.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The point with this [`index`](Point::index), if there is one.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Point> {
        Point::new(
            (index % STRIDE).wrapping_sub(1),
            (index / STRIDE).wrapping_sub(1),
        )
    }

    /// Steps along the lines to the other point.
    #[inline]
    pub const fn distance(self, other: Point) -> usize {
        self.column().abs_diff(other.column()) + self.row().abs_diff(other.row())
    }

    /// The letter of this point's column; there is no I.
    pub const fn letter(self) -> char {
        LETTERS[self.column()] as char
    }

    /// The four slots beside this one, which may be border.
    #[inline]
    pub(crate) const fn beside(self) -> [Point; 4] {
        const UP: u16 = STRIDE as u16;
        [
            Point(self.0 - UP),
            Point(self.0 - 1),
            Point(self.0 + 1),
            Point(self.0 + UP),
        ]
    }

    /// The four slots diagonal to this one, which may be border.
    #[inline]
    pub(crate) const fn corners(self) -> [Point; 4] {
        let [below, _, _, above] = self.beside();
        [
            Point(below.0 - 1),
            Point(below.0 + 1),
            Point(above.0 - 1),
            Point(above.0 + 1),
        ]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.letter(), self.row() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a point: use a letter other than I and a row number, such as D4")]
pub struct ParsePointError(String);

impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Point, ParsePointError> {
        let read = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            let column = LETTERS
                .iter()
                .position(|l| l.eq_ignore_ascii_case(letter))?;
            digits.iter().all(u8::is_ascii_digit).then_some(())?;
            Point::new(column, text[1..].parse::<usize>().ok()?.checked_sub(1)?)
        };
        read().ok_or_else(|| ParsePointError(text.to_owned()))
    }
}

/// A stone or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// A stone on this point.
    Play(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    #[inline]
    fn from(point: Point) -> Move {
        Move::Play(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(point) => point.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Move, ParsePointError> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Move::Pass)
        } else {
            text.parse().map(Move::Play)
        }
    }
}

/// One value for each point, indexed by [`Point`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointMap<T>([T; Point::SLOTS]);

impl<T: Copy> PointMap<T> {
    /// The same value everywhere.
    pub const fn filled(value: T) -> PointMap<T> {
        PointMap([value; Point::SLOTS])
    }
}

impl<T: Default> Default for PointMap<T> {
    fn default() -> PointMap<T> {
        PointMap(std::array::from_fn(|_| T::default()))
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}
