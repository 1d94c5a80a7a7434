//! The constant matrices of [Winograd's method](crate::winograd), for each size of tile.

use std::marker::PhantomData;

use crate::lanes::Lanes;

/// The most lines that a tile reads.
pub(crate) const SPAN: usize = 6;

/// A small constant matrix, which is applied along both axes of a tile.
pub trait Mixing {
    /// The lines that go in.
    const FROM: usize;
    /// The lines that come out.
    const TO: usize;
    /// A row for each line that comes out, filled up with zeros.
    const FACTORS: [[f32; SPAN]; SPAN];
}

/// The mixing that carries a slope back through `M`.
pub struct Transposed<M>(PhantomData<M>);

impl<M: Mixing> Mixing for Transposed<M> {
    const FROM: usize = M::TO;
    const TO: usize = M::FROM;
    const FACTORS: [[f32; SPAN]; SPAN] = {
        let (mut factors, mut at) = ([[0.0; SPAN]; SPAN], 0);
        while at < SPAN * SPAN {
            factors[at / SPAN][at % SPAN] = M::FACTORS[at % SPAN][at / SPAN];
            at += 1;
        }
        factors
    };
}

/// A size of tile.
pub trait Tiling {
    /// From the points around a tile to elements.
    type Input: Mixing;
    /// From a convolution's nine taps to a matrix for each element.
    type Taps: Mixing;
    /// From elements to the tile's points.
    type Output: Mixing;
}

macro_rules! mixing {
    ($name:ident, $from:literal: $([$($factor:expr),*]),* $(,)?) => {
        pub struct $name;

        impl Mixing for $name {
            const FROM: usize = $from;
            const TO: usize = [$([$($factor),*]),*].len();
            const FACTORS: [[f32; SPAN]; SPAN] = padded([$([$($factor),*]),*]);
        }
    };
}

const fn padded<const FROM: usize, const TO: usize>(
    rows: [[f32; FROM]; TO],
) -> [[f32; SPAN]; SPAN] {
    let (mut factors, mut at) = ([[0.0; SPAN]; SPAN], 0);
    while at < FROM * TO {
        factors[at / FROM][at % FROM] = rows[at / FROM][at % FROM];
        at += 1;
    }
    factors
}

/// Tiles of 3x3, which fit 9x9 exactly.
pub struct Three;

mixing!(ThreeInput, 5:
    [2., -1., -2., 1., 0.],
    [0., -2., -1., 1., 0.],
    [0., 2., -3., 1., 0.],
    [0., -1., 0., 1., 0.],
    [0., 2., -1., -2., 1.],
);
mixing!(ThreeTaps, 3:
    [0.5, 0., 0.],
    [-0.5, -0.5, -0.5],
    [-1. / 6., 1. / 6., -1. / 6.],
    [1. / 6., 1. / 3., 2. / 3.],
    [0., 0., 1.],
);
mixing!(ThreeOutput, 5:
    [1., 1., 1., 1., 0.],
    [0., 1., -1., 2., 0.],
    [0., 1., 1., 4., 1.],
);

impl Tiling for Three {
    type Input = ThreeInput;
    type Taps = ThreeTaps;
    type Output = ThreeOutput;
}

/// Tiles of 4x4.
pub struct Four;

mixing!(FourInput, 6:
    [4., 0., -5., 0., 1., 0.],
    [0., -4., -4., 1., 1., 0.],
    [0., 4., -4., -1., 1., 0.],
    [0., -2., -1., 2., 1., 0.],
    [0., 2., -1., -2., 1., 0.],
    [0., 4., 0., -5., 0., 1.],
);
mixing!(FourTaps, 3:
    [0.25, 0., 0.],
    [-1. / 6., -1. / 6., -1. / 6.],
    [-1. / 6., 1. / 6., -1. / 6.],
    [1. / 24., 1. / 12., 1. / 6.],
    [1. / 24., -1. / 12., 1. / 6.],
    [0., 0., 1.],
);
mixing!(FourOutput, 6:
    [1., 1., 1., 1., 1., 0.],
    [0., 1., -1., 2., -2., 0.],
    [0., 1., 1., 4., 4., 0.],
    [0., 1., -1., 8., -8., 1.],
);

impl Tiling for Four {
    type Input = FourInput;
    type Taps = FourTaps;
    type Output = FourOutput;
}

/// Mixes one line of vectors. It is written out, so that the factors are constants
/// and those that are zero cost nothing.
#[inline(always)]
fn mix_line<L: Lanes, M: Mixing>(lanes: L, line: [L::Vector; SPAN]) -> [L::Vector; SPAN] {
    macro_rules! sum {
        // From the end, where the factor is mostly 1.
        ($to:literal) => { sum!($to: 5 4 3 2 1 0) };
        ($to:literal: $($from:literal)*) => {{
            let mut sum = line[0];
            $(
                let factor = const { M::FACTORS[$to][$from] };
                if const { last_term(M::FACTORS[$to]) == $from } {
                    sum = lanes.mul(lanes.splat(factor), line[$from]);
                } else if const { M::FACTORS[$to][$from] == 1.0 } {
                    sum = lanes.add(sum, line[$from]);
                } else if const { M::FACTORS[$to][$from] == -1.0 } {
                    sum = lanes.sub(sum, line[$from]);
                } else if const { M::FACTORS[$to][$from] != 0.0 } {
                    sum = lanes.mul_add(lanes.splat(factor), line[$from], sum);
                }
            )*
            sum
        }};
    }
    [sum!(0), sum!(1), sum!(2), sum!(3), sum!(4), sum!(5)]
}

/// The place of the last factor that is not zero, or `SPAN`.
const fn last_term(factors: [f32; SPAN]) -> usize {
    let (mut last, mut at) = (SPAN, 0);
    while at < SPAN {
        if factors[at] != 0.0 {
            last = at;
        }
        at += 1;
    }
    last
}

/// Mixes a square of vectors along both axes. Both closures take a row and a column.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "constant bounds unroll")]
pub fn transform<L: Lanes, M: Mixing>(
    lanes: L,
    load: impl Fn(usize, usize) -> L::Vector,
    mut store: impl FnMut(usize, usize, L::Vector),
) {
    let blank = [lanes.splat(0.0); SPAN];
    let mut half = [blank; SPAN];
    for row in 0..M::FROM {
        let mut line = blank;
        for column in 0..M::FROM {
            line[column] = load(row, column);
        }
        half[row] = mix_line::<L, M>(lanes, line);
    }
    for column in 0..M::TO {
        let mut line = blank;
        for row in 0..M::FROM {
            line[row] = half[row][column];
        }
        let mixed = mix_line::<L, M>(lanes, line);
        for row in 0..M::TO {
            store(row, column, mixed[row]);
        }
    }
}
