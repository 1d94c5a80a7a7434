//! The opening, the middle game and the endgame.

use std::fmt;

use go_board::{Board, Point};

use crate::Opinion;

/// The share of the board that is filled when the opening ends, and the least and most when the
/// endgame begins.
const OPENING_ENDS: f64 = 0.13;
const ENDGAME_BEGINS: [f64; 2] = [0.3, 0.55];
/// In the endgame no more than this share of the board is in doubt.
const DOUBTFUL: f64 = 0.25;

/// A phase of a game. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The first stones.
    Opening,
    /// While groups and large areas are undecided.
    MiddleGame,
    /// Once only the borders are.
    Endgame,
}

impl Stage {
    /// In order.
    pub const ALL: [Stage; 3] = [Stage::Opening, Stage::MiddleGame, Stage::Endgame];

    /// By the stones on the board, and how much of it the judge has in doubt.
    pub fn of(board: &Board, opinion: &Opinion) -> Stage {
        let (size, stones) = (board.size(), board.occupied());
        let share = |points: usize| points as f64 / size.area() as f64;
        let is_doubtful = |&it: &Point| opinion.owner(it).is_none_or(|owner| owner.abs() < 0.5);
        let is_settled = stones.iter().filter(is_doubtful).count() <= size.lines() / 3
            && share(size.points().iter().filter(is_doubtful).count()) <= DOUBTFUL;
        match share(stones.len()) {
            ..OPENING_ENDS => Stage::Opening,
            filled if filled >= ENDGAME_BEGINS[usize::from(!is_settled)] => Stage::Endgame,
            _ => Stage::MiddleGame,
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Stage::Opening => "opening",
            Stage::MiddleGame => "middle game",
            Stage::Endgame => "endgame",
        })
    }
}
