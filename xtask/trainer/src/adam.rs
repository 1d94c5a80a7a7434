//! Two ways to follow a slope: Adam for the network, AdaGrad for sparse weights.

use crate::network::Network;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
/// Keeps a weight that has seldom had a slope from leaping at its first.
const LEAST_SQUARE: f32 = 1e-4;
/// How strongly weights are pulled to zero, as a share of the rate.
const DECAY: f32 = 0.01;

pub(crate) struct Adam {
    mean: Network,
    square: Network,
}

impl Adam {
    pub(crate) fn new() -> Adam {
        Adam {
            mean: Network::zeroed(),
            square: Network::zeroed(),
        }
    }

    /// Takes one step down the summed `slope`, and clears it.
    #[inline(always)]
    pub(crate) fn step(&mut self, network: &mut Network, slope: &mut Network, rate: f32) {
        let state = self.mean.rows_mut().zip(self.square.rows_mut());
        for ((weights, slopes), (means, squares)) in
            network.rows_mut().zip(slope.rows_mut()).zip(state)
        {
            let state = means.iter_mut().zip(squares);
            for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(state) {
                // The tiny terms keep idle weights from decaying into subnormals.
                let slope = std::mem::take(slope) + 1e-12;
                *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
                *square = SQUARE_MOMENTUM * *square + (1.0 - SQUARE_MOMENTUM) * slope * slope;
                *weight -= rate * (*mean / (*square + LEAST_SQUARE).sqrt() + DECAY * *weight);
            }
        }
    }
}

/// A weight whose steps shrink as its slopes add up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sparse {
    pub(crate) weight: f32,
    squares: f32,
}

impl Sparse {
    #[inline(always)]
    pub(crate) fn step(&mut self, slope: f32, rate: f32) {
        self.squares += slope * slope;
        self.weight -= rate * slope / (1.0 + self.squares).sqrt();
    }
}
