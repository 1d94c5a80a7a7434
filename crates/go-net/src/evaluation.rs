//! What the network makes of a position.

use go_board::{Color, Point, PointMap};

use crate::inputs::Inputs;
use crate::plane::Plane;
use crate::weights::Heads;

/// From a head's output to an ownership between -1 and 1. It is close to `tanh`,
/// but portable and quick.
#[inline(always)]
pub fn squash(output: f32) -> f32 {
    let x = output.clamp(-3.0, 3.0);
    (x * (27.0 + x * x) / (27.0 + 9.0 * x * x)).clamp(-1.0, 1.0)
}

/// From a head's output to the lead, in points, that multiplies the odds of winning by e.
pub fn spread(output: f32, lines: usize) -> f32 {
    0.5 * lines as f32 * libm::expf(output.clamp(-3.0, 3.0))
}

/// The result that the network expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    lead: f32,
    spread: f32,
}

impl Forecast {
    /// Black's area less White's, before komi.
    pub fn lead(self) -> f32 {
        self.lead
    }

    /// The chance that Black wins if this much comes off the lead.
    pub fn black_wins(self, komi: f32) -> f32 {
        1.0 / (1.0 + libm::expf((komi - self.lead) / self.spread))
    }
}

/// The network's view of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    moves: Vec<(Point, f32)>,
    ownership: PointMap<f32>,
    forecast: Forecast,
}

impl Evaluation {
    #[inline(always)]
    pub(crate) fn read(heads: &Heads, inputs: &Inputs, plane: &Plane, color: Color) -> Evaluation {
        let (mut moves, mut ownership) =
            (Vec::with_capacity(inputs.0.len()), PointMap::filled(0.0));
        let mut lead = 0.0;
        for site in &inputs.0 {
            let cell = plane.cells[site.index].rectified();
            ownership[site.point] = color.sign() as f32 * squash(cell.dot(&heads.ownership));
            lead += ownership[site.point];
            if let Some(odds) = site.pattern_odds {
                moves.push((site.point, odds + cell.dot(&heads.policy)));
            }
        }
        let spread = spread(plane.pooled().dot(&heads.spread), plane.lines());
        Evaluation {
            moves: ranked(moves),
            ownership,
            forecast: Forecast { lead, spread },
        }
    }

    /// Each move that is legal but for superko, with its probability, the likeliest first.
    pub fn moves(&self) -> &[(Point, f32)] {
        &self.moves
    }

    /// Who will own a point: from 1 for Black to -1 for White.
    pub fn ownership(&self, point: Point) -> f32 {
        self.ownership[point]
    }

    /// The expected result.
    pub fn forecast(&self) -> Forecast {
        self.forecast
    }
}

/// From log-odds to probabilities, in order.
fn ranked(mut moves: Vec<(Point, f32)>) -> Vec<(Point, f32)> {
    let best = moves.iter().fold(f32::MIN, |best, it| best.max(it.1));
    // The floor keeps slow subnormal numbers out of the sums.
    moves
        .iter_mut()
        .for_each(|it| it.1 = libm::expf((it.1 - best).max(-30.0)));
    let total: f32 = moves.iter().map(|it| it.1).sum();
    moves.iter_mut().for_each(|it| it.1 /= total);
    moves.sort_unstable_by_key(|it| u64::from(!it.1.to_bits()) << 32 | it.0.index() as u64);
    moves
}
