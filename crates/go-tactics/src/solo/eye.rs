//! Making one point a true eye with consecutive moves.

use go_board::{Board, Color, Point, PointSet};

use super::{Aim, liberties_of_weak};

pub(super) struct Eye {
    pub(super) point: Point,
}

impl Eye {
    fn sides(&self, board: &Board) -> PointSet {
        board.neighbours(self.point).collect()
    }
}

impl Aim for Eye {
    fn least_moves(&self, board: &Board, color: Color, touched: &mut PointSet) -> Option<usize> {
        let (own, sides) = (board.stones(color), self.sides(board));
        *touched |= sides | board.diagonals(self.point).collect();
        let (enemy, empty) = (board.stones(!color), board.empty_points());
        // Capturing a stone on a side of an empty point would fill the point for good.
        if own.contains(self.point) || (empty.contains(self.point) && sides.intersects(enemy)) {
            return None;
        }
        let intruder = board.whole_chains(enemy & self.point.into());
        let filled = (sides - own) | (intruder.adjacent() & empty);

        // A diagonal is held by a stone, or by being an eye itself.
        let mut costs = [0; 4];
        for (cost, corner) in costs.iter_mut().zip(board.diagonals(self.point)) {
            let held = own | filled;
            if !held.contains(corner) && !board.neighbours(corner).all(|next| held.contains(next)) {
                *cost = board
                    .chain(corner)
                    .map_or(1, |chain| (chain.liberties() - filled).len().max(1));
            }
        }
        costs.sort_unstable();
        let needed = if sides.len() == 4 {
            &costs[..3]
        } else {
            &costs
        };
        let open = needed.iter().filter(|&&cost| cost > 0).count();
        let in_atari = (sides & own)
            .iter()
            .any(|stone| board.liberty_count(stone) == 1);
        Some(
            (filled.len() + needed.iter().copied().fold(open, usize::max))
                .max(usize::from(in_atari)),
        )
    }

    fn points(&self, board: &Board, color: Color) -> PointSet {
        let sides = self.sides(board);
        let square = sides | board.diagonals(self.point).collect() | self.point.into();
        let walls = board.whole_chains(sides & board.stones(color));
        // A wall short of liberties can extend, or capture a neighbour.
        let relief = liberties_of_weak(board, walls, 2)
            | liberties_of_weak(board, (walls | square).adjacent() & board.stones(!color), 2);
        let intruders = liberties_of_weak(board, square & board.stones(!color), Point::SLOTS);
        ((square | sides.adjacent()) & board.empty_points()) | relief | intruders
    }

    fn rank(&self, _: &Board, point: Point) -> i32 {
        point.distance(self.point) as i32
    }
}
