//! 512-bit vectors on any CPU that has them.
//!
//! fearless_simd uses them only from Ice Lake on, which leaves out the Skylake and
//! Cascade Lake servers that clouds are full of. The portable lanes are the safe
//! twin, and a test compares their bits.
#![allow(unsafe_code, reason = "the intrinsics need a check of the CPU")]

use std::arch::x86_64::*;

use super::Lanes;
use crate::plane::{CHANNELS, Cell};

const WIDTH: usize = 16;

/// Proof that the CPU has AVX-512F.
#[derive(Clone, Copy)]
pub(super) struct Avx512<const FUSED: bool>(());

impl<const FUSED: bool> Avx512<FUSED> {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx512f").then_some(Avx512(()))
    }
}

/// Calls a function that is safe wherever AVX-512F is.
macro_rules! wide {
    ($call:expr) => {
        // SAFETY: this is used only in methods of `Avx512`, which `detect` alone makes.
        unsafe { $call }
    };
}

impl<const FUSED: bool> Lanes for Avx512<FUSED> {
    type Vector = __m512;
    const PARTS: usize = CHANNELS / WIDTH;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        wide!(enabled(work))
    }

    #[inline(always)]
    fn load(self, cell: &Cell, part: usize) -> __m512 {
        let numbers = &cell.0[part * WIDTH..][..WIDTH];
        // SAFETY: the CPU has the instruction, and the slice is as long as the vector.
        unsafe { _mm512_loadu_ps(numbers.as_ptr()) }
    }

    #[inline(always)]
    fn store(self, cell: &mut Cell, part: usize, vector: __m512) {
        let numbers = &mut cell.0[part * WIDTH..][..WIDTH];
        // SAFETY: the CPU has the instruction, and the slice is as long as the vector.
        unsafe { _mm512_storeu_ps(numbers.as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        wide!(_mm512_set1_ps(value))
    }

    #[inline(always)]
    fn add(self, a: __m512, b: __m512) -> __m512 {
        wide!(_mm512_add_ps(a, b))
    }

    #[inline(always)]
    fn sub(self, a: __m512, b: __m512) -> __m512 {
        wide!(_mm512_sub_ps(a, b))
    }

    #[inline(always)]
    fn mul(self, a: __m512, b: __m512) -> __m512 {
        wide!(_mm512_mul_ps(a, b))
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        if FUSED {
            wide!(_mm512_fmadd_ps(a, b, c))
        } else {
            self.add(self.mul(a, b), c)
        }
    }

    #[inline(always)]
    fn rectify(self, a: __m512) -> __m512 {
        wide!(_mm512_max_ps(a, _mm512_setzero_ps()))
    }

    #[inline(always)]
    fn prefetch(self, cell: &Cell) {
        for part in 0..Self::PARTS {
            wide!(_mm_prefetch::<_MM_HINT_T0>(
                (&raw const cell.0[part * WIDTH]).cast()
            ));
        }
    }
}
