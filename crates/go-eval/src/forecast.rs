//! The expected result of a game.

use go_board::Color;

use crate::Position;

/// Beyond any board and komi, so that sums of leads stay finite.
const MOST_POINTS: f32 = 100_000.0;

/// Who is likely to win, and by how much. Leads and scores include the komi.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    to_move: Color,
    komi: f32,
    win: f32,
    lead: f32,
    score: f32,
    deviation: f32,
    errors: Option<(f32, f32)>,
}

/// Keeps a faulty evaluator's numbers out of a search's sums.
pub(crate) fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() {
        f32::midpoint(least, most)
    } else {
        value.clamp(least, most)
    }
}

impl Forecast {
    /// The chance of winning, a draw counting half, and the lead, both for the side to move.
    pub fn new(position: &Position, win: f32, lead: f32) -> Forecast {
        let lead = within(lead, -MOST_POINTS, MOST_POINTS);
        Forecast {
            to_move: position.to_move(),
            komi: position.komi(),
            win: within(win, 0.0, 1.0),
            lead,
            score: lead,
            deviation: 0.75 * position.board().size().lines() as f32,
            errors: None,
        }
    }

    /// Adds the mean final score of the side to move, and its standard deviation.
    #[must_use]
    pub fn with_score(self, mean: f32, deviation: f32) -> Forecast {
        Forecast {
            score: within(mean, -MOST_POINTS, MOST_POINTS),
            deviation: within(deviation, 0.0, MOST_POINTS),
            ..self
        }
    }

    /// Adds how far the chance of winning and the score may move in the next few turns.
    #[must_use]
    pub fn with_errors(self, win: f32, score: f32) -> Forecast {
        Forecast {
            errors: Some((within(win, 0.0, 1.0), within(score, 0.0, MOST_POINTS))),
            ..self
        }
    }

    /// This colour's chance of winning, from 0 to 1.
    pub fn win(self, color: Color) -> f32 {
        if color == self.to_move {
            self.win
        } else {
            1.0 - self.win
        }
    }

    /// The points that this colour could give up and have an even game.
    pub fn lead(self, color: Color) -> f32 {
        (color.sign() * self.to_move.sign()) as f32 * self.lead
    }

    /// This colour's mean final score. It tends to exceed the lead, as the loser takes risks.
    pub fn score(self, color: Color) -> f32 {
        (color.sign() * self.to_move.sign()) as f32 * self.score
    }

    /// The standard deviation of the final score.
    pub fn deviation(self) -> f32 {
        self.deviation
    }

    /// How far the chance of winning and the score may soon move, if the evaluator says.
    pub fn errors(self) -> Option<(f32, f32)> {
        self.errors
    }

    /// Roughly Black's chance of winning, had the komi been this instead.
    pub fn black_wins(self, komi: f32) -> f32 {
        let black = self.win(Color::Black).clamp(1e-6, 1.0 - 1e-6);
        // The logistic distribution with that standard deviation.
        let points = (0.55 * self.deviation).max(0.25);
        1.0 / (1.0 + (1.0 - black) / black * libm::expf((komi - self.komi) / points))
    }
}
