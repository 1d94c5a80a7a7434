//! Questions about chains.

use super::{Board, Content, NOWHERE};
use crate::{Color, Point, PointSet};

/// Stones of one colour joined along the lines, also called a string.
#[derive(Clone, Copy, Debug)]
pub struct Chain<'a> {
    board: &'a Board,
    anchor: Point,
    color: Color,
}

impl<'a> Chain<'a> {
    /// Whose stones these are.
    #[inline]
    pub fn color(self) -> Color {
        self.color
    }

    /// The stone that stands for the chain until a move joins it to another.
    /// Which stone that is depends on the order of the moves.
    #[inline]
    pub fn anchor(self) -> Point {
        self.anchor
    }

    /// The number of stones.
    #[inline]
    pub fn stone_count(self) -> usize {
        usize::from(self.board.cell(self.anchor).stones)
    }

    /// The exact number of liberties, in constant time.
    #[inline]
    pub fn liberty_count(self) -> usize {
        usize::from(self.board.cell(self.anchor).liberties)
    }

    /// The stones one by one, in an order that depends on the order of the moves.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Point> + Clone + use<'a> {
        std::iter::successors(Some(self.anchor), move |&stone| {
            Some(self.board.cell(stone).next).filter(|&next| next != self.anchor)
        })
    }

    /// The stones.
    #[inline]
    pub fn stones(self) -> PointSet {
        self.iter().collect()
    }

    /// The empty points beside the chain.
    #[inline]
    pub fn liberties(self) -> PointSet {
        let mut found = PointSet::EMPTY;
        let mut missing = self.liberty_count();
        for stone in self.iter() {
            for point in stone.beside() {
                if self.board.is_empty(point) && found.insert(point) {
                    missing -= 1;
                }
            }
            if missing == 0 {
                break;
            }
        }
        found
    }

    /// The one liberty of a chain in atari.
    #[inline]
    pub fn last_liberty(self) -> Option<Point> {
        if self.liberty_count() != 1 {
            return None;
        }
        self.iter()
            .find_map(|stone| stone.beside().into_iter().find(|&p| self.board.is_empty(p)))
    }

    /// The anchors of the enemy chains that touch this one.
    #[inline]
    pub fn enemies(self) -> PointSet {
        let cells = self
            .iter()
            .flat_map(Point::beside)
            .map(|point| self.board.cell(point));
        cells
            .filter(|cell| cell.content == Content::Stone(!self.color))
            .map(|cell| cell.anchor)
            .collect()
    }
}

impl Board {
    /// The chain on this point.
    #[inline]
    pub fn chain(&self, point: Point) -> Option<Chain<'_>> {
        Some(Chain {
            board: self,
            anchor: self.cell(point).anchor,
            color: self.stone(point)?,
        })
    }

    /// Every chain, once.
    pub fn chains(&self) -> impl Iterator<Item = Chain<'_>> {
        self.occupied()
            .iter()
            .filter(|&point| self.cell(point).anchor == point)
            .filter_map(|point| self.chain(point))
    }

    /// The chains beside a point, each once.
    #[inline]
    pub fn chains_beside(&self, point: Point) -> impl Iterator<Item = Chain<'_>> + Clone {
        self.anchors_beside(point)
            .into_iter()
            .filter_map(|anchor| self.chain(anchor))
    }

    /// The liberties of the chain on this point; 0 without a stone.
    #[inline]
    pub fn liberty_count(&self, point: Point) -> usize {
        usize::from(self.cell(self.cell(point).anchor).liberties)
    }

    /// Whether both points hold stones of one chain.
    #[inline]
    pub fn same_chain(&self, a: Point, b: Point) -> bool {
        let anchor = self.cell(a).anchor;
        anchor != NOWHERE && anchor == self.cell(b).anchor
    }

    /// Every stone of the chains that hold any of these points.
    pub fn whole_chains(&self, points: PointSet) -> PointSet {
        let of = |color| (points & self.stones(color)).flood(self.stones(color));
        of(Color::Black) | of(Color::White)
    }

    /// The liberties that a stone played here would have, captures included.
    /// It ignores the ko, and is empty for a suicide or an occupied point.
    pub fn liberties_after(&self, color: Color, point: Point) -> PointSet {
        if !self.is_empty(point) {
            return PointSet::EMPTY;
        }
        let (mut joined, mut open) = (PointSet::from(point), self.empty_points());
        for chain in self.chains_beside(point) {
            if chain.color() == color {
                joined.extend(chain.iter());
            } else if chain.liberty_count() == 1 {
                open.extend(chain.iter());
            }
        }
        (joined.adjacent() & open) - joined
    }

    /// The distinct anchors beside a point, padded with `NOWHERE`.
    #[inline]
    pub(super) fn anchors_beside(&self, point: Point) -> [Point; 4] {
        let [a, b, c, d] = point.beside().map(|p| self.cell(p).anchor);
        let unless = |seen: bool, anchor: Point| if seen { NOWHERE } else { anchor };
        [
            a,
            unless(b == a, b),
            unless((c == a) | (c == b), c),
            unless((d == a) | (d == b) | (d == c), d),
        ]
    }
}
