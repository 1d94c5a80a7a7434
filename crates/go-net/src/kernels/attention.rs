//! One head of attention: every point looks at every other.

use super::matrix::{Panel, Write, multiply, pack};
use super::pointwise::exp2;
use super::rows::{PAIRS, Quantised};
use super::scratch::Scratch;
use crate::lanes::{Floats, LANES, Lanes, Pairs};

/// The strongest attention is two to this power, as an integer.
const WEIGHT_BITS: f32 = 14.0;
/// The length of a column of values: 361 full weights of it still fit 31 bits.
const VALUE_LENGTH: f32 = 6800.0;
/// The queries whose scores are held at once.
const QUERIES: usize = 12;

/// Some adjacent blocks of each row of a plane.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub(crate) plane: &'a [Floats],
    pub(crate) stride: usize,
    pub(crate) first: usize,
    pub(crate) width: usize,
}

impl<'a> Columns<'a> {
    #[inline(always)]
    fn rows(self) -> impl ExactSizeIterator<Item = &'a [Floats]> + Clone {
        (self.plane.chunks_exact(self.stride)).map(move |row| &row[self.first..][..self.width])
    }

    /// Turns each pair of blocks by its point's angles, given as cosines and sines.
    pub(crate) fn rotated<L: Lanes>(self, lanes: L, angles: &[Floats]) -> Quantised {
        let mut rotated: Scratch = Scratch::new(angles.len());
        let outs = rotated.chunks_exact_mut(self.width);
        lanes.run(
            #[inline(always)]
            move || {
                for ((row, angles), out) in
                    self.rows().zip(angles.chunks_exact(self.width)).zip(outs)
                {
                    let pairs = row.as_chunks().0.iter().zip(angles.as_chunks().0);
                    for (([a, b], [cos, sin]), out) in pairs.zip(out.as_chunks_mut().0) {
                        let (a, b) = (lanes.load(a), lanes.load(b));
                        let (cos, sin) = (lanes.load(cos), lanes.load(sin));
                        *out = [
                            lanes.store(a * cos - b * sin),
                            lanes.store(a * sin + b * cos),
                        ];
                    }
                }
            },
        );
        Quantised::of(lanes, &rotated, self.width)
    }
}

/// A head's keys and values, as the right sides of its two products.
pub(crate) struct Memory {
    points: usize,
    keys: Scratch<Pairs>,
    key_scales: Scratch,
    values: Scratch<Pairs>,
    value_scales: Scratch,
}

impl Memory {
    pub(crate) fn new<L: Lanes>(lanes: L, keys: &Quantised, values: Columns) -> Memory {
        let (rows, points) = (keys.all(), keys.scales.len());
        let (depth, panels) = (rows.pairs.len() / points, points.div_ceil(LANES));
        let mut memory = Memory {
            points,
            keys: Scratch::new(panels * depth),
            key_scales: Scratch::new(panels),
            values: Scratch::new(values.width * panels * PAIRS),
            value_scales: Scratch::new(values.width),
        };
        let key_panels = memory
            .keys
            .chunks_exact_mut(depth)
            .zip(&mut *memory.key_scales);
        for (first, (panel, scales)) in (0..).step_by(LANES).zip(key_panels) {
            for lane in 0..LANES {
                // Spare lanes repeat the last key, so they never hold the highest score alone.
                let point = (points - 1).min(first + lane);
                scales.0[lane] = rows.scales[point];
                for (out, pair) in panel.iter_mut().zip(&rows.pairs[point * depth..]) {
                    out.0[lane] = *pair;
                }
            }
        }
        let value_panels = memory.values.chunks_exact_mut(panels * PAIRS);
        for (block, (panel, scales)) in value_panels.zip(&mut *memory.value_scales).enumerate() {
            *scales = lanes.run(
                #[inline(always)]
                move || pack(values.rows().map(|row| &row[block]), VALUE_LENGTH, panel),
            );
        }
        memory
    }

    /// Writes what query `i` sees to `out[i * stride..]`. Scores are powers of two.
    pub(crate) fn attend<L: Lanes>(
        &self,
        lanes: L,
        queries: &Quantised,
        out: &mut [Floats],
        stride: usize,
    ) {
        let panels = self.key_scales.len();
        let mut scores: Scratch = Scratch::new(QUERIES * panels);
        let mut weights = Quantised::new(QUERIES, panels);
        let keys = self
            .keys
            .chunks_exact(self.keys.len() / panels)
            .zip(&*self.key_scales);
        let values = self
            .values
            .chunks_exact(panels * PAIRS)
            .zip(&*self.value_scales);
        for first in (0..self.points).step_by(QUERIES) {
            let count = QUERIES.min(self.points - first);
            let (rows, scores) = (queries.part(first, count), &mut scores[..count * panels]);
            for (block, (pairs, scales)) in keys.clone().enumerate() {
                let panel = Panel { pairs, scales };
                multiply(
                    lanes,
                    rows,
                    panel,
                    &mut scores[block..],
                    panels,
                    Write::Over,
                );
            }
            softmax(lanes, self.points, scores, &mut weights);
            for (block, (pairs, scales)) in values.clone().enumerate() {
                let (panel, out) = (Panel { pairs, scales }, &mut out[first * stride + block..]);
                multiply(
                    lanes,
                    weights.part(0, count),
                    panel,
                    out,
                    stride,
                    Write::Over,
                );
            }
        }
    }
}

fn softmax<L: Lanes>(lanes: L, points: usize, scores: &mut [Floats], weights: &mut Quantised) {
    let panels = points.div_ceil(LANES);
    let spare = |lane| (panels - 1) * LANES + lane >= points;
    let hidden = Floats(std::array::from_fn(
        |lane| if spare(lane) { -1e30 } else { 0.0 },
    ));
    let (outs, scales) = (
        weights.blocks.chunks_exact_mut(panels),
        &mut *weights.scales,
    );
    lanes.run(
        #[inline(always)]
        move || {
            let mut shifts = [0.0; QUERIES];
            for (row, shift) in scores.chunks_exact_mut(panels).zip(&mut shifts) {
                let mut most = lanes.load(&row[0]);
                for block in &*row {
                    most = lanes.max(most, lanes.load(block));
                }
                let most = lanes.store(most).0.into_iter();
                *shift = most.fold(f32::MIN, |a, b| if a > b { a } else { b }) - WEIGHT_BITS;
                row[panels - 1] = lanes.store(lanes.load(&row[panels - 1]) + lanes.load(&hidden));
            }
            for (((row, out), scale), shift) in scores
                .chunks_exact(panels)
                .zip(outs)
                .zip(scales)
                .zip(shifts)
            {
                let (shift, mut total) = (lanes.splat(shift), lanes.splat(0.0));
                for (block, out) in row.iter().zip(out) {
                    let weight = exp2(
                        lanes,
                        lanes.max(lanes.load(block) - shift, lanes.splat(-20.0)),
                    );
                    total = total + weight;
                    *out = lanes.shorts(weight);
                }
                *scale = 1.0 / lanes.sum(total);
            }
        },
    );
}
