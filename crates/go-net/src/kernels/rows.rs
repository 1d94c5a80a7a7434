//! Rows of 16-bit integers, each with a scale: the left side of a matrix product.
//!
//! Rows, like a matrix's columns, are scaled to one Euclidean length. By the Cauchy-Schwarz
//! inequality no sum of products can then overflow, whatever the network or position.

use super::scratch::Scratch;
use crate::lanes::{Floats, LANES, Lanes, Pair};

/// The length of a row or column in integers.
pub(crate) const LENGTH: f32 = 32_700.0;
/// Keeps a row of zeros from dividing by zero.
pub(crate) const TINY: f32 = 1e-24;
/// The pairs in a block.
pub(crate) const PAIRS: usize = LANES / 2;

/// Some rows, to be multiplied.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    pub(crate) pairs: &'a [Pair],
    /// One for each row.
    pub(crate) scales: &'a [f32],
}

/// The memory for rows.
pub(crate) struct Quantised {
    pub(crate) blocks: Scratch<[Pair; PAIRS]>,
    pub(crate) scales: Scratch<f32>,
    width: usize,
}

impl Quantised {
    pub(crate) fn new(rows: usize, width: usize) -> Quantised {
        Quantised {
            blocks: Scratch::new(rows * width),
            scales: Scratch::new(rows),
            width,
        }
    }

    /// The rows of a plane that is `width` blocks wide.
    pub(crate) fn of<L: Lanes>(lanes: L, plane: &[Floats], width: usize) -> Quantised {
        let mut rows = Quantised::new(plane.len() / width, width);
        rows.fill(lanes, plane, 0, 1);
        rows
    }

    /// Writes the plane's rows to rows `first`, `first + step` and so on.
    pub(crate) fn fill<L: Lanes>(&mut self, lanes: L, plane: &[Floats], first: usize, step: usize) {
        let (blocks, scales, width) = (&mut *self.blocks, &mut *self.scales, self.width);
        lanes.run(
            #[inline(always)]
            move || {
                let mut at = first;
                // Sixteen rows share one square root and one division.
                for batch in plane.chunks(LANES * width) {
                    let mut squares = Floats::default();
                    for (row, total) in batch.chunks_exact(width).zip(&mut squares.0) {
                        *total = sum_of_squares(lanes, row);
                    }
                    let scale = lanes.sqrt(lanes.load(&squares) + lanes.splat(TINY))
                        * lanes.splat(1.0 / LENGTH);
                    let (scale, inverse) =
                        (lanes.store(scale), lanes.store(lanes.splat(1.0) / scale));
                    for (row, lane) in batch.chunks_exact(width).zip(0..LANES) {
                        let inverse = lanes.splat(inverse.0[lane]);
                        for (block, out) in row.iter().zip(&mut blocks[at * width..][..width]) {
                            *out = lanes.shorts(lanes.load(block) * inverse);
                        }
                        scales[at] = scale.0[lane];
                        at += step;
                    }
                }
            },
        );
    }

    /// Divides each row by its root mean square, which only its scale need know.
    pub(crate) fn normalise(&mut self, channels: usize, epsilon: f32) {
        for scale in self.scales.iter_mut() {
            let length = *scale * LENGTH;
            *scale /= (length * length / channels as f32 + epsilon).sqrt();
        }
    }

    /// `count` rows from `first` on.
    #[inline]
    pub(crate) fn part(&self, first: usize, count: usize) -> Rows<'_> {
        Rows {
            pairs: self.blocks[first * self.width..][..count * self.width].as_flattened(),
            scales: &self.scales[first..][..count],
        }
    }

    pub(crate) fn all(&self) -> Rows<'_> {
        self.part(0, self.scales.len())
    }
}

#[inline(always)]
pub(crate) fn sum_of_squares<L: Lanes>(lanes: L, row: &[Floats]) -> f32 {
    let mut total = lanes.splat(0.0);
    for block in row {
        total = total + lanes.load(block) * lanes.load(block);
    }
    lanes.sum(total)
}
