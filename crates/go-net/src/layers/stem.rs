//! The first layer. Its inputs are mostly zeros, so it adds up the weights of the ones.

use super::basic::{Weights, product};
use crate::Inputs;
use crate::kernels::matrix::Matrix;
use crate::kernels::pointwise::add_row;
use crate::kernels::scratch::Scratch;
use crate::kernels::{blocks, padded};
use crate::lanes::{Floats, Lanes};
use crate::reader::{Reader, Result};

pub(super) struct Stem {
    side: usize,
    width: usize,
    /// For each input plane, what a one adds to the square of points around it.
    stamps: Vec<Floats>,
    global: Matrix,
}

impl Stem {
    pub(super) fn read(reader: &mut Reader, channels: usize) -> Result<Stem> {
        let weights = Weights::convolution(reader, Inputs::PLANES, &[1, 3, 5, 7, 9])?
            .giving(reader, channels)?;
        let global = Weights::matrix(reader, Inputs::GLOBALS)?.giving(reader, channels)?;
        let taps = weights.side * weights.side;
        let stamp = |at: usize| {
            let row = (taps - 1 - at % taps) * Inputs::PLANES + at / taps;
            padded(&weights.values[row * channels..][..channels])
        };
        Ok(Stem {
            side: weights.side,
            width: blocks(channels),
            stamps: (0..Inputs::PLANES * taps).flat_map(stamp).collect(),
            global: global.packed(),
        })
    }

    pub(super) fn apply<L: Lanes>(&self, lanes: L, inputs: &Inputs) -> Scratch {
        let (lines, side, width) = (inputs.size().lines(), self.side, self.width);
        let mut trunk: Scratch = Scratch::zeroed(lines * lines * width);
        let (out, stamps, reach) = (&mut *trunk, &*self.stamps, side / 2);
        lanes.run(
            #[inline(always)]
            move || {
                for (point, &(mut planes)) in inputs.planes().iter().enumerate() {
                    let (y, x) = (point / lines, point % lines);
                    let left = x.saturating_sub(reach);
                    let run = (lines.min(x + reach + 1) - left) * width;
                    while planes != 0 {
                        let stamp =
                            &stamps[planes.trailing_zeros() as usize * side * side * width..];
                        planes &= planes - 1;
                        for row in y.saturating_sub(reach)..lines.min(y + reach + 1) {
                            let from = ((row + reach - y) * side + left + reach - x) * width;
                            let out = &mut out[(row * lines + left) * width..][..run];
                            for (out, weight) in out.iter_mut().zip(&stamp[from..][..run]) {
                                *out = lanes.store(lanes.load(out) + lanes.load(weight));
                            }
                        }
                    }
                }
            },
        );
        add_row(
            lanes,
            &product(lanes, &self.global, &padded(inputs.globals())),
            &mut trunk,
        );
        trunk
    }
}
