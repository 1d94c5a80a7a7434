//! 3x3 convolution by Winograd's minimal filtering, which
//! needs under a third of the multiplications.
//!
//! The board is cut into tiles. Each tile's surroundings are mixed into elements,
//! each element goes through its own matrix, and the results are mixed back.

use std::marker::PhantomData;

use crate::lanes::Lanes;
use crate::plane::{CHANNELS, Cell, Matrix, Plane};

/// The most lines that a tile reads.
const SPAN: usize = 6;

/// A tile's elements, row by row. The spare cell spreads tiles over the cache's sets.
pub type Tile = [Cell; SPAN * SPAN + 1];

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

/// A convolution's matrix for each element.
#[derive(Clone)]
pub struct Kernel(pub Vec<Matrix>);

impl Kernel {
    /// All zero.
    pub fn zeroed<T: Tiling>() -> Kernel {
        Kernel(vec![[Cell::ZERO; CHANNELS]; T::Input::TO * T::Input::TO])
    }

    /// From the nine taps, row by row.
    pub(crate) fn new<L: Lanes, T: Tiling>(lanes: L, taps: &[Matrix; 9]) -> Kernel {
        let mut kernel = Kernel::zeroed::<T>();
        lanes.enable(
            #[inline(always)]
            || {
                for at in 0..CHANNELS * L::PARTS {
                    let (channel, part) = (at / L::PARTS, at % L::PARTS);
                    transform::<L, T::Taps>(
                        lanes,
                        #[inline(always)]
                        |row, column| lanes.load(&taps[3 * row + column][channel], part),
                        #[inline(always)]
                        |row, column, it| {
                            lanes.store(
                                &mut kernel.0[row * T::Taps::TO + column][channel],
                                part,
                                it,
                            )
                        },
                    );
                }
            },
        );
        kernel
    }
}

/// Where each tile's surroundings start in a plane.
#[inline(always)]
pub fn origins<T: Tiling>(lines: usize) -> impl Iterator<Item = usize> {
    let across = lines.div_ceil(T::Output::TO);
    (0..across * across)
        .map(move |tile| T::Output::TO * (tile / across * Plane::STRIDE + tile % across))
}

/// The elements of a rectified plane.
pub fn transform_input<L: Lanes, T: Tiling>(lanes: L, input: &Plane, tiles: &mut [Tile]) {
    lanes.enable(
        #[inline(always)]
        || {
            for (origin, tile) in origins::<T>(input.lines()).zip(tiles) {
                let around =
                    &input.cells[origin..][..(T::Input::FROM - 1) * Plane::STRIDE + T::Input::FROM];
                for part in 0..L::PARTS {
                    transform::<L, T::Input>(
                        lanes,
                        #[inline(always)]
                        |row, column| {
                            lanes.rectify(lanes.load(&around[row * Plane::STRIDE + column], part))
                        },
                        #[inline(always)]
                        |row, column, it| {
                            lanes.store(&mut tile[row * T::Input::TO + column], part, it)
                        },
                    );
                }
            }
        },
    );
}

/// Puts each element of each tile through its matrix.
pub fn multiply<L: Lanes>(lanes: L, input: &[Tile], kernel: &Kernel, output: &mut [Tile]) {
    lanes.enable(
        #[inline(always)]
        || {
            for (element, matrix) in kernel.0.iter().enumerate().take(SPAN * SPAN) {
                let next = kernel.0.get(element + 1).unwrap_or(matrix);
                // Five tiles' sums, two vectors each, are what sixteen registers hold.
                for (input, output) in input.chunks(5).zip(output.chunks_mut(5)) {
                    match input.len() {
                        1 => multiply_some::<L, 1>(lanes, input, element, [matrix, next], output),
                        2 => multiply_some::<L, 2>(lanes, input, element, [matrix, next], output),
                        3 => multiply_some::<L, 3>(lanes, input, element, [matrix, next], output),
                        4 => multiply_some::<L, 4>(lanes, input, element, [matrix, next], output),
                        _ => multiply_some::<L, 5>(lanes, input, element, [matrix, next], output),
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn multiply_some<L: Lanes, const TILES: usize>(
    lanes: L,
    input: &[Tile],
    element: usize,
    [matrix, next]: [&Matrix; 2],
    output: &mut [Tile],
) {
    let (input, output) = (&input[..TILES], &mut output[..TILES]);
    for tile in 0..TILES {
        lanes.prefetch(&input[tile][element + 1]);
        lanes.prefetch(&output[tile][element + 1]);
    }
    for pair in 0..L::PARTS / 2 {
        let mut sums = [[lanes.splat(0.0); 2]; TILES];
        for (channel, row) in matrix.iter().enumerate() {
            lanes.prefetch(&next[channel]);
            let weights = [lanes.load(row, 2 * pair), lanes.load(row, 2 * pair + 1)];
            for tile in 0..TILES {
                let value = lanes.splat(input[tile][element].0[channel]);
                sums[tile][0] = lanes.mul_add(value, weights[0], sums[tile][0]);
                sums[tile][1] = lanes.mul_add(value, weights[1], sums[tile][1]);
            }
        }
        for tile in 0..TILES {
            lanes.store(&mut output[tile][element], 2 * pair, sums[tile][0]);
            lanes.store(&mut output[tile][element], 2 * pair + 1, sums[tile][1]);
        }
    }
}

/// Room for one board's tiles, on both sides of the multiplication.
pub struct Tiles(pub [Vec<Tile>; 2]);

impl Tiles {
    /// For a board of so many lines.
    pub fn new<T: Tiling>(lines: usize) -> Tiles {
        let tiles = vec![[Cell::ZERO; SPAN * SPAN + 1]; origins::<T>(lines).count()];
        Tiles([tiles.clone(), tiles])
    }

    /// Convolves the rectified `input`, and adds `bias`. The result replaces `output`,
    /// or is added to it.
    pub(crate) fn convolve<L: Lanes, T: Tiling>(
        &mut self,
        lanes: L,
        input: &Plane,
        (kernel, bias): (&Kernel, &Cell),
        output: &mut Plane,
        adds: bool,
    ) {
        let [before, after] = &mut self.0;
        transform_input::<L, T>(lanes, input, before);
        multiply(lanes, before, kernel, after);
        lanes.enable(
            #[inline(always)]
            || {
                let side = T::Output::TO;
                for (origin, tile) in origins::<T>(input.lines()).zip(&*after) {
                    let inside = &mut output.cells[origin + Plane::STRIDE + 1..]
                        [..(side - 1) * Plane::STRIDE + side];
                    for part in 0..L::PARTS {
                        let bias = lanes.load(bias, part);
                        transform::<L, T::Output>(
                            lanes,
                            #[inline(always)]
                            |row, column| lanes.load(&tile[row * T::Output::FROM + column], part),
                            #[inline(always)]
                            |row, column, it| {
                                let (cell, it) = (
                                    &mut inside[row * Plane::STRIDE + column],
                                    lanes.add(it, bias),
                                );
                                let it = if adds {
                                    lanes.add(it, lanes.load(cell, part))
                                } else {
                                    it
                                };
                                lanes.store(cell, part, it);
                            },
                        );
                    }
                }
                output.trim(input.lines().next_multiple_of(side));
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use go_board::Size;
    use go_patterns::training::mix;

    use super::*;
    use crate::lanes::{Task, run};

    fn noise(key: usize) -> Cell {
        let number =
            |channel| (mix((key * CHANNELS + channel + 1) as u64) % 2001) as f32 / 1000.0 - 1.0;
        Cell(std::array::from_fn(number))
    }

    struct Compare<T>(Size, PhantomData<T>);

    impl<T: Tiling> Task for Compare<T> {
        type Output = ();

        fn run<L: Lanes>(self, lanes: L) {
            let taps =
                std::array::from_fn(|tap| std::array::from_fn(|row| noise(1000 + 100 * tap + row)));
            let (mut input, bias) = (Plane::new(self.0), noise(0));
            let mut fast = input.clone();
            for at in input.rows().flatten() {
                input.cells[at] = noise(at);
            }
            let mut slow = input.clone();
            for at in input.rows().flatten() {
                slow.cells[at] = bias;
                for (tap, matrix) in taps.iter().enumerate() {
                    let from = at + tap / 3 * Plane::STRIDE + tap % 3 - Plane::STRIDE - 1;
                    slow.cells[at].add(1.0, &input.cells[from].rectified().through(matrix));
                }
            }
            let kernel = Kernel::new::<L, T>(lanes, &taps);
            Tiles::new::<T>(self.0.lines()).convolve::<L, T>(
                lanes,
                &input,
                (&kernel, &bias),
                &mut fast,
                false,
            );
            for (fast, slow) in fast.cells.iter().zip(&slow.cells) {
                assert!(
                    fast.0.iter().zip(slow.0).all(|(a, b)| (a - b).abs() < 1e-3),
                    "{:?}",
                    self.0
                );
            }
        }
    }

    #[test]
    fn tiles_give_what_the_plain_sum_gives() {
        for size in (2..=19).map(|lines| Size::new(lines).unwrap()) {
            run::<false, _>(Compare::<Three>(size, PhantomData));
            run::<false, _>(Compare::<Four>(size, PhantomData));
        }
    }
}
