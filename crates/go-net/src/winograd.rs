//! 3x3 convolution by Winograd's minimal filtering, which needs under a third of
//! the multiplications.
//!
//! The board is cut into tiles. Each tile's surroundings are mixed into elements,
//! each element goes through its own matrix, and the results are mixed back.

use crate::lanes::Lanes;
use crate::mixing::{Mixing, SPAN, Tiling, transform};
use crate::plane::{CHANNELS, Cell, Matrix, Plane};

/// A tile's elements, row by row. The spare cell spreads tiles over the cache's sets.
pub type Tile = [Cell; SPAN * SPAN + 1];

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
    use std::marker::PhantomData;

    use go_board::Size;
    use go_patterns::training::mix;

    use super::*;
    use crate::lanes::{Task, run};
    use crate::mixing::{Four, Three};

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
