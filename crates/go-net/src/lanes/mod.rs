//! Vector instructions. Each lane does the same sums in the same order at every
//! width, so the width changes only the speed.

#[cfg(target_arch = "x86_64")]
mod avx512;

use fearless_simd::Level;
use fearless_simd::prelude::*;

use crate::plane::{CHANNELS, Cell};

/// One width of vector. A [`Cell`] is `PARTS` vectors.
pub trait Lanes: Copy {
    /// The vector.
    type Vector: Copy;
    /// How many make a cell: an even number.
    const PARTS: usize;

    /// Calls `work`, which must be inlined, with these instructions enabled.
    fn enable<R>(self, work: impl FnOnce() -> R) -> R;
    /// One part of a cell.
    fn load(self, cell: &Cell, part: usize) -> Self::Vector;
    /// Sets one part of a cell.
    fn store(self, cell: &mut Cell, part: usize, vector: Self::Vector);
    /// The same number in every lane.
    fn splat(self, value: f32) -> Self::Vector;
    /// `a + b`.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a - b`.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b`.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b + c`.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// Zero in place of negative numbers.
    fn rectify(self, a: Self::Vector) -> Self::Vector;
    /// Asks for a cell that will soon be needed.
    #[inline(always)]
    fn prefetch(self, _cell: &Cell) {}
}

/// Work for any width.
pub trait Task {
    /// Its result.
    type Output;
    /// Does it.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Runs a task on the widest vectors that this CPU has.
///
/// `FUSED` rounds a multiplication and an addition once. Training wants the speed;
/// play does without, since a CPU that lacks the instruction would crawl.
pub fn run<const FUSED: bool, T: Task>(task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(lanes) = avx512::Avx512::<FUSED>::detect() {
        return task.run(lanes);
    }
    run_portably::<FUSED, T>(Level::new(), task)
}

/// Names the two levels that differ here, as each more would slow the build.
#[cfg(target_arch = "x86_64")]
pub(crate) fn run_portably<const FUSED: bool, T: Task>(level: Level, task: T) -> T::Output {
    match (level.as_avx2(), level.as_sse2()) {
        (Some(simd), _) => task.run(Portable::<_, FUSED>(simd)),
        (_, Some(simd)) => task.run(Portable::<_, FUSED>(simd)),
        _ => unreachable!("every x86-64 has SSE2"),
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn run_portably<const FUSED: bool, T: Task>(level: Level, task: T) -> T::Output {
    fearless_simd::dispatch!(level, simd => task.run(Portable::<_, FUSED>(simd)))
}

#[derive(Clone, Copy)]
struct Portable<S, const FUSED: bool>(S);

impl<S: Simd, const FUSED: bool> Lanes for Portable<S, FUSED> {
    type Vector = S::f32s;
    const PARTS: usize = CHANNELS / S::f32s::LEN;

    #[inline(always)]
    fn enable<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.vectorize(work)
    }

    #[inline(always)]
    fn load(self, cell: &Cell, part: usize) -> S::f32s {
        S::f32s::from_slice(self.0, &cell.0[part * S::f32s::LEN..][..S::f32s::LEN])
    }

    #[inline(always)]
    fn store(self, cell: &mut Cell, part: usize, vector: S::f32s) {
        vector.store_slice(&mut cell.0[part * S::f32s::LEN..][..S::f32s::LEN]);
    }

    #[inline(always)]
    fn splat(self, value: f32) -> S::f32s {
        S::f32s::splat(self.0, value)
    }

    #[inline(always)]
    fn add(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a + b
    }

    #[inline(always)]
    fn sub(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a - b
    }

    #[inline(always)]
    fn mul(self, a: S::f32s, b: S::f32s) -> S::f32s {
        a * b
    }

    #[inline(always)]
    fn mul_add(self, a: S::f32s, b: S::f32s, c: S::f32s) -> S::f32s {
        if FUSED {
            a.mul_add_precise(b, c)
        } else {
            a * b + c
        }
    }

    #[inline(always)]
    fn rectify(self, a: S::f32s) -> S::f32s {
        a.max(self.splat(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every operation, on numbers whose products must be rounded.
    struct Sums;

    impl Task for Sums {
        type Output = Cell;

        fn run<L: Lanes>(self, lanes: L) -> Cell {
            let input = Cell(std::array::from_fn(|at| (at as f32 - 9.5) / 7.0));
            let mut output = Cell::ZERO;
            lanes.prefetch(&input);
            for part in 0..L::PARTS {
                let (a, b) = (lanes.load(&input, part), lanes.splat(0.3));
                let c = lanes.mul(lanes.add(a, b), lanes.sub(b, a));
                lanes.store(&mut output, part, lanes.rectify(lanes.mul_add(a, b, c)));
            }
            output
        }
    }

    #[test]
    fn the_widest_lanes_agree_with_the_portable_ones_fused_or_not() {
        let level = Level::new();
        assert_eq!(run::<false, _>(Sums), run_portably::<false, _>(level, Sums));
        assert_eq!(run::<true, _>(Sums), run_portably::<true, _>(level, Sums));
    }
}
