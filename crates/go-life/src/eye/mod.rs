//! Eyes, judged without a search of the whole group.

mod shape;

use go_board::{Board, Color, Point, PointSet};
use go_tactics::{Ladders, Planner};

pub use shape::{EyeSpace, Shape};

/// What one point is worth as an eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Eye {
    /// An eye, whoever moves first.
    Real,
    /// An eye if its owner moves first, by playing here.
    Half(Point),
    /// An eye only after this many moves in a row, which is at least two.
    After(u8),
    /// Surrounded, but the opponent holds the diagonals.
    False,
    /// Neither an eye nor likely to become one.
    Absent,
}

/// Who holds a diagonal of an eye.
enum Corner {
    Owner,
    Opponent,
    /// Whoever plays first; the owner's move is given.
    Contested(Point),
}

impl Eye {
    /// An eye that needs more moves than this is called absent.
    const MOST_MOVES: usize = 6;

    /// Judges `point` as an eye for `color`.
    ///
    /// Stones on the diagonals count only if a ladder does not catch them. It
    /// does not see that false eyes are real for a group that forms a ring.
    pub fn at(board: &Board, color: Color, point: Point) -> Eye {
        if !board.size().contains(point) || board.stone(point) == Some(color) {
            return Eye::Absent;
        }
        let walled = board
            .neighbours(point)
            .all(|next| board.stone(next) == Some(color));
        if !walled || !board.is_empty(point) {
            let plan = Planner::default().make_eye(board, color, point);
            return match plan.as_ref().ok().and_then(|plan| plan.moves()) {
                Some(&[only]) => Eye::Half(only),
                Some(moves) if moves.len() <= Eye::MOST_MOVES => Eye::After(moves.len() as u8),
                _ => Eye::Absent,
            };
        }
        let (mut lost, mut contested) = (0, PointSet::EMPTY);
        for diagonal in board.diagonals(point) {
            match corner(board, color, diagonal) {
                Corner::Owner => {}
                Corner::Opponent => lost += 1,
                Corner::Contested(answer) => _ = contested.insert(answer),
            }
        }
        // The players share the contested corners, the first getting any odd one.
        let (spare, open) = (usize::from(board.size().line(point) > 1), contested.len());
        match contested.first() {
            _ if lost > spare => Eye::False,
            Some(_) if lost + open / 2 > spare => Eye::After((lost + open - spare) as u8),
            Some(answer) if lost + open.div_ceil(2) > spare => Eye::Half(answer),
            _ => Eye::Real,
        }
    }
}

fn corner(board: &Board, color: Color, point: Point) -> Corner {
    let mut ladders = Ladders::new(board);
    match board.stone(point) {
        Some(stone) if stone == color => Corner::Owner,
        Some(_) => match ladders.attack(point) {
            None => Corner::Opponent,
            Some(_) if board.liberty_count(point) == 1 && ladders.escape(point).is_none() => {
                Corner::Owner
            }
            Some(capture) => Corner::Contested(capture),
        },
        None if !board.is_legal(!color, point) || ladders.is_caught_after(!color, point) => {
            Corner::Owner
        }
        None => Corner::Contested(point),
    }
}
