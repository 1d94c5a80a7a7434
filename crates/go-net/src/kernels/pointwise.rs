//! What is done to each number alone, and pooling.

use std::f32::consts::LOG2_E;

use crate::lanes::{Floats, Lanes, ROUNDER};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activation {
    Identity,
    Relu,
    Mish,
    Silu,
}

/// A scale and a bias for each channel, and then an activation.
pub(crate) struct Norm {
    pub(crate) scale: Vec<Floats>,
    pub(crate) bias: Vec<Floats>,
    pub(crate) activation: Activation,
}

impl Norm {
    /// The blocks in a row.
    pub(crate) fn width(&self) -> usize {
        self.bias.len()
    }

    pub(crate) fn apply<L: Lanes>(&self, lanes: L, plane: &[Floats], out: &mut [Floats]) {
        let (scale, bias, width) = (&*self.scale, &*self.bias, self.width());
        macro_rules! with {
            ($value:ident => $activated:expr) => {
                lanes.run(
                    #[inline(always)]
                    move || {
                        let rows = plane.chunks_exact(width).zip(out.chunks_exact_mut(width));
                        for (row, out) in rows {
                            for (((block, out), scale), bias) in
                                row.iter().zip(out).zip(scale).zip(bias)
                            {
                                let $value =
                                    lanes.load(block) * lanes.load(scale) + lanes.load(bias);
                                *out = lanes.store($activated);
                            }
                        }
                    },
                )
            };
        }
        match self.activation {
            Activation::Identity => with!(value => value),
            Activation::Relu => with!(value => lanes.max(value, lanes.splat(0.0))),
            Activation::Mish => with!(value => mish(lanes, value)),
            Activation::Silu => with!(value => silu(lanes, value)),
        }
    }
}

/// Two to a power from -126 to 126, to one part in ten thousand.
#[inline(always)]
pub(crate) fn exp2<L: Lanes>(lanes: L, power: L::Float) -> L::Float {
    let whole = power + lanes.splat(ROUNDER);
    let part = power - (whole - lanes.splat(ROUNDER));
    let cubic = (part * lanes.splat(0.055_008_93) + lanes.splat(0.242_210_96)) * part;
    let cubic = (cubic + lanes.splat(0.693_282_9)) * part + lanes.splat(1.0);
    lanes.shift_exponent(cubic, whole)
}

#[inline(always)]
fn bounded_exp2<L: Lanes>(lanes: L, power: L::Float) -> L::Float {
    let power = lanes.max(power, lanes.splat(-30.0));
    exp2(lanes, lanes.min(power, lanes.splat(30.0)))
}

#[inline(always)]
fn silu<L: Lanes>(lanes: L, value: L::Float) -> L::Float {
    value / (lanes.splat(1.0) + bounded_exp2(lanes, value * lanes.splat(-LOG2_E)))
}

#[inline(always)]
fn mish<L: Lanes>(lanes: L, value: L::Float) -> L::Float {
    let (exp, two) = (
        bounded_exp2(lanes, value * lanes.splat(LOG2_E)),
        lanes.splat(2.0),
    );
    let square = exp * (exp + two);
    value * square / (square + two)
}

/// SwiGLU: each block of the output is the SiLU of one block of the plane times the next.
pub(crate) fn gate<L: Lanes>(lanes: L, plane: &[Floats], out: &mut [Floats]) {
    lanes.run(
        #[inline(always)]
        move || {
            for ([value, gate], out) in plane.as_chunks().0.iter().zip(out) {
                *out = lanes.store(silu(lanes, lanes.load(value)) * lanes.load(gate));
            }
        },
    );
}

/// Adds one row to every row of a plane.
pub(crate) fn add_row<L: Lanes>(lanes: L, row: &[Floats], plane: &mut [Floats]) {
    lanes.run(
        #[inline(always)]
        move || {
            for out in plane.chunks_exact_mut(row.len()) {
                for (out, block) in out.iter_mut().zip(row) {
                    *out = lanes.store(lanes.load(out) + lanes.load(block));
                }
            }
        },
    );
}

/// Each channel's mean over the board, and then each one's maximum.
pub(crate) fn pool<L: Lanes>(
    lanes: L,
    plane: &[Floats],
    means: &mut [Floats],
    maxima: &mut [Floats],
) {
    let width = means.len();
    lanes.run(
        #[inline(always)]
        move || {
            for block in 0..width {
                let (mut total, mut most) = (lanes.splat(0.0), lanes.splat(-1.0));
                for row in plane.chunks_exact(width) {
                    total = total + lanes.load(&row[block]);
                    most = lanes.max(most, lanes.load(&row[block]));
                }
                means[block] = lanes.store(total / lanes.splat((plane.len() / width) as f32));
                maxima[block] = lanes.store(most);
            }
        },
    );
}
