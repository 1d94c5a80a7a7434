//! The built-in network with a second opinion on the moves.

use std::sync::Arc;

use go_board::{Move, PointMap, Size};
use go_eval::{Evaluation, Evaluator, ModelId, Position};
use go_net::Network;
use go_patterns::MoveModel;

use crate::tuning::Tuning;

/// Only the network's likeliest moves are put to the patterns, which saves most of their cost.
const MOVES_ASKED: usize = 32;
/// Added to the patterns' probabilities: they know no tactics, so they veto nothing.
const DOUBT: f32 = 0.002;
const PATTERN_MICROSECONDS: u64 = 25;

/// The patterns have learned shape from many more professional moves than the network has seen,
/// and the two err in different places. So their product ranks moves better than either.
pub(crate) struct Advised {
    network: Arc<Network>,
    powers: [f32; 2],
    id: ModelId,
}

impl Advised {
    pub(crate) fn new(tuning: &Tuning) -> Advised {
        let network = Network::builtin();
        let powers = [tuning.network_power, tuning.pattern_power].map(|it| it as f32);
        let id = ModelId::of(format!("{} with patterns {powers:?}", network.id()).as_bytes());
        Advised {
            network,
            powers,
            id,
        }
    }
}

impl Evaluator for Advised {
    fn id(&self) -> ModelId {
        self.id
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        let view = self.network.evaluate(position);
        let mut odds = PointMap::filled(0.0);
        view.moves()
            .iter()
            .for_each(|&(point, prior)| odds[point] = prior);
        let asked = view
            .moves()
            .iter()
            .take(MOVES_ASKED)
            .map(|it| it.0)
            .collect();
        let history: Vec<Move> = position.recent().iter().rev().copied().collect();
        let ranking =
            MoveModel::builtin().rank_among(position.board(), position.to_move(), &history, asked);
        // These moves share out anew what they had between them.
        let (mut before, mut after) = (0.0, f32::MIN_POSITIVE);
        for ranked in ranking.moves() {
            let own = &mut odds[ranked.point()];
            before += *own;
            *own = libm::powf(*own, self.powers[0])
                * libm::powf(ranked.probability() + DOUBT, self.powers[1]);
            after += *own;
        }
        ranking
            .moves()
            .iter()
            .for_each(|it| odds[it.point()] *= before / after);
        Evaluation::new(position, view.forecast(), |mv| {
            mv.point().map_or(view.pass(), |point| odds[point])
        })
        .with_ownership(position, |point| view.ownership(point))
    }

    fn cost(&self, size: Size) -> u64 {
        self.network.cost(size) + PATTERN_MICROSECONDS
    }
}
