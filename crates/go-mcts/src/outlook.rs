//! What is thought of a position before any search.

use go_board::{Board, Color, Move, Point, PointSet};
use go_net::{Evaluation, Forecast};
use go_patterns::MoveModel;

use crate::playout::{self, PASS, Slot};
use crate::tuning::Tuning;

/// Below the root, a node keeps only its likeliest moves.
const MOST_MOVES: usize = 20;
/// A pass is considered once so few points are open, since all may be self-atari.
const PASS_WITH_MOVES: usize = 12;
const PASS_PRIOR: f32 = 0.02;

#[derive(Clone, Debug)]
pub(crate) struct Outlook {
    /// With their priors, best first.
    pub(crate) moves: Vec<(Slot, f32)>,
    /// `None` without the network.
    pub(crate) forecast: Option<Forecast>,
}

/// A position with the moves that led to it.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) color: Color,
    pub(crate) history: Vec<Move>,
}

impl Position {
    pub(crate) fn evaluate(&self, tuning: &Tuning) -> Option<Evaluation> {
        tuning
            .network
            .then(|| go_net::evaluate(&self.board, self.color, &self.history))
    }

    pub(crate) fn leaf_outlook(&self, tuning: &Tuning) -> Outlook {
        let is_open = |&point: &Point| !self.board.is_eye(self.color, point);
        let open: PointSet = self.board.empty_points().iter().filter(is_open).collect();
        let mut outlook = self.outlook(self.evaluate(tuning).as_ref(), open, MOST_MOVES, tuning);
        if outlook.moves.len() <= PASS_WITH_MOVES {
            outlook.add_pass();
        }
        outlook
    }

    /// For at most so many moves, on these points.
    pub(crate) fn outlook(
        &self,
        evaluation: Option<&Evaluation>,
        points: PointSet,
        most: usize,
        tuning: &Tuning,
    ) -> Outlook {
        let flattened = |(point, probability)| {
            (
                playout::slot(point),
                libm::powf(probability, tuning.prior_power),
            )
        };
        let mut moves: Vec<(Slot, f32)> = match evaluation {
            Some(evaluation) => {
                let wanted = evaluation.moves().iter().filter(|it| points.contains(it.0));
                wanted.copied().take(most).map(flattened).collect()
            }
            None => {
                let ranking =
                    MoveModel::builtin().rank_among(&self.board, self.color, &self.history, points);
                ranking
                    .moves()
                    .iter()
                    .take(most)
                    .map(|it| flattened((it.point(), it.probability())))
                    .collect()
            }
        };
        let total = moves
            .iter()
            .map(|it| it.1)
            .sum::<f32>()
            .max(f32::MIN_POSITIVE);
        moves.iter_mut().for_each(|(_, prior)| *prior /= total);
        Outlook {
            moves,
            forecast: evaluation.map(Evaluation::forecast),
        }
    }
}

impl Outlook {
    pub(crate) fn add_pass(&mut self) {
        let place = self
            .moves
            .partition_point(|&(_, prior)| prior >= PASS_PRIOR);
        self.moves.insert(place, (PASS, PASS_PRIOR));
    }
}
