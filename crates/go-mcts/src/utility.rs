//! What a playout is worth.
//!
//! Wins alone say nothing once a game is decided, or in a large handicap game. So
//! part of the worth is how the score compares with the position's usual one, and
//! that part grows as the result gets surer. This keeps a lead and keeps fighting.

use go_board::{Color, Counting, Game, Margin};
use go_playout::area_handicap;

use crate::tuning::Tuning;

/// Even a finished position must tell one point from none.
const LEAST_SPREAD: f32 = 2.0;

/// One playout's result, for Black.
#[derive(Clone, Copy)]
pub(crate) struct Worth {
    /// From 0 to 1.
    pub(crate) win: f32,
    /// What the search maximises, from 0 to 1.
    pub(crate) value: f32,
    /// In points, after komi.
    pub(crate) lead: f32,
}

pub(crate) struct Utility {
    /// What comes off Black's lead in area.
    komi: f32,
    /// Under territory counting the mover may or may not pay for the last neutral point.
    last_point: f32,
    usual_lead: f32,
    spread: f32,
    score_share: f32,
}

impl Utility {
    /// `sample` is Black's lead in area in some playouts from the position.
    pub(crate) fn new(game: &Game, mover: Color, sample: &[i32], tuning: &Tuning) -> Utility {
        let mut utility = Utility {
            komi: Margin::new(-area_handicap(game), game.komi()).lead(Color::White) as f32,
            last_point: if game.rules().counting == Counting::Territory {
                mover.sign() as f32
            } else {
                0.0
            },
            usual_lead: 0.0,
            spread: LEAST_SPREAD,
            score_share: 0.0,
        };
        let mean = |of: &dyn Fn(i32) -> f32| {
            sample.iter().map(|&lead| of(lead)).sum::<f32>() / sample.len().max(1) as f32
        };
        let usual = mean(&|lead| lead as f32);
        let balance = 2.0 * mean(&|lead| utility.worth(lead).win) - 1.0;
        utility.usual_lead = usual;
        utility.spread = mean(&|lead| (lead as f32 - usual).abs()).max(LEAST_SPREAD);
        let decided = balance * balance * balance * balance;
        utility.score_share = (tuning.score_share
            + (tuning.decided_score_share - tuning.score_share) * decided)
            .min(1.0);
        utility
    }

    pub(crate) fn worth(&self, area_lead: i32) -> Worth {
        let lead = area_lead as f32 - self.komi;
        let wins = |lead: f32| 0.5 + 0.5 * f32::from(i8::from(lead > 0.0) - i8::from(lead < 0.0));
        let win = (wins(lead) + wins(lead - self.last_point)) / 2.0;
        let gain = area_lead as f32 - self.usual_lead;
        let score = 0.5 + 0.5 * gain / (gain * gain + self.spread * self.spread).sqrt();
        Worth {
            win,
            value: win + self.score_share * (score - win),
            lead: lead - self.last_point / 2.0,
        }
    }
}
