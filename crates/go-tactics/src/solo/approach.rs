//! Capturing a string with consecutive moves.

use go_board::{Board, Chain, Color, Point, PointSet};

use super::{Aim, liberties_of_weak};
use crate::capture::has_two_eyes;

/// Strings in the way are worth capturing with at most this many liberties.
const OBSTACLE_LIBERTIES: usize = 4;

pub(super) struct Approach {
    pub(super) prey: Point,
}

impl Aim for Approach {
    fn least_moves(&self, board: &Board, color: Color, touched: &mut PointSet) -> Option<usize> {
        touched.insert(self.prey);
        let Some(prey) = board
            .chain(self.prey)
            .filter(|chain| chain.color() != color)
        else {
            return Some(0);
        };
        let liberties = prey.liberties();
        *touched |= liberties;
        (!has_two_eyes(board, prey, liberties)).then_some(prey.liberty_count())
    }

    /// Works outwards from the liberties: stones played there need liberties of
    /// their own, by extending, joining or capturing, and so do those.
    fn points(&self, board: &Board, color: Color) -> PointSet {
        let mut points = board
            .chain(self.prey)
            .map_or(PointSet::EMPTY, Chain::liberties);
        for _ in 0..2 {
            let near = points.adjacent();
            let needy = |&stone: &Point| {
                board.stone(stone) == Some(color)
                    && (board.chain(stone).map_or(PointSet::EMPTY, Chain::liberties) - points).len()
                        < 2
            };
            let own = board.whole_chains(near.iter().filter(needy).collect());
            let rim = near | own.adjacent();
            points |= (rim & board.empty_points())
                | liberties_of_weak(board, rim & board.stones(!color), OBSTACLE_LIBERTIES);
        }
        points
    }

    fn allows(&self, board: &mut Board, color: Color, point: Point) -> bool {
        let Ok(captured) = board.play(color, point) else {
            return false;
        };
        let fills_last_eye = |own: Chain| {
            board.chain(self.prey).and_then(Chain::last_liberty) == own.last_liberty()
                && own
                    .enemies()
                    .iter()
                    .all(|enemy| board.same_chain(enemy, self.prey))
        };
        let allowed = captured > 0
            || board
                .chain(point)
                .is_some_and(|own| own.liberty_count() > 1 || fills_last_eye(own));
        board.undo();
        allowed
    }

    /// An outside liberty, where a stone keeps liberties whatever else is filled.
    fn inevitable(&self, board: &Board, color: Color) -> Option<Point> {
        let liberties = board.chain(self.prey)?.liberties();
        liberties
            .iter()
            .find(|&point| (board.liberties_after(color, point) - liberties).len() >= 2)
    }

    fn rank(&self, board: &Board, point: Point) -> i32 {
        i32::from(
            !board
                .neighbours(point)
                .any(|next| board.same_chain(next, self.prey)),
        )
    }
}
