//! Moves that an analysis must leave out.

use go_board::{Color, Move, PointSet, Size};

/// Moves that one colour may not play in the first so many plies of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban {
    color: Color,
    points: PointSet,
    pass: bool,
    depth: usize,
}

impl Ban {
    /// With a depth of 1 it binds only the first move.
    pub fn new(color: Color, moves: impl IntoIterator<Item = Move>, depth: usize) -> Ban {
        let (mut points, mut pass) = (PointSet::EMPTY, false);
        for mv in moves {
            match mv {
                Move::Play(point) => _ = points.insert(point),
                Move::Pass => pass = true,
            }
        }
        Ban {
            color,
            points,
            pass,
            depth,
        }
    }

    /// The ban on all other moves.
    #[must_use]
    pub fn inverted(self, size: Size) -> Ban {
        Ban {
            points: size.points() - self.points,
            pass: !self.pass,
            ..self
        }
    }

    /// The first ply, counted from 0, that it does not bind.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether it forbids this move after so many plies.
    pub fn forbids(&self, color: Color, mv: Move, ply: usize) -> bool {
        color == self.color
            && ply < self.depth
            && mv.point().map_or(self.pass, |it| self.points.contains(it))
    }
}
