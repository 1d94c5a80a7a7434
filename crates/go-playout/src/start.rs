//! The position that playouts begin from.

use go_board::{Board, Color, Point, Size};

/// Random games last about 1.3 moves a point, so this cuts off only cycles.
const MOVES_PER_POINT: usize = 3;

/// A position and the side to move. Playouts from it use simple ko, no suicide and
/// area counting.
#[derive(Clone, Debug)]
pub struct Start {
    board: Board,
    to_move: Color,
}

impl Start {
    /// Playouts from this position, ko included.
    pub fn new(board: &Board, to_move: Color) -> Start {
        Start {
            board: board.snapshot(),
            to_move,
        }
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Who moves first.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The number of moves, passes included, at which a playout is stopped and counted.
    pub fn move_cap(&self) -> usize {
        MOVES_PER_POINT * self.size().area()
    }

    pub(crate) fn size(&self) -> Size {
        self.board.size()
    }

    pub(crate) fn ko(&self) -> Option<Point> {
        self.board.ko(self.to_move)
    }
}
