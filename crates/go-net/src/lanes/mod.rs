//! Sixteen numbers at a time, on whichever instructions the CPU has.
//!
//! Every path does the same exactly rounded operations in the same order, so all give the
//! same bits. None fuses a multiply with an add, which older CPUs cannot.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::fmt;
use std::ops::{Add, Div, Mul, Sub};

use bytemuck::{Pod, Zeroable};

pub(crate) const LANES: usize = 16;

/// One cache line of floats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Floats(pub(crate) [f32; LANES]);

/// Two 16-bit integers, which one instruction multiplies by two others and sums.
pub(crate) type Pair = [i16; 2];

/// One cache line of pairs.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Pairs(pub(crate) [Pair; LANES]);

/// Proof that the CPU has a set of instructions, and the way to use them.
pub(crate) trait Lanes: Copy {
    type Float: Copy
        + Add<Output = Self::Float>
        + Sub<Output = Self::Float>
        + Mul<Output = Self::Float>
        + Div<Output = Self::Float>;
    type Int: Copy;

    /// How many rows of sums the registers hold.
    const ROWS: usize;

    /// Compiles `kernel`, which must be `#[inline(always)]`, with these instructions.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;

    fn splat(self, value: f32) -> Self::Float;
    fn load(self, from: &Floats) -> Self::Float;
    fn store(self, value: Self::Float) -> Floats;
    /// `b` unless `a` is greater.
    fn max(self, a: Self::Float, b: Self::Float) -> Self::Float;
    /// `b` unless `a` is less.
    fn min(self, a: Self::Float, b: Self::Float) -> Self::Float;
    fn sqrt(self, value: Self::Float) -> Self::Float;
    /// Adds lane `i` to lane `i + 8`, then `i + 4`, `i + 2` and `i + 1`.
    fn sum(self, value: Self::Float) -> f32;
    /// Adds the low bits of `exponent` to the exponent of `value`.
    fn shift_exponent(self, value: Self::Float, exponent: Self::Float) -> Self::Float;
    /// Rounds to even. The values must fit.
    fn shorts(self, value: Self::Float) -> [Pair; LANES / 2];

    fn zero(self) -> Self::Int;
    fn splat_pair(self, pair: &Pair) -> Self::Int;
    fn load_pairs(self, from: &Pairs) -> Self::Int;
    fn add_products(self, sums: Self::Int, a: Self::Int, b: Self::Int) -> Self::Int;
    fn float(self, value: Self::Int) -> Self::Float;
}

/// Adding this leaves a small float's nearest integer in the low bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Work that can be done on any lanes.
pub(crate) trait Task {
    type Output;

    fn on<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// A set of vector instructions that this CPU has. All give the same bits.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl Instructions {
    /// Those of this CPU, the slowest first.
    pub fn available() -> impl Iterator<Item = Instructions> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Set::Avx512),
        ];
        sets.into_iter().flatten().map(Instructions)
    }

    /// The fastest of them.
    pub fn best() -> Instructions {
        (Instructions::available().last()).unwrap_or(Instructions(Set::Portable))
    }

    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            Set::Portable => task.on(portable::Portable),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(lanes) => task.on(lanes),
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(lanes) => task.on(lanes),
        }
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(_) => "AVX-512",
        })
    }
}

#[cfg(test)]
pub(crate) use portable::Portable;
