//! Words of lanes: one bit for each of many games.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

/// One or more units of 64 lanes. Nothing ever crosses from one unit to another,
/// which is why the width of a word cannot change a result.
pub(crate) trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Units in a word.
    const UNITS: usize;

    fn units(&self) -> &[u64];
    fn units_mut(&mut self) -> &mut [u64];
    /// Every unit set to `bits`. `self` only proves that the processor has the type.
    fn splat(self, bits: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn shl(self, by: u32) -> Self;
    fn shr(self, by: u32) -> Self;

    /// `set` in the lanes of `self`, and `clear` in the others.
    #[inline(always)]
    fn choose(self, set: Self, clear: Self) -> Self {
        (self & set) | (!self & clear)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.units().iter().fold(0, |any, unit| any | unit) != 0
    }
}

impl Word for u64 {
    const UNITS: usize = 1;

    #[inline(always)]
    fn units(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn units_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn splat(self, bits: u64) -> u64 {
        bits
    }

    #[inline(always)]
    fn plus(self, other: u64) -> u64 {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn shl(self, by: u32) -> u64 {
        self << by
    }

    #[inline(always)]
    fn shr(self, by: u32) -> u64 {
        self >> by
    }
}

/// The processor's own vector.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(S::u64s);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Vector<S> {
        Vector(S::u64s::splat(simd, 0))
    }
}

macro_rules! operator {
    ($Op:ident $op:ident) => {
        impl<S: Simd> $Op for Vector<S> {
            type Output = Vector<S>;

            #[inline(always)]
            fn $op(self, other: Vector<S>) -> Vector<S> {
                Vector(self.0.$op(other.0))
            }
        }
    };
}

operator!(BitAnd bitand);
operator!(BitOr bitor);
operator!(BitXor bitxor);

impl<S: Simd> Not for Vector<S> {
    type Output = Vector<S>;

    #[inline(always)]
    fn not(self) -> Vector<S> {
        self ^ self.splat(!0)
    }
}

impl<S: Simd> Word for Vector<S> {
    const UNITS: usize = S::u64s::LEN;

    #[inline(always)]
    fn units(&self) -> &[u64] {
        self.0.as_slice()
    }

    #[inline(always)]
    fn units_mut(&mut self) -> &mut [u64] {
        self.0.as_mut_slice()
    }

    #[inline(always)]
    fn splat(self, bits: u64) -> Vector<S> {
        Vector(S::u64s::splat(self.0.token(), bits))
    }

    #[inline(always)]
    fn plus(self, other: Vector<S>) -> Vector<S> {
        Vector(self.0 + other.0)
    }

    #[inline(always)]
    fn shl(self, by: u32) -> Vector<S> {
        Vector(self.0 << by)
    }

    #[inline(always)]
    fn shr(self, by: u32) -> Vector<S> {
        Vector(self.0 >> by)
    }
}
