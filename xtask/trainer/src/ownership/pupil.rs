//! Networks that learn from each judgement that they are asked for.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use go_board::{Color, Point, PointMap};
use go_recognize::training::{Feature, Judge, NARROW, Network, Stage, Trace, WIDE, chance};

use crate::random::Random;

/// The later layers see every example, so they take smaller steps.
const HEAD_RATE: f32 = 0.3;
/// Neighbouring points teach much the same, so only some are learned from.
const POINT_SHARE: f32 = 0.4;
/// An error under this is not worth a step.
const NEGLIGIBLE: f32 = 0.002;

pub(super) struct Pupil {
    pub(super) networks: [Box<Network>; 5],
    /// The size of a step; with none, nothing is learned.
    pub(super) rate: f32,
    /// The chance that each point ends as Black's, as it should be judged.
    pub(super) truth: PointMap<f32>,
    /// The same as it was last judged.
    pub(super) answers: PointMap<f32>,
    /// For each stage, the squared errors and their number.
    pub(super) errors: [(f64, f64); 5],
    level: Level,
    random: Random,
}

impl Pupil {
    pub(super) fn new() -> Pupil {
        let mut random = Random::default();
        let networks = Stage::ALL.map(|_| {
            let mut network = Network::from_fn(|| 0.7 * (random.unit() - 0.5));
            let rows = network.rows.iter_mut().flat_map(|row| &mut row.0);
            rows.for_each(|weight| *weight *= 0.1);
            network.bias.0.fill(0.1);
            network
        });
        Pupil {
            networks,
            rate: 0.0,
            truth: PointMap::default(),
            answers: PointMap::default(),
            errors: Default::default(),
            level: Level::new(),
            random,
        }
    }
}

impl Judge for Pupil {
    #[inline(never)]
    fn judge(&mut self, stage: Stage, point: Point, color: Color, features: &[Feature]) -> f32 {
        let network = &mut *self.networks[stage as usize];
        let turn = |black: f32| {
            if color == Color::Black {
                black
            } else {
                1.0 - black
            }
        };
        let trace = dispatch!(self.level, simd => network.run(simd, features));
        let answer = chance(trace.odds);
        let error = answer - turn(self.truth[point]);
        self.answers[point] = turn(answer);
        let errors = &mut self.errors[stage as usize];
        *errors = (errors.0 + f64::from(error * error), errors.1 + 1.0);
        let is_point = matches!(stage, Stage::Moyo | Stage::Territory);
        let skipped = is_point && self.random.unit() > POINT_SHARE;
        if self.rate > 0.0 && error.abs() > NEGLIGIBLE && !skipped {
            let step = -self.rate * error;
            dispatch!(self.level, simd => learn(simd, network, features, &trace, step));
        }
        trace.odds
    }
}

/// Moves the weights along the slope of the log-odds, by `step`.
#[inline(always)]
fn learn<S: Simd>(simd: S, network: &mut Network, features: &[Feature], trace: &Trace, step: f32) {
    let mut narrow = [0.0; NARROW];
    for (i, slope) in narrow.iter_mut().enumerate() {
        let active = f32::from(u8::from(trace.narrow.0[i] > 0.0));
        *slope = step * network.output.0[i] * active;
        network.output.0[i] += HEAD_RATE * step * trace.narrow.0[i];
        network.bias.0[i] += HEAD_RATE * *slope;
    }
    let (narrow, mut wide) = (f32x16::load_array(simd, narrow), [0.0; WIDE]);
    for ((slope, row), &unit) in wide.iter_mut().zip(&mut network.hidden).zip(&trace.wide.0) {
        let weights = f32x16::load_array(simd, row.0);
        let (low, high) = (weights * narrow).split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        *slope = ((a + c) + (b + d)) * f32::from(u8::from(unit > 0.0));
        (weights + narrow * (HEAD_RATE * unit)).store_slice(&mut row.0);
    }
    for (row, amount) in features.iter().map(|it| it.parts()) {
        let parts = network.rows[row].0.as_chunks_mut::<16>().0.iter_mut();
        for (part, slope) in parts.zip(wide.as_chunks::<16>().0) {
            let moved =
                f32x16::load_array(simd, *part) + f32x16::load_array_ref(simd, slope) * amount;
            moved.store_slice(part);
        }
    }
}
