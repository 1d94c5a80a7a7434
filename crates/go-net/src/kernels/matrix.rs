//! Matrix products in 16-bit integers, whose sums are exact in any order.

use super::blocks;
use super::rows::{LENGTH, PAIRS, Quantised, Rows, TINY};
use crate::lanes::{Floats, LANES, Lanes, Pairs, ROUNDER};

/// So many rows go through a layer together, to stay in the nearest cache.
pub(crate) const BATCH: usize = 48;

/// Whether a product replaces what is in the output or adds to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Write {
    Over,
    Add,
}

/// Sixteen columns of a matrix, with their scales.
#[derive(Clone, Copy)]
pub(crate) struct Panel<'a> {
    pub(crate) pairs: &'a [Pairs],
    pub(crate) scales: &'a Floats,
}

/// Weights from one plane's channels to another's.
pub(crate) struct Matrix {
    inputs: usize,
    pairs: Vec<Pairs>,
    scales: Vec<Floats>,
}

impl Matrix {
    /// From the weight of each input channel in each output channel.
    pub(crate) fn new(
        inputs: usize,
        outputs: usize,
        weight: impl Fn(usize, usize) -> f32,
    ) -> Matrix {
        let mut matrix = Matrix::empty(inputs);
        for first in (0..outputs).step_by(LANES) {
            let row = |input| {
                Floats(std::array::from_fn(|lane| match first + lane {
                    output if output < outputs => weight(input, output),
                    _ => 0.0,
                }))
            };
            matrix.push(&(0..inputs).map(row).collect::<Vec<Floats>>());
        }
        matrix
    }

    pub(crate) fn empty(inputs: usize) -> Matrix {
        Matrix {
            inputs: blocks(inputs),
            pairs: Vec::new(),
            scales: Vec::new(),
        }
    }

    /// Adds sixteen columns, given row by row.
    pub(crate) fn push(&mut self, rows: &[Floats]) {
        let start = self.pairs.len();
        (self.pairs).resize(start + self.inputs * PAIRS, Pairs::default());
        let scales = pack(rows.iter(), LENGTH, &mut self.pairs[start..]);
        self.scales.push(scales);
    }

    /// The blocks in a row of the input.
    pub(crate) fn inputs(&self) -> usize {
        self.inputs
    }

    /// The blocks in a row of the output.
    pub(crate) fn outputs(&self) -> usize {
        self.scales.len()
    }

    #[inline]
    pub(crate) fn panel(&self, block: usize) -> Panel<'_> {
        let depth = self.inputs * PAIRS;
        Panel {
            pairs: &self.pairs[block * depth..][..depth],
            scales: &self.scales[block],
        }
    }

    pub(crate) fn multiply<L: Lanes>(
        &self,
        lanes: L,
        rows: Rows,
        out: &mut [Floats],
        write: Write,
    ) {
        for block in 0..self.outputs() {
            let out = &mut out[block..];
            multiply(lanes, rows, self.panel(block), out, self.outputs(), write);
        }
    }

    /// Multiplies a whole plane.
    pub(crate) fn apply<L: Lanes>(
        &self,
        lanes: L,
        plane: &[Floats],
        out: &mut [Floats],
        write: Write,
    ) {
        let outs = out.chunks_mut(BATCH * self.outputs());
        for (batch, out) in plane.chunks(BATCH * self.inputs).zip(outs) {
            let rows = Quantised::of(lanes, batch, self.inputs);
            self.multiply(lanes, rows.all(), out, write);
        }
    }
}

/// Scales each of sixteen columns to this length, pairs the rows off, and returns the scales.
#[inline(always)]
pub(crate) fn pack<'a>(
    rows: impl Iterator<Item = &'a Floats> + Clone,
    length: f32,
    out: &mut [Pairs],
) -> Floats {
    let mut squares = Floats([TINY; LANES]);
    for &row in rows.clone() {
        squares = squares + row * row;
    }
    let scales = Floats(squares.0.map(|it| it.sqrt() / length));
    let (inverse, mut rows) = (Floats([1.0; LANES]) / scales, rows);
    for out in out {
        let mut next =
            || rows.next().copied().unwrap_or_default() * inverse + Floats([ROUNDER; LANES]);
        let (even, odd) = (next(), next());
        for (lane, pair) in out.0.iter_mut().enumerate() {
            *pair = [even.0[lane].to_bits() as i16, odd.0[lane].to_bits() as i16];
        }
    }
    scales
}

/// Multiplies rows by one panel. Row `i` of the product goes to `out[i * stride]`.
#[inline]
pub(crate) fn multiply<L: Lanes>(
    lanes: L,
    rows: Rows,
    panel: Panel,
    out: &mut [Floats],
    stride: usize,
    write: Write,
) {
    lanes.run(
        #[inline(always)]
        move || {
            let (count, mut done) = (rows.scales.len(), 0);
            while done < count {
                let rest = Rows {
                    pairs: &rows.pairs[done * panel.pairs.len()..],
                    scales: &rows.scales[done..],
                };
                let (left, out) = (count - done, &mut out[done * stride..]);
                // One row alone is slow, so the last two strips share what is left.
                let height = if left > L::ROWS && left < 2 * L::ROWS {
                    left / 2
                } else {
                    left
                };
                macro_rules! tallest_of {
                    ($($height:literal)*) => {
                        $(if $height <= L::ROWS && $height <= height {
                            strip::<L, $height>(lanes, rest, panel, out, stride, write)
                        } else)* {
                            strip::<L, 1>(lanes, rest, panel, out, stride, write)
                        }
                    };
                }
                done += tallest_of!(12 9 8 7 6 5 4 3 2);
            }
        },
    );
}

/// The innermost loop: `HEIGHT` rows by sixteen columns, summed in registers.
#[inline(always)]
fn strip<L: Lanes, const HEIGHT: usize>(
    lanes: L,
    rows: Rows,
    panel: Panel,
    out: &mut [Floats],
    stride: usize,
    write: Write,
) -> usize {
    let depth = panel.pairs.len();
    let mut lines = [&rows.pairs[..depth]; HEIGHT];
    for (row, line) in lines.iter_mut().enumerate() {
        *line = &rows.pairs[row * depth..][..depth];
    }
    let mut sums = [lanes.zero(); HEIGHT];
    for step in 0..depth {
        let weights = lanes.load_pairs(&panel.pairs[step]);
        for (sum, line) in sums.iter_mut().zip(&lines) {
            *sum = lanes.add_products(*sum, lanes.splat_pair(&line[step]), weights);
        }
    }
    let (columns, scales) = (lanes.load(panel.scales), &rows.scales[..HEIGHT]);
    for row in 0..HEIGHT {
        let product = lanes.float(sums[row]) * columns * lanes.splat(scales[row]);
        let out = &mut out[row * stride];
        *out = lanes.store(match write {
            Write::Over => product,
            Write::Add => product + lanes.load(out),
        });
    }
    HEIGHT
}
