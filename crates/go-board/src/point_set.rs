//! Sets of points as bit boards.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use crate::point::STRIDE;
use crate::{Point, Size};

const WORDS: usize = Point::SLOTS / 64;
const ALL: PointSet = PointSet::square(Size::MAX.lines());

/// A set of points, with `|`, `&`, `^` and `-`. It iterates in [`Point`]'s order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PointSet([u64; WORDS]);

impl PointSet {
    /// No point.
    pub const EMPTY: PointSet = PointSet([0; WORDS]);

    pub(crate) const fn square(lines: usize) -> PointSet {
        let mut set = PointSet::EMPTY;
        let mut i = 0;
        while i < lines * lines {
            if let Some(point) = Point::new(i % lines, i / lines) {
                set.insert(point);
            }
            i += 1;
        }
        set
    }

    /// Whether the point is in the set.
    #[inline]
    pub const fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 != 0
    }

    /// Adds the point, and says whether it is new.
    #[inline]
    pub const fn insert(&mut self, point: Point) -> bool {
        let new = !self.contains(point);
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
        new
    }

    /// Takes the point out, if it is there.
    #[inline]
    pub const fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether the sets share a point.
    #[inline]
    pub fn intersects(&self, other: PointSet) -> bool {
        !(*self & other).is_empty()
    }

    /// Whether every point is also in `other`.
    #[inline]
    pub fn is_subset(&self, other: PointSet) -> bool {
        (*self - other).is_empty()
    }

    /// The lowest point.
    #[inline]
    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// The points, lowest first.
    #[inline]
    pub fn iter(&self) -> Points {
        Points {
            rest: self.0,
            word: 0,
        }
    }

    /// Every point beside a point of the set. It knows only the largest board,
    /// so intersect it with a set from yours.
    #[inline]
    pub fn adjacent(&self) -> PointSet {
        let words = &self.0;
        PointSet(std::array::from_fn(|i| {
            let below = if i > 0 { words[i - 1] } else { 0 };
            let above = if i + 1 < WORDS { words[i + 1] } else { 0 };
            let spread = |by: usize| {
                words[i] << by | below >> (64 - by) | words[i] >> by | above << (64 - by)
            };
            (spread(1) | spread(STRIDE)) & ALL.0[i]
        }))
    }

    /// The set, and all of `within` that a path through `within` joins to it.
    #[inline]
    pub fn flood(&self, within: PointSet) -> PointSet {
        let mut reached = *self;
        loop {
            let new = (reached.adjacent() & within) - reached;
            if new.is_empty() {
                return reached;
            }
            reached |= new;
        }
    }

    /// The set's connected parts, by their lowest points.
    pub fn components(&self) -> impl Iterator<Item = PointSet> + use<> {
        let mut rest = *self;
        std::iter::from_fn(move || {
            let part = PointSet::from(rest.first()?).flood(rest);
            rest -= part;
            Some(part)
        })
    }
}

macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident |$a:ident, $b:ident| $word:expr) => {
        impl $Op for PointSet {
            type Output = PointSet;

            #[inline]
            fn $op(mut self, other: PointSet) -> PointSet {
                self.$assign(other);
                self
            }
        }

        impl $Assign for PointSet {
            #[inline]
            fn $assign(&mut self, other: PointSet) {
                for i in 0..WORDS {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    self.0[i] = $word;
                }
            }
        }
    };
}

operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
operator!(BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b);
operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.insert(point);
        set
    }
}

impl Extend<Point> for PointSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.extend(points);
        set
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

/// The points' names, with single spaces between them.
impl fmt::Display for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self
                .iter()
                .map(|point| point.to_string())
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The points of a [`PointSet`], lowest first.
#[derive(Clone, Debug)]
pub struct Points {
    rest: [u64; WORDS],
    word: usize,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        loop {
            let bits = self.rest.get_mut(self.word)?;
            if *bits != 0 {
                let index = self.word * 64 + bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(Point(index as u16));
            }
            self.word += 1;
        }
    }
}
