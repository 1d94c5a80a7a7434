//! The learned weights that say how likely a move is.

use std::sync::LazyLock;

use super::features::{Features, WEIGHTS};
use crate::frame::Side;

/// Weights are logarithms, in steps of this fraction of a doubling.
pub(super) const STEPS_PER_DOUBLING: i32 = 16;
const STEP: f32 = 1.044_273_8;
/// Sums of weights are clamped to this many steps either way.
const REACH: i32 = 20 * STEPS_PER_DOUBLING;

/// The stored form: this tag, then a signed byte a weight, the attacker's first.
pub(super) const TAG: &[u8] = b"deiri life policy 1\n";

pub(super) struct Policy {
    pub(super) weights: [Vec<i8>; 2],
    powers: Vec<f32>,
}

/// Written by `cargo xtask train-life`.
pub(super) const STORED: &[u8] = include_bytes!("policy.bin");

pub(super) static LEARNED: LazyLock<Policy> = LazyLock::new(|| Policy::new(&STORED[TAG.len()..]));

impl Policy {
    /// Weights that `stored` lacks are zero.
    pub(super) fn new(stored: &[u8]) -> Policy {
        let weight = |index: usize| stored.get(index).map_or(0, |&byte| byte as i8);
        let least = 1.0 / (1 << (REACH / STEPS_PER_DOUBLING)) as f32;
        Policy {
            weights: [0, WEIGHTS].map(|start| (start..start + WEIGHTS).map(weight).collect()),
            powers: std::iter::successors(Some(least), |power| Some(power * STEP))
                .take(2 * REACH as usize + 1)
                .collect(),
        }
    }

    #[inline]
    fn power(&self, steps: i32) -> f32 {
        self.powers[(steps.clamp(-REACH, REACH) + REACH) as usize]
    }

    /// The factor that a move's features give its odds.
    #[inline]
    pub(super) fn odds(&self, side: Side, features: &Features) -> f32 {
        let weights = &self.weights[side as usize];
        self.power(
            features
                .weights
                .iter()
                .map(|&index| i32::from(weights[usize::from(index)]))
                .sum(),
        )
    }

    /// The factor of a single weight.
    pub(super) fn factor(&self, side: Side, index: usize) -> f32 {
        self.power(self.weights[side as usize][index].into())
    }
}
