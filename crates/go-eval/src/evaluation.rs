//! What an evaluator makes of a position.

use go_board::{Move, Point, PointMap};

use crate::forecast::within;
use crate::{Forecast, Position};

/// Move probabilities with the pass, the expected result, and who will own each point.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    moves: Vec<(Point, f32)>,
    pass: f32,
    ownership: PointMap<i16>,
    forecast: Forecast,
}

/// An ownership of 1, as it is stored.
const WHOLE: f32 = 32_000.0;

impl Evaluation {
    /// Asks `odds` about each legal move and the pass, and scales the answers to sum to 1.
    /// Nobody owns any point yet.
    pub fn new(
        position: &Position,
        forecast: Forecast,
        mut odds: impl FnMut(Move) -> f32,
    ) -> Evaluation {
        let mut odds = |mv| {
            if let it @ 1e-15.. = odds(mv) {
                it.min(1e15)
            } else {
                1e-15
            }
        };
        let mut moves = Vec::with_capacity(position.legal().len());
        moves.extend(position.legal().iter().map(|at| (at, odds(Move::Play(at)))));
        let pass: f32 = odds(Move::Pass);
        let total = moves.iter().fold(pass, |total, it| total + it.1);
        moves.iter_mut().for_each(|it| it.1 /= total);
        moves.sort_unstable_by_key(|it| u64::from(!it.1.to_bits()) << 32 | it.0.index() as u64);
        Evaluation {
            moves,
            pass: pass / total,
            ownership: PointMap::filled(0),
            forecast,
        }
    }

    /// Asks `owner` about each point of the board: from 1 for Black to -1 for White.
    #[must_use]
    pub fn with_ownership(
        mut self,
        position: &Position,
        mut owner: impl FnMut(Point) -> f32,
    ) -> Evaluation {
        for point in position.board().size().points() {
            self.ownership[point] = (within(owner(point), -1.0, 1.0) * WHOLE) as i16;
        }
        self
    }

    /// Each legal stone with its probability, the likeliest first.
    pub fn moves(&self) -> &[(Point, f32)] {
        &self.moves
    }

    /// The probability of a pass.
    pub fn pass(&self) -> f32 {
        self.pass
    }

    /// Who will own a point: from 1 for Black to -1 for White.
    pub fn ownership(&self, point: Point) -> f32 {
        f32::from(self.ownership[point]) / WHOLE
    }

    /// The expected result.
    pub fn forecast(&self) -> Forecast {
        self.forecast
    }

    /// The memory that it takes, counted alike on every machine.
    pub fn bytes(&self) -> usize {
        1024 + 8 * self.moves.len()
    }
}
