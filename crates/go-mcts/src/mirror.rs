//! The answer to mirror Go.
//!
//! A player who takes the centre and then copies every move wins by that one stone. A search that
//! expects good moves never sees the loss coming. One that expects copies finds where a copy fails.

use go_board::{Color, Game, Move, PointSet, Symmetry};
use go_engine::Request;

/// Fewer copies than this may be chance.
const LEAST_COPIES: usize = 4;
const HALF_TURN: Symmetry = Symmetry::ALL[3];

/// The points, but for the centre, at which `copier`'s stones differ from a copy of the other's.
fn differences(game: &Game, copier: Color) -> PointSet {
    let (board, twin) = (game.board(), |it| HALF_TURN.apply(game.size(), it));
    let copies: PointSet = board.stones(!copier).iter().map(twin).collect();
    let differences = (board.stones(copier) ^ copies).iter();
    differences.filter(|&it| twin(it) != it).collect()
}

/// The opponent, if it holds the centre, has copied every move, and would win by copying on.
pub(crate) fn copier(request: &Request) -> Option<Color> {
    let (game, opponent) = (request.game(), !request.color());
    let [copies, originals] = [opponent, !opponent].map(|it| game.board().stones(it).len());
    let is_copying =
        originals >= LEAST_COPIES && copies > originals && differences(game, opponent).is_empty();
    let would_win = f64::from(opponent.sign()) * game.komi().points() < 1.0;
    (is_copying && would_win && !request.is_analysis()).then_some(opponent)
}

/// The move that makes the board a mirror again, if it is the copier's turn and there is one.
pub(crate) fn copy(game: &Game, copier: Color) -> Option<Move> {
    let twin = HALF_TURN.apply(game.size(), game.last_move()?.1.point()?);
    let is_due = game.to_move() == copier && differences(game, copier).iter().eq([twin]);
    (is_due && game.check(copier, twin.into()).is_ok()).then_some(twin.into())
}
