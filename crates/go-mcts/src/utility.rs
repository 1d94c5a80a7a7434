//! What a probe is worth: its playout's result, blended with the network's forecast.
//!
//! Wins alone say nothing once a game is decided, or in a large handicap game. So
//! part of the worth is how the score compares with the position's usual one, and
//! that part grows as the result gets surer. This keeps a lead and keeps fighting.

use go_board::{Color, Counting, Game, Margin};
use go_net::{Evaluation, Forecast};
use go_playout::area_handicap;

use crate::tuning::Tuning;

/// Even a finished position must tell one point from none.
const LEAST_SPREAD: f32 = 2.0;
/// With less than this share of the board undecided, playouts take over from the
/// network, as they count exactly.
const UNDECIDED_IN_FULL_PLAY: f32 = 0.3;

/// One result, for Black.
#[derive(Clone, Copy)]
pub(crate) struct Worth {
    /// From 0 to 1.
    pub(crate) win: f32,
    /// What the search maximises, from 0 to 1.
    pub(crate) value: f32,
    /// In points, after komi.
    pub(crate) lead: f32,
}

/// What one judge usually says of the root, in Black's area.
#[derive(Clone, Copy)]
struct Usual {
    lead: f32,
    spread: f32,
}

pub(crate) struct Utility {
    /// What comes off Black's lead in area.
    komi: f32,
    /// Under territory counting the mover may or may not pay for the last neutral point.
    last_point: f32,
    playouts: Usual,
    network: Usual,
    /// How much the network's word counts, from 0 to 1.
    pub(crate) network_share: f32,
    /// How much of the board is anyone's yet, from 0 to 1.
    pub(crate) undecided: f32,
    score_share: f32,
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + share * (to - from)
}

impl Utility {
    /// `sample` is Black's lead in area in some playouts from the position.
    pub(crate) fn new(
        game: &Game,
        mover: Color,
        sample: &[i32],
        evaluation: Option<&Evaluation>,
        tuning: &Tuning,
    ) -> Utility {
        let mean = |of: &dyn Fn(f32) -> f32| {
            sample.iter().map(|&lead| of(lead as f32)).sum::<f32>() / sample.len().max(1) as f32
        };
        let lead = mean(&|lead| lead);
        let playouts = Usual {
            lead,
            spread: mean(&|other| (other - lead).abs()).max(LEAST_SPREAD),
        };
        let is_territory = game.rules().counting == Counting::Territory;
        let mut utility = Utility {
            komi: Margin::new(-area_handicap(game), game.komi()).lead(Color::White) as f32,
            last_point: f32::from(is_territory) * mover.sign() as f32,
            playouts,
            network: playouts,
            network_share: 0.0,
            undecided: 1.0,
            score_share: 0.0,
        };
        let mut win = mean(&|lead| utility.playout_win(lead));
        if let Some(evaluation) = evaluation {
            let (size, forecast) = (game.size(), evaluation.forecast());
            let open: f32 = size
                .points()
                .iter()
                .map(|point| 1.0 - evaluation.ownership(point).abs())
                .sum();
            utility.undecided = open / size.area() as f32;
            let fullness = (utility.undecided / UNDECIDED_IN_FULL_PLAY).min(1.0);
            utility.network_share =
                blend(tuning.late_network_share, tuning.network_share, fullness).min(1.0);
            utility.network = Usual {
                lead: forecast.lead(),
                spread: open.sqrt().max(LEAST_SPREAD),
            };
            if sample.is_empty() {
                (utility.playouts, win) = (utility.network, utility.network_win(forecast));
            }
            win = blend(win, utility.network_win(forecast), utility.network_share);
        }
        let balance = (2.0 * win - 1.0) * (2.0 * win - 1.0);
        utility.score_share = blend(
            tuning.score_share,
            tuning.decided_score_share,
            balance * balance,
        )
        .min(1.0);
        utility
    }

    fn playout_win(&self, area_lead: f32) -> f32 {
        let lead = area_lead - self.komi;
        let wins = |lead: f32| 0.5 + 0.5 * f32::from(i8::from(lead > 0.0) - i8::from(lead < 0.0));
        (wins(lead) + wins(lead - self.last_point)) / 2.0
    }

    fn network_win(&self, forecast: Forecast) -> f32 {
        forecast.black_wins(self.komi + self.last_point / 2.0)
    }

    fn judged(&self, win: f32, area_lead: f32, usual: Usual) -> Worth {
        let gain = area_lead - usual.lead;
        let score = 0.5 + 0.5 * gain / (gain * gain + usual.spread * usual.spread).sqrt();
        Worth {
            win,
            value: blend(win, score, self.score_share),
            lead: area_lead - self.komi - self.last_point / 2.0,
        }
    }

    pub(crate) fn worth(&self, area_lead: i32, forecast: Option<Forecast>) -> Worth {
        let played = self.judged(
            self.playout_win(area_lead as f32),
            area_lead as f32,
            self.playouts,
        );
        let Some(forecast) = forecast else {
            return played;
        };
        let foreseen = self.judged(self.network_win(forecast), forecast.lead(), self.network);
        Worth {
            win: blend(played.win, foreseen.win, self.network_share),
            value: blend(played.value, foreseen.value, self.network_share),
            lead: blend(played.lead, foreseen.lead, self.network_share),
        }
    }
}
