//! What the judge thinks of a position.

use std::fmt;

use go_board::{Color, Margin, Move, Point, PointMap, Size};
use go_engine::{Candidate, Choice, Decision, Engine, EngineError, Request};

use crate::tuning::POINTS_PER_WIN;

const CANDIDATES_KEPT: usize = 5;

/// A position's worth for Black. A judge may give either number, or both. It prints as a
/// clause, such as `White leads by about 4 points and wins 80%`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// From 0 to 1.
    pub win: Option<f64>,
    /// In points, after komi.
    pub lead: Option<f64>,
}

/// What a move gave away. It prints as `9 points` or, failing that, as `24% in win rate`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// From 0 to 1.
    pub win: Option<f64>,
    /// To a tenth, so that every display rounds the same figure.
    pub points: Option<f64>,
}

impl Worth {
    /// That of a finished game.
    pub fn counted(margin: Margin) -> Worth {
        Worth {
            win: Some((margin.winner()).map_or(0.5, |it| f64::from(it == Color::Black))),
            lead: Some(margin.lead(Color::Black)),
        }
    }

    /// Whether it has a number.
    pub fn is_known(self) -> bool {
        self.win.or(self.lead).is_some()
    }

    /// What `color` loses by getting `actual` instead.
    pub fn loss(self, actual: Worth, color: Color) -> Loss {
        let less = |best: Option<f64>, actual: Option<f64>| {
            Some(((best? - actual?) * f64::from(color.sign())).max(0.0))
        };
        Loss {
            win: less(self.win, actual.win),
            points: less(self.lead, actual.lead).map(tenths),
        }
    }
}

fn tenths(points: f64) -> f64 {
    (10.0 * points).round() / 10.0
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let for_black = self.lead.or(self.win.map(|it| it - 0.5)).unwrap_or(0.0);
        let leader = if for_black < 0.0 {
            Color::White
        } else {
            Color::Black
        };
        let percent = (self.win).map(|it| 50.0 + 100.0 * (it - 0.5) * f64::from(leader.sign()));
        match (self.lead.map(|it| it.abs().round()), percent) {
            (None, None) => write!(f, "the judge gives no figures"),
            (None, Some(percent)) => write!(f, "{leader} wins {percent:.0}%"),
            (Some(0.0), _) => write!(f, "the game is even"),
            (Some(lead), percent) => {
                write!(f, "{leader} leads by about {}", crate::words::points(lead))?;
                percent.map_or(Ok(()), |it| write!(f, " and wins {it:.0}%"))
            }
        }
    }
}

impl Loss {
    /// Nothing lost, in whichever numbers the judge gives.
    #[must_use]
    pub fn cleared(self) -> Loss {
        Loss {
            win: self.win.and(Some(0.0)),
            points: self.points.and(Some(0.0)),
        }
    }

    /// The geometric mean of at least one estimate, each raised by a point, so that one fluke
    /// cannot carry it.
    pub fn consensus(losses: &[Loss]) -> Loss {
        let mean = |number: fn(&Loss) -> Option<f64>| {
            let product: Option<f64> = losses.iter().map(|it| Some(1.0 + number(it)?)).product();
            Some(libm::pow(product?, 1.0 / losses.len() as f64) - 1.0)
        };
        Loss {
            win: mean(|loss| Some(loss.win? * POINTS_PER_WIN)).map(|it| it / POINTS_PER_WIN),
            points: mean(|loss| loss.points).map(tenths),
        }
    }

    /// Of at least one loss.
    pub fn mean(losses: &[Loss]) -> Loss {
        let mean = |number: fn(&Loss) -> Option<f64>| {
            Some(losses.iter().map(number).sum::<Option<f64>>()? / losses.len() as f64)
        };
        Loss {
            win: mean(|loss| loss.win),
            points: mean(|loss| loss.points).map(tenths),
        }
    }

    /// In points, where need be by way of the win rate.
    pub fn size(self) -> f64 {
        let from_win = self.win.map(|win| win * POINTS_PER_WIN);
        self.points.or(from_win).unwrap_or_default()
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.points {
            Some(points) => f.write_str(&crate::words::points(points)),
            None => write!(
                f,
                "{:.0}% in win rate",
                (100.0 * self.win.unwrap_or(0.0)).round()
            ),
        }
    }
}

/// The result of one search.
#[derive(Clone, Debug, Default)]
pub struct Opinion {
    /// The position's worth.
    pub worth: Worth,
    /// Best first, with the mover's numbers.
    pub candidates: Vec<Candidate>,
    /// From -1000 for White to 1000 for Black.
    ownership: Option<Box<PointMap<i16>>>,
    /// Of every move that was searched.
    priors: Vec<(Move, f64)>,
}

impl Opinion {
    pub(crate) fn ask(judge: &mut dyn Engine, request: &Request) -> Result<Opinion, EngineError> {
        let (decision, color) = (judge.decide(request)?, request.color());
        let mut opinion = Opinion::of(&decision, request.game().size(), color);
        // Some engines pass without a search once the game is settled.
        if decision.candidates().is_empty()
            && decision.value().is_none()
            && decision.choice() == Choice::Move(Move::Pass)
            && let Some(reading) = judge.assess(request)?
        {
            opinion.worth = Worth::counted(reading.margin());
        }
        Ok(opinion)
    }

    /// What a search for `color` found.
    pub fn of(decision: &Decision, size: Size, color: Color) -> Opinion {
        let (candidates, sign) = (decision.candidates(), f64::from(color.sign()));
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
                win: win.map(|win| 0.5 + sign * (win - 0.5)),
                lead: lead.map(|lead| sign * lead),
            },
            candidates: candidates.iter().take(CANDIDATES_KEPT).cloned().collect(),
            ownership,
            priors: candidates
                .iter()
                .filter_map(|it| Some((it.mv, it.prior?)))
                .collect(),
        }
    }

    /// The judge's move.
    pub fn best(&self) -> Option<Move> {
        self.candidates.first().map(|it| it.mv)
    }

    /// That move, and the play that the judge expects after it.
    pub fn line(&self) -> &[Move] {
        self.candidates
            .first()
            .map_or(&[], |best| match best.variation.as_slice() {
                [] => std::slice::from_ref(&best.mv),
                variation => variation,
            })
    }

    /// How many times as likely as this move the judge's own looked before any search.
    pub fn odds_against(&self, mv: Move) -> Option<f64> {
        let prior = |mv| self.priors.iter().find(|it| it.0 == mv).map(|it| it.1);
        // A move that was not searched is well below all that were.
        let least = self.priors.iter().map(|it| it.1).reduce(f64::min)?;
        Some(prior(self.best()?)? / prior(mv).unwrap_or(least / 3.0).max(f64::MIN_POSITIVE))
    }

    /// From -1 for White's point to 1 for Black's, if the judge says.
    pub fn owner(&self, point: Point) -> Option<f64> {
        Some(f64::from(self.ownership.as_ref()?[point]) / 1000.0)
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
