//! The territory that a server marks when the players have agreed.

use go_board::{Board, Color, PointSet};

use crate::{Error, Tree};

impl Tree {
    /// The stones of the final `board` that TB and TW give to the opponent; `None` if the
    /// main line does not end with such marks.
    pub fn agreed_dead(&self, board: &Board) -> Result<Option<PointSet>, Error> {
        let (last, size) = (self.node(self.end()), board.size());
        let (black, white) = (last.points("TB", size)?, last.points("TW", size)?);
        let mut dead = PointSet::EMPTY;
        for chain in board.chains() {
            let theirs = if chain.color() == Color::Black {
                white
            } else {
                black
            };
            // Some programs mark only the empty points.
            if chain.stones().intersects(theirs) || chain.liberties().is_subset(theirs) {
                dead |= chain.stones();
            }
        }
        Ok((!(black | white).is_empty()).then_some(dead))
    }
}
