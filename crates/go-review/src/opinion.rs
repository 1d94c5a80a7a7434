//! What the judge thinks of a position.

use go_board::{Color, Margin, Move, PointMap, Size};
use go_engine::{Candidate, Decision, Engine, EngineError, Request};

use crate::tuning::POINTS_PER_WIN;

const CANDIDATES_KEPT: usize = 5;

/// A position's worth for Black. A judge may give either number, or both.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Worth {
    /// From 0 to 1.
    pub(crate) win: Option<f64>,
    /// In points, after komi.
    pub(crate) lead: Option<f64>,
}

/// What a move gave away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Loss {
    pub(crate) win: Option<f64>,
    pub(crate) points: Option<f64>,
}

impl Worth {
    pub(crate) fn counted(margin: Margin) -> Worth {
        Worth {
            win: Some(
                margin
                    .winner()
                    .map_or(0.5, |it| f64::from(it == Color::Black)),
            ),
            lead: Some(margin.lead(Color::Black)),
        }
    }

    pub(crate) fn is_known(self) -> bool {
        self.win.or(self.lead).is_some()
    }

    /// What `color` loses by getting `actual` instead.
    pub(crate) fn loss(self, actual: Worth, color: Color) -> Loss {
        let less = |best: Option<f64>, actual: Option<f64>| {
            Some(((best? - actual?) * f64::from(color.sign())).max(0.0))
        };
        Loss {
            win: less(self.win, actual.win),
            points: less(self.lead, actual.lead),
        }
    }
}

impl Loss {
    /// Nothing lost, in whichever numbers the judge gives.
    pub(crate) fn cleared(self) -> Loss {
        Loss {
            win: self.win.and(Some(0.0)),
            points: self.points.and(Some(0.0)),
        }
    }

    /// Whichever is smaller.
    pub(crate) fn min(self, other: Loss) -> Loss {
        if self.size() < other.size() {
            self
        } else {
            other
        }
    }

    /// Of at least one loss.
    pub(crate) fn mean(losses: &[Loss]) -> Loss {
        let mean = |number: fn(&Loss) -> Option<f64>| {
            Some(losses.iter().map(number).sum::<Option<f64>>()? / losses.len() as f64)
        };
        Loss {
            win: mean(|loss| loss.win),
            points: mean(|loss| loss.points),
        }
    }

    /// In points, where need be by way of the win rate.
    pub(crate) fn size(self) -> f64 {
        let from_win = self.win.map(|win| win * POINTS_PER_WIN);
        self.points.or(from_win).unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Opinion {
    pub(crate) worth: Worth,
    /// Best first.
    pub(crate) candidates: Vec<Candidate>,
    /// From -1000 for White to 1000 for Black.
    pub(crate) ownership: Option<Box<PointMap<i16>>>,
}

impl Opinion {
    pub(crate) fn ask(judge: &mut dyn Engine, request: &Request) -> Result<Opinion, EngineError> {
        let (decision, color) = (judge.decide(request)?, request.color());
        let mut opinion = Opinion::of(&decision, request.game().size(), color);
        // Some engines pass without a search once the game is settled.
        if decision.candidates().is_empty()
            && decision.value().is_none()
            && decision.choice() == go_engine::Choice::Move(Move::Pass)
            && let Some(reading) = judge.assess(request)?
        {
            opinion.worth = Worth::counted(reading.margin());
        }
        Ok(opinion)
    }

    pub(crate) fn of(decision: &Decision, size: Size, color: Color) -> Opinion {
        let candidates = decision.candidates();
        let (win, lead) = match decision.value() {
            Some(value) => (Some(value.win()), Some(value.lead())),
            None => (
                average(candidates, |it| Some(f64::from(it.win_permille?) / 1000.0)),
                average(candidates, |it| it.lead),
            ),
        };
        let mut ownership: Option<Box<PointMap<i16>>> = None;
        for point in size.points() {
            if let Some(permille) = decision.ownership(point) {
                ownership.get_or_insert_default()[point] = permille;
            }
        }
        Opinion {
            worth: Worth {
                win: win.map(|win| {
                    if color == Color::Black {
                        win
                    } else {
                        1.0 - win
                    }
                }),
                lead: lead.map(|it| it * f64::from(color.sign())),
            },
            candidates: candidates.iter().take(CANDIDATES_KEPT).cloned().collect(),
            ownership,
        }
    }

    pub(crate) fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }
}

/// Weighs each move by the square of its visits: steadier than the best move alone,
/// and hardly pulled down by those that the search gave up.
fn average(candidates: &[Candidate], value: impl Fn(&Candidate) -> Option<f64>) -> Option<f64> {
    let value = |candidate| value(candidate).filter(|value| value.is_finite());
    let (mut sum, mut weights) = (0.0, 0.0);
    for candidate in candidates {
        if let Some(value) = value(candidate) {
            let weight = candidate.visits as f64 * candidate.visits as f64;
            (sum, weights) = (sum + weight * value, weights + weight);
        }
    }
    if weights > 0.0 {
        Some(sum / weights)
    } else {
        value(candidates.first()?)
    }
}
