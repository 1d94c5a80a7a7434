//! A network's outputs, as they come and in their units.

use go_board::{Color, Counting, KoRule, Move, PointMap};
use go_eval::{Evaluation, Forecast, Position};

use crate::Inputs;
use crate::reader::{Reader, Result};

/// The last layers' numbers, for the side to move. [`Inputs::index`] gives the order of points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Logits {
    /// The plain and the optimistic policy at each point, and last for the pass.
    pub policy: Vec<[f32; 2]>,
    /// A win, a loss, and a game with no result.
    pub result: [f32; 3],
    /// The score's mean and deviation, the lead, the time left, and the two short-term errors.
    pub score: [f32; 6],
    /// Each point's owner.
    pub ownership: Vec<f32>,
}

/// Everything that a network says of a position. Figures are for the side to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Raw {
    /// The chance of a win.
    pub win: f32,
    /// The chance of a loss.
    pub loss: f32,
    /// The chance that a long cycle voids the game.
    pub no_result: f32,
    /// The points that would make the game even.
    pub lead: f32,
    /// The mean final score.
    pub score: f32,
    /// The mean of its square.
    pub score_square: f32,
    /// How long the game is likely to stay open, in no particular unit.
    pub variance_time: f32,
    /// How far win less loss, and the score, may soon move. Model version 8 does not say.
    pub errors: Option<(f32, f32)>,
    /// Each legal stone's probability.
    pub policy: PointMap<Option<f32>>,
    /// The probability of a pass.
    pub pass: f32,
    /// From 1 for a point of the side to move to -1 for the opponent's.
    pub ownership: PointMap<f32>,
}

/// What turns logits into points and probabilities.
pub(crate) struct Units {
    version: usize,
    /// One for each of [`Logits::score`].
    multipliers: [f32; 6],
}

fn softplus(value: f32) -> f32 {
    if value > 20.0 {
        value
    } else {
        libm::log1pf(libm::expf(value))
    }
}

/// The floor keeps slow subnormal numbers out of sums.
fn odds(logit: f32, best: f32) -> f32 {
    libm::expf((logit - best).max(-30.0))
}

impl Units {
    pub(crate) fn read(reader: &mut Reader) -> Result<Units> {
        let mut multipliers = [20.0, 20.0, 20.0, 40.0, 0.25, 30.0];
        if reader.version >= 13 {
            reader.positive()?;
            for multiplier in &mut multipliers {
                *multiplier = reader.positive()?;
            }
        }
        Ok(Units {
            version: reader.version,
            multipliers,
        })
    }

    fn errors(&self, logits: &Logits) -> Option<(f32, f32)> {
        let error = |i: usize| match self.version {
            9 => softplus(logits.score[i]) * if i == 5 { 10.0 } else { 1.0 },
            10..14 => (softplus(logits.score[i]) * self.multipliers[i]).sqrt(),
            _ => softplus(logits.score[i] / 2.0) * self.multipliers[i].sqrt(),
        };
        (self.version >= 9).then(|| (error(4), error(5)))
    }

    pub(crate) fn raw(
        &self,
        position: &Position,
        inputs: &Inputs,
        logits: &Logits,
        optimism: f32,
    ) -> Raw {
        let rules = position.rules();
        let may_cycle = rules.ko == KoRule::Simple || rules.counting == Counting::Territory;
        let [win, loss, void] = logits.result;
        let best = win.max(loss).max(if may_cycle { void } else { win });
        let result = [
            odds(win, best),
            odds(loss, best),
            if may_cycle { odds(void, best) } else { 0.0 },
        ];
        let [win, loss, no_result] = result.map(|it| it / result.iter().sum::<f32>());

        let blend = |[plain, optimistic]: [f32; 2]| plain + (optimistic - plain) * optimism;
        let logit = |point| blend(logits.policy[inputs.index(point)]);
        let pass = blend(logits.policy[inputs.size().area()]);
        let best = position.legal().iter().map(logit).fold(pass, f32::max);
        let (mut policy, mut total) = (PointMap::filled(None), odds(pass, best));
        for point in position.legal() {
            total += *policy[point].insert(odds(logit(point), best));
        }
        let mut ownership = PointMap::filled(0.0);
        for point in inputs.size().points() {
            policy[point] = policy[point].map(|odds| odds / total);
            // The hyperbolic tangent, in half the time.
            ownership[point] =
                1.0 - 2.0 / (1.0 + libm::expf(2.0 * logits.ownership[inputs.index(point)]));
        }

        let [score, lead] = [0, 2].map(|i| logits.score[i] * self.multipliers[i]);
        let [deviation, time] = [1, 3].map(|i| softplus(logits.score[i]) * self.multipliers[i]);
        Raw {
            win,
            loss,
            no_result,
            lead: lead * (1.0 - no_result),
            score: score * (1.0 - no_result),
            score_square: (score * score + deviation * deviation) * (1.0 - no_result),
            variance_time: time,
            errors: self.errors(logits),
            policy,
            pass: odds(pass, best) / total,
            ownership,
        }
    }
}

impl Raw {
    /// `unseen` is the komi that the network was not shown.
    pub(crate) fn evaluation(&self, position: &Position, unseen: f32) -> Evaluation {
        let deviation = (self.score_square - self.score * self.score)
            .max(0.0)
            .sqrt();
        let mut forecast = Forecast::new(
            position,
            self.win + self.no_result / 2.0,
            self.lead + unseen,
        )
        .with_score(self.score + unseen, deviation);
        if let Some((result, score)) = self.errors {
            forecast = forecast.with_errors(result / 2.0, score);
        }
        let black = if position.to_move() == Color::Black {
            1.0
        } else {
            -1.0
        };
        let probability = |mv: Move| mv.point().map_or(Some(self.pass), |at| self.policy[at]);
        Evaluation::new(position, forecast, |mv| probability(mv).unwrap_or(0.0))
            .with_ownership(position, |point| black * self.ownership[point])
    }
}
