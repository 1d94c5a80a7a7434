//! One register of sixteen lanes, with VNNI's multiply and add in one instruction.
//!
//! Intrinsics need `unsafe` in a trait's methods. They are over twice as fast as the
//! portable twin: see `cargo xtask bench-network`.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, Div, Mul, Sub};

use bytemuck::cast;

use super::{Floats, LANES, Lanes, Pair, Pairs};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(crate) fn detect() -> Option<Avx512> {
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni"))
            .then_some(Avx512(()))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Float(__m512);

macro_rules! avx512 {
    ($value:expr) => {
        // SAFETY: only `detect` makes an `Avx512` and only that makes a `Float`, so the CPU
        // has the instructions. None of them takes a pointer.
        unsafe { $value }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Float {
            type Output = Float;

            #[inline(always)]
            fn $method(self, other: Float) -> Float {
                Float(avx512!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(Add, add, _mm512_add_ps);
operator!(Sub, sub, _mm512_sub_ps);
operator!(Mul, mul, _mm512_mul_ps);
operator!(Div, div, _mm512_div_ps);

impl Lanes for Avx512 {
    type Float = Float;
    type Int = __m512i;

    const ROWS: usize = 12;

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,avx512vnni")]
        #[inline(never)]
        fn compiled<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        avx512!(compiled(kernel))
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Float {
        Float(avx512!(_mm512_set1_ps(value)))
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
        Float(avx512!(_mm512_max_ps(a.0, b.0)))
    }

    #[inline(always)]
    fn min(self, a: Float, b: Float) -> Float {
        Float(avx512!(_mm512_min_ps(a.0, b.0)))
    }

    #[inline(always)]
    fn sqrt(self, value: Float) -> Float {
        Float(avx512!(_mm512_sqrt_ps(value.0)))
    }

    #[inline(always)]
    fn sum(self, value: Float) -> f32 {
        avx512!({
            let [low, high]: [__m256; 2] = cast(value.0);
            let [low, high]: [__m128; 2] = cast(_mm256_add_ps(low, high));
            let four = _mm_add_ps(low, high);
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        })
    }

    #[inline(always)]
    fn shift_exponent(self, value: Float, exponent: Float) -> Float {
        let shifted = avx512!(_mm512_slli_epi32::<23>(cast(exponent.0)));
        Float(cast(avx512!(_mm512_add_epi32(cast(value.0), shifted))))
    }

    #[inline(always)]
    fn shorts(self, value: Float) -> [Pair; LANES / 2] {
        cast(avx512!(_mm512_cvtsepi32_epi16(_mm512_cvtps_epi32(value.0))))
    }

    #[inline(always)]
    fn zero(self) -> __m512i {
        cast([0; LANES])
    }

    #[inline(always)]
    fn splat_pair(self, pair: &Pair) -> __m512i {
        avx512!(_mm512_set1_epi32(cast(*pair)))
    }

    #[inline(always)]
    fn load_pairs(self, from: &Pairs) -> __m512i {
        cast(*from)
    }

    #[inline(always)]
    fn add_products(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        avx512!(_mm512_dpwssd_epi32(sums, b, a))
    }

    #[inline(always)]
    fn float(self, value: __m512i) -> Float {
        Float(avx512!(_mm512_cvtepi32_ps(value)))
    }
}
