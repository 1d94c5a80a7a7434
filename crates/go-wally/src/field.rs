//! Where it is worth playing at all.

use go_board::{Board, Color, Game, PointSet};
use go_engine::Request;

pub(crate) struct Field<'a> {
    pub(crate) game: &'a Game,
    pub(crate) board: &'a Board,
    pub(crate) color: Color,
    /// Legal under any rules, no own eye, and not in an area that is settled for good.
    pub(crate) open: PointSet,
    /// Empty regions that only own stones surround.
    pub(crate) own_territory: PointSet,
    /// Empty regions that only enemy stones surround.
    pub(crate) enemy_territory: PointSet,
}

impl<'a> Field<'a> {
    pub(crate) fn new(request: &Request<'a>) -> Field<'a> {
        let (game, color) = (request.game(), request.color());
        let (board, empty) = (game.board(), game.board().empty_points());
        let reached = |color| (board.stones(color).adjacent() & empty).flood(empty);
        let (ours, theirs) = (reached(color), reached(!color));
        let mut settled = game.pass_alive(!color).area();
        if !request.cleanup() {
            settled |= game.pass_alive(color).area();
        }
        let unsettled = (game.playable(color) - settled).iter();
        Field {
            game,
            board,
            color,
            open: unsettled.filter(|&it| !board.is_eye(color, it)).collect(),
            own_territory: ours - theirs,
            enemy_territory: theirs - ours,
        }
    }
}
