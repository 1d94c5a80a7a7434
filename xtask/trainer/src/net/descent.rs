//! Following the slope: Muon for the convolutions, which needs fewer lessons than
//! Adam does, and Adam for the rest.

use go_net::training::{BLOCKS, CHANNELS, Cell, Matrix, Weights};

use crate::random::Random;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.99;
/// How strongly weights are pulled to zero, as a share of the rate.
const DECAY: f32 = 0.03;
/// Adam's rate, as a share of Muon's.
const ADAM_SHARE: f32 = 0.3;

/// The weights, and what the descent remembers of their slopes.
pub(super) struct Descent {
    pub(super) weights: Weights,
    means: Weights,
    squares: Weights,
}

/// Weights to start from: each block adds little, and the patterns alone choose moves.
pub(super) fn fresh_weights() -> Weights {
    let (mut weights, mut random) = (Weights::zeroed(), Random::default());
    let mut scatter = |cells: &mut [Cell], deviation: f32| {
        for number in cells.iter_mut().flat_map(|cell| &mut cell.0) {
            *number = (random.unit() - 0.5) * 12f32.sqrt() * deviation;
        }
    };
    scatter(&mut weights.features, 0.5);
    let keeping = (2.0 / (9 * CHANNELS) as f32).sqrt();
    for block in &mut weights.blocks {
        scatter(block.convolutions[0].taps.as_flattened_mut(), keeping);
        scatter(
            block.convolutions[1].taps.as_flattened_mut(),
            keeping / BLOCKS as f32,
        );
    }
    weights
}

/// Brings a matrix's singular values near 1, by Newton-Schulz steps.
#[inline(always)]
fn orthogonalise(rows: &mut [Cell]) {
    const QUINTIC: [f32; 3] = [3.4445, -4.775, 2.0315];
    let mut square = 1e-20;
    for row in &*rows {
        square += row.dot(row);
    }
    rows.iter_mut()
        .flat_map(|row| &mut row.0)
        .for_each(|it| *it /= square.sqrt());
    for _ in 0..5 {
        let mut gram: Matrix = [Cell::ZERO; CHANNELS];
        for (channel, sum) in gram.iter_mut().enumerate() {
            for row in &*rows {
                sum.add(row.0[channel], row);
            }
        }
        let mut factor: Matrix = [Cell::ZERO; CHANNELS];
        for (channel, row) in factor.iter_mut().enumerate() {
            row.0[channel] = QUINTIC[0];
            row.add(QUINTIC[1], &gram[channel]);
            row.add(QUINTIC[2], &gram[channel].through(&gram));
        }
        for row in &mut *rows {
            *row = row.through(&factor);
        }
    }
}

impl Descent {
    pub(super) fn new(weights: Weights) -> Descent {
        Descent {
            weights,
            means: Weights::zeroed(),
            squares: Weights::zeroed(),
        }
    }

    /// All that a checkpoint must hold.
    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights
            .numbers()
            .chain(self.means.numbers())
            .chain(self.squares.numbers())
    }

    #[inline(always)]
    pub(super) fn step(&mut self, mut slope: Weights, rate: f32) {
        let ((taps, others), (by_taps, by_others)) = (self.weights.parts(), slope.parts());
        let ((tap_means, means), (_, squares)) = (self.means.parts(), self.squares.parts());
        for ((taps, slopes), means) in taps.into_iter().zip(by_taps).zip(tap_means) {
            for (slope, mean) in slopes.iter_mut().zip(means) {
                let old = std::mem::replace(mean, *slope);
                mean.add(MOMENTUM, &old);
                // Nesterov's look ahead.
                slope.add(MOMENTUM, mean);
            }
            orthogonalise(slopes);
            for (row, slope) in taps.iter_mut().zip(slopes) {
                slope.add(DECAY, row);
                row.add(-rate, slope);
            }
        }
        for ((cell, slope), (mean, square)) in others
            .into_iter()
            .zip(by_others)
            .zip(means.into_iter().zip(squares))
        {
            for channel in 0..CHANNELS {
                // The tiny terms keep idle weights from decaying into subnormals.
                let slope = slope.0[channel] + 1e-12;
                let (weight, mean, square) = (
                    &mut cell.0[channel],
                    &mut mean.0[channel],
                    &mut square.0[channel],
                );
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *square += (1.0 - SQUARE_MOMENTUM) * (slope * slope - *square);
                *weight -= rate * ADAM_SHARE * (*mean / (*square + 1e-6).sqrt() + DECAY * *weight);
            }
        }
    }
}
