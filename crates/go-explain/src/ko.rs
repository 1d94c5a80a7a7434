//! What a move has to do with a ko.

use go_board::{Board, Color, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KoMove {
    Takes,
    Fills,
}

impl KoMove {
    pub(crate) fn of(board: &Board, color: Color, point: Point) -> Option<KoMove> {
        let takes = |color: Color| {
            let mut board = board.snapshot();
            // The ban on retaking at once does not make it less of a ko.
            board.pass();
            board.play(color, point).is_ok() && board.ko(!color).is_some()
        };
        (takes(color).then_some(KoMove::Takes)).or(takes(!color).then_some(KoMove::Fills))
    }

    pub(crate) fn deed(self) -> &'static str {
        match self {
            KoMove::Takes => "takes the ko",
            KoMove::Fills => "ends the ko",
        }
    }
}
