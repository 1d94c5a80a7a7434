//! Joining two strings with consecutive moves.

use go_board::{Board, Color, Point, PointSet};

use super::{Aim, liberties_of_weak};

pub(super) struct Link {
    pub(super) ends: [Point; 2],
}

impl Link {
    /// The fewest points of `open` that lie between the ends, if that is below
    /// `most`, and all that is reached on the way.
    fn route(
        &self,
        board: &Board,
        color: Color,
        open: PointSet,
        most: usize,
    ) -> (Option<usize>, PointSet) {
        let mut reached = board.whole_chains(self.ends[0].into());
        for moves in 0..most {
            if reached.contains(self.ends[1]) {
                return (Some(moves), reached);
            }
            let new = (reached.adjacent() & open) - reached;
            if new.is_empty() {
                break;
            }
            reached |= new | board.whole_chains((new.adjacent() & board.stones(color)) - reached);
        }
        (None, reached)
    }
}

impl Aim for Link {
    /// The way round the enemy, or else a way through: that must fill every point
    /// on it, and every liberty of some string that it crosses.
    fn least_moves(&self, board: &Board, color: Color, touched: &mut PointSet) -> Option<usize> {
        let (round, seen) = self.route(board, color, board.empty_points(), Point::SLOTS);
        let open = board.size().points() - board.stones(color);
        let (through, crossed) = self.route(board, color, open, round.unwrap_or(Point::SLOTS));
        *touched |= seen | crossed;
        let obstacles = seen.adjacent() & board.stones(!color);
        let capture = obstacles
            .iter()
            .map(|stone| board.liberty_count(stone) + 1)
            .min();
        let through = through
            .zip(capture)
            .map(|(moves, capture)| moves.max(capture));
        round.into_iter().chain(through).min()
    }

    /// Grows either string, or captures what stands against it.
    fn points(&self, board: &Board, color: Color) -> PointSet {
        let rim = board
            .whole_chains(self.ends.into_iter().collect())
            .adjacent();
        (rim & board.empty_points())
            | liberties_of_weak(board, rim & board.stones(!color), Point::SLOTS)
    }

    fn rank(&self, _: &Board, point: Point) -> i32 {
        self.ends.iter().map(|end| end.distance(point) as i32).sum()
    }
}
