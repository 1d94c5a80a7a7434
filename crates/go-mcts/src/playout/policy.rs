//! The interface to whatever plays games out.

use go_board::{Board, Color, Move, Point, PointMap};
use go_eval::Position;

use super::Dice;

/// Playouts last about a move a point, so this cuts off only cycles.
pub(super) const MOVES_PER_POINT: usize = 3;

/// How the moves of a playout are drawn, for [`Playouts`](crate::Playouts).
pub trait PlayoutPolicy: Send + Sync {
    /// Policies with one name must play alike, since they share a cache.
    fn name(&self) -> String;

    /// The next move, after the opponent's stone on `last`. An illegal one counts as a pass.
    /// A policy that fills its own eyes learns nothing from its games.
    fn choose(&self, board: &Board, color: Color, last: Option<Point>, dice: &mut Dice) -> Move;

    /// Plays until two passes, and gives each point's owner by [`Color::sign`], or 0.
    /// A policy with a faster board of its own replaces this.
    fn play_out(&self, position: &Position, dice: &mut Dice) -> PointMap<i8> {
        let (mut board, mut color) = (position.board().snapshot(), position.to_move());
        let mut last = position.recent().first().and_then(|mv| mv.point());
        let mut passes = 0;
        while passes < 2 && board.depth() < MOVES_PER_POINT * board.size().area() {
            last = self.choose(&board, color, last, dice).point();
            last = last.filter(|&point| board.play(color, point).is_ok());
            passes = if last.is_some() { 0 } else { passes + 1 };
            if last.is_none() {
                board.pass();
            }
            color = !color;
        }
        let mut owners = PointMap::filled(0);
        for color in Color::BOTH {
            let stones = board.stones(color);
            for point in stones.flood(stones | board.empty_points()) {
                owners[point] += color.sign() as i8;
            }
        }
        owners
    }
}
