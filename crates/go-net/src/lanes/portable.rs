//! Arrays, and the small vectors that every CPU has, such as SSE2's and NEON's. It is the
//! safe twin of the other paths.

use std::array::from_fn;
use std::ops::{Add, Div, Mul, Sub};

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{Floats, LANES, Lanes, Pair, Pairs, ROUNDER};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

#[inline(always)]
fn zip(a: Floats, b: Floats, each: impl Fn(f32, f32) -> f32) -> Floats {
    Floats(from_fn(|lane| each(a.0[lane], b.0[lane])))
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Floats {
            type Output = Floats;

            #[inline(always)]
            fn $method(self, other: Floats) -> Floats {
                zip(self, other, f32::$method)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl Lanes for Portable {
    type Float = Floats;
    type Int = [i32x4; 4];

    const ROWS: usize = 2;

    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Floats {
        Floats([value; LANES])
    }

    #[inline(always)]
    fn load(self, from: &Floats) -> Floats {
        *from
    }

    #[inline(always)]
    fn store(self, value: Floats) -> Floats {
        value
    }

    #[inline(always)]
    fn max(self, a: Floats, b: Floats) -> Floats {
        zip(a, b, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    fn min(self, a: Floats, b: Floats) -> Floats {
        zip(a, b, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    fn sqrt(self, value: Floats) -> Floats {
        Floats(value.0.map(f32::sqrt))
    }

    #[inline(always)]
    fn sum(self, Floats(value): Floats) -> f32 {
        let eight: [f32; 8] = from_fn(|lane| value[lane] + value[lane + 8]);
        let four: [f32; 4] = from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }

    #[inline(always)]
    fn shift_exponent(self, value: Floats, exponent: Floats) -> Floats {
        zip(value, exponent, |value, exponent| {
            f32::from_bits(value.to_bits().wrapping_add(exponent.to_bits() << 23))
        })
    }

    #[inline(always)]
    fn shorts(self, value: Floats) -> [Pair; LANES / 2] {
        cast(value.0.map(|it| (it + ROUNDER).to_bits() as i16))
    }

    #[inline(always)]
    fn zero(self) -> Self::Int {
        [i32x4::ZERO; 4]
    }

    #[inline(always)]
    fn splat_pair(self, pair: &Pair) -> Self::Int {
        [i32x4::splat(cast(*pair)); 4]
    }

    #[inline(always)]
    fn load_pairs(self, from: &Pairs) -> Self::Int {
        cast(*from)
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Int, a: Self::Int, b: Self::Int) -> Self::Int {
        from_fn(|part| sums[part] + cast::<_, i16x8>(a[part]).dot(cast(b[part])))
    }

    #[inline(always)]
    fn float(self, value: Self::Int) -> Floats {
        cast(value.map(i32x4::round_float))
    }
}
