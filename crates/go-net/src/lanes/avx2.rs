//! Two registers of eight lanes.
//!
//! Intrinsics need `unsafe` in a trait's methods. They are over twice as fast as the
//! portable twin: see `cargo xtask bench-network`.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, Div, Mul, Sub};

use bytemuck::cast;

use super::{Floats, LANES, Lanes, Pair, Pairs};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Avx2> {
        is_x86_feature_detected!("avx2").then_some(Avx2(()))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Float([__m256; 2]);

macro_rules! avx2 {
    ($value:expr) => {
        // SAFETY: only `detect` makes an `Avx2` and only that makes a `Float`, so the CPU
        // has the instructions. None of them takes a pointer.
        unsafe { $value }
    };
}

macro_rules! halves {
    ($intrinsic:expr, $($operand:expr),+) => {
        avx2!([$intrinsic($($operand[0]),+), $intrinsic($($operand[1]),+)])
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Float {
            type Output = Float;

            #[inline(always)]
            fn $method(self, other: Float) -> Float {
                Float(halves!($intrinsic, self.0, other.0))
            }
        }
    };
}

operator!(Add, add, _mm256_add_ps);
operator!(Sub, sub, _mm256_sub_ps);
operator!(Mul, mul, _mm256_mul_ps);
operator!(Div, div, _mm256_div_ps);

impl Lanes for Avx2 {
    type Float = Float;
    type Int = [__m256i; 2];

    const ROWS: usize = 6;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn compiled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        avx2!(compiled(kernel))
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Float {
        Float([avx2!(_mm256_set1_ps(value)); 2])
    }

    #[inline(always)]
    fn load(self, from: &Floats) -> Float {
        Float(cast(*from))
    }

    #[inline(always)]
    fn store(self, value: Float) -> Floats {
        cast(value.0)
    }

    #[inline(always)]
    fn max(self, a: Float, b: Float) -> Float {
        Float(halves!(_mm256_max_ps, a.0, b.0))
    }

    #[inline(always)]
    fn min(self, a: Float, b: Float) -> Float {
        Float(halves!(_mm256_min_ps, a.0, b.0))
    }

    #[inline(always)]
    fn sqrt(self, value: Float) -> Float {
        Float(halves!(_mm256_sqrt_ps, value.0))
    }

    #[inline(always)]
    fn sum(self, Float([low, high]): Float) -> f32 {
        avx2!({
            let [low, high]: [__m128; 2] = cast(_mm256_add_ps(low, high));
            let four = _mm_add_ps(low, high);
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        })
    }

    #[inline(always)]
    fn shift_exponent(self, value: Float, exponent: Float) -> Float {
        let [value, exponent]: [Self::Int; 2] = cast([value.0, exponent.0]);
        let shifted = halves!(_mm256_slli_epi32::<23>, exponent);
        Float(cast(halves!(_mm256_add_epi32, value, shifted)))
    }

    #[inline(always)]
    fn shorts(self, value: Float) -> [Pair; LANES / 2] {
        let [low, high] = halves!(_mm256_cvtps_epi32, value.0);
        cast(avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(
            _mm256_packs_epi32(low, high)
        )))
    }

    #[inline(always)]
    fn zero(self) -> Self::Int {
        cast([0; LANES])
    }

    #[inline(always)]
    fn splat_pair(self, pair: &Pair) -> Self::Int {
        [avx2!(_mm256_set1_epi32(cast(*pair))); 2]
    }

    #[inline(always)]
    fn load_pairs(self, from: &Pairs) -> Self::Int {
        cast(*from)
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Int, a: Self::Int, b: Self::Int) -> Self::Int {
        let products = halves!(_mm256_madd_epi16, a, b);
        halves!(_mm256_add_epi32, sums, products)
    }

    #[inline(always)]
    fn float(self, value: Self::Int) -> Float {
        Float(halves!(_mm256_cvtepi32_ps, value))
    }
}
