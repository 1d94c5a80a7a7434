//! Tries a diagram on a whole row of the board at a time.

use go_board::{Board, Color, Point, PointSet, Size};
use go_tactics::Ladders;

use super::{Allowed, Condition, EMPTY, ENEMY, OFF_BOARD, OWN, Shape};
use crate::offset::{Offset, turned};

/// The widest diagram: the largest board with its edges.
pub(super) const MOST_LINES: usize = Size::MAX.lines() + 2;
const MARGIN: usize = MOST_LINES - 1;
const ROWS: usize = Size::MAX.lines() + 2 * MARGIN;

pub(super) struct Matcher<'a> {
    board: &'a Board,
    color: Color,
    /// For each [`Allowed`], the points that it allows, a word for each row.
    planes: [[u64; ROWS]; 16],
    ladders: Ladders<'a>,
    read: PointSet,
    caught: PointSet,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(board: &'a Board, color: Color) -> Matcher<'a> {
        let rows_of = |points: PointSet| {
            let mut rows = [0_u64; ROWS];
            for point in points {
                rows[point.row() + MARGIN] |= 1 << (point.column() + MARGIN);
            }
            rows
        };
        let kinds = [
            (EMPTY, rows_of(board.empty_points())),
            (OWN, rows_of(board.stones(color))),
            (ENEMY, rows_of(board.stones(!color))),
            (OFF_BOARD, rows_of(board.size().points()).map(|row| !row)),
        ];
        let plane = |allowed: usize| {
            let kinds = kinds.iter().filter(|it| allowed as Allowed & it.0 != 0);
            kinds.fold([0; ROWS], |sum, it| {
                std::array::from_fn(|row| sum[row] | it.1[row])
            })
        };
        Matcher {
            board,
            color,
            planes: std::array::from_fn(plane),
            ladders: Ladders::new(board),
            read: PointSet::EMPTY,
            caught: PointSet::EMPTY,
        }
    }

    /// The moves that make this shape.
    pub(super) fn points(&mut self, shape: &Shape) -> PointSet {
        let mut found = PointSet::EMPTY;
        for turn in 0..8 {
            for point in self.fits(shape, turn) - found {
                let holds =
                    |(offset, it): &(Offset, Condition)| self.holds(point, turn, *offset, it);
                if shape.conditions.iter().all(holds)
                    && self.board.is_legal(self.color, point)
                    && (shape.sacrifice || !self.is_caught(point))
                {
                    found.insert(point);
                }
            }
        }
        found
    }

    /// Where the diagram's stones fit, conditions aside.
    fn fits(&self, shape: &Shape, turn: usize) -> PointSet {
        let mut rows = [u64::MAX; Size::MAX.lines()];
        for &(offset, allowed) in &shape.cells {
            let (right, up) = turned(offset, turn);
            let plane = &self.planes[usize::from(allowed)][MARGIN.wrapping_add_signed(up)..];
            let shift = MARGIN.wrapping_add_signed(right);
            for (row, cells) in rows.iter_mut().zip(plane) {
                *row &= cells >> shift;
            }
        }
        let mut points = PointSet::EMPTY;
        for (row, mut columns) in rows.into_iter().enumerate() {
            while columns != 0 {
                points.extend(Point::new(columns.trailing_zeros() as usize, row));
                columns &= columns - 1;
            }
        }
        points
    }

    fn holds(&self, mv: Point, turn: usize, offset: Offset, condition: &Condition) -> bool {
        let (board, color) = (self.board, self.color);
        let at = |offset| {
            let (right, up) = turned(offset, turn);
            board.size().offset(mv, right, up).unwrap_or(mv)
        };
        let point = at(offset);
        match (condition, board.chain(point)) {
            (Condition::Line(range), _) => range.contains(&board.size().line(point)),
            (Condition::ApartFrom(other), _) => !board.same_chain(point, at(*other)),
            (Condition::Liberties(range), Some(chain)) => range.contains(&chain.liberty_count()),
            (Condition::Stones(range), Some(chain)) => range.contains(&chain.stone_count()),
            (Condition::Liberties(range), None) => {
                range.contains(&board.liberties_after(color, mv).len())
            }
            (Condition::Stones(range), None) => {
                let friends = board.chains_beside(mv).filter(|it| it.color() == color);
                range.contains(&friends.fold(1, |sum, it| sum + it.stone_count()))
            }
        }
    }

    fn is_caught(&mut self, point: Point) -> bool {
        if self.read.insert(point) && self.ladders.is_caught_after(self.color, point) {
            self.caught.insert(point);
        }
        self.caught.contains(point)
    }
}
