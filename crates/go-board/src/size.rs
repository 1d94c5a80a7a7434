//! Board sizes and their geometry.

use std::fmt;
use std::str::FromStr;

use crate::{Point, PointSet};

/// The number of lines on each side of a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// A board size that is not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("board size {0} is not supported: boards are square, from {min} to {max} lines", min = Size::MIN, max = Size::MAX)]
pub struct SizeError(String);

static AREAS: [PointSet; Size::MAX.lines() + 1] = {
    let mut areas = [PointSet::EMPTY; Size::MAX.lines() + 1];
    let mut lines = 0;
    while lines < areas.len() {
        areas[lines] = PointSet::square(lines);
        lines += 1;
    }
    areas
};

impl Size {
    /// The smallest board.
    pub const MIN: Size = Size(2);
    /// The largest board. It may grow.
    pub const MAX: Size = Size(19);
    /// 9x9.
    pub const NINE: Size = Size(9);
    /// 13x13.
    pub const THIRTEEN: Size = Size(13);
    /// 19x19.
    pub const NINETEEN: Size = Size(19);

    /// A board with this many lines each way.
    pub fn new(lines: usize) -> Result<Size, SizeError> {
        if (Size::MIN.lines()..=Size::MAX.lines()).contains(&lines) {
            Ok(Size(lines as u8))
        } else {
            Err(SizeError(lines.to_string()))
        }
    }

    /// Lines each way.
    #[inline]
    pub const fn lines(self) -> usize {
        self.0 as usize
    }

    /// The number of points.
    #[inline]
    pub const fn area(self) -> usize {
        self.lines() * self.lines()
    }

    /// Every point of the board.
    #[inline]
    pub fn points(self) -> PointSet {
        AREAS[self.lines()]
    }

    /// Whether the board has this point.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        AREAS[self.lines()].contains(point)
    }

    /// The point at this column and row, if the board has it.
    #[inline]
    pub fn point(self, column: usize, row: usize) -> Option<Point> {
        Point::new(column, row).filter(|_| column < self.lines() && row < self.lines())
    }

    /// The point so many columns to the right and rows up, if the board has it.
    #[inline]
    pub fn offset(self, point: Point, right: isize, up: isize) -> Option<Point> {
        self.point(
            point.column().checked_add_signed(right)?,
            point.row().checked_add_signed(up)?,
        )
    }

    /// The points beside this one: below, left, right, above.
    #[inline]
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> + Clone {
        point
            .beside()
            .into_iter()
            .filter(move |&p| self.contains(p))
    }

    /// The points diagonal to this one.
    #[inline]
    pub fn diagonals(self, point: Point) -> impl Iterator<Item = Point> + Clone {
        point
            .corners()
            .into_iter()
            .filter(move |&p| self.contains(p))
    }

    /// The line as players count it: 1 on the edge, 0 off the board.
    #[inline]
    pub fn line(self, point: Point) -> usize {
        let from_edge = |i: usize| (i + 1).min(self.lines().saturating_sub(i));
        from_edge(point.column()).min(from_edge(point.row()))
    }

    /// The rows from the top down, each from the left, as a diagram shows them.
    pub fn rows(self) -> impl DoubleEndedIterator<Item = impl Iterator<Item = Point> + Clone> {
        let lines = self.lines();
        (0..lines)
            .rev()
            .map(move |row| (0..lines).filter_map(move |column| Point::new(column, row)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `9` or `9x9`.
    fn from_str(text: &str) -> Result<Size, SizeError> {
        let lines = match text.split_once(['x', 'X']) {
            Some((width, height)) if width == height => width,
            _ => text,
        };
        // The text may be a value of any length from a file.
        let start = || format!("{text:.40}");
        lines
            .parse()
            .map_err(|_| SizeError(format!("{:?}", start())))
            .and_then(Size::new)
    }
}
