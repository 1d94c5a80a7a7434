//! The slope of the loss by every weight, by back-propagation.
//!
//! A series goes through each block together, so that its kernels stay in the cache.

use go_board::Size;
use go_net::training::*;

use super::lessons::{Lesson, SERIES, Series};
use super::loss::{Examiner, Marks};

/// A slope, but for the channels that rectifying shut.
#[inline(always)]
pub(super) fn gated(mut slope: Cell, input: &Cell) -> Cell {
    for channel in 0..CHANNELS {
        slope.0[channel] = if input.0[channel] > 0.0 {
            slope.0[channel]
        } else {
            0.0
        };
    }
    slope
}

/// One lesson's planes.
struct Desk {
    /// Before each block, and after the last.
    trunks: Vec<Plane>,
    middles: Vec<Plane>,
    /// The slope by the trunk, on its way back.
    back: Plane,
}

/// Buffers for one size of board.
struct Room {
    size: Size,
    desks: Vec<Desk>,
    tiles: Tiles,
    /// The slopes by a block's middle, and by a convolution's rectified input.
    spare: [Plane; 2],
}

impl Room {
    fn new<T: Tiling>(size: Size) -> Room {
        let plane = Plane::new(size);
        let desk = |_| Desk {
            trunks: vec![plane.clone(); BLOCKS + 1],
            middles: vec![plane.clone(); BLOCKS],
            back: plane.clone(),
        };
        let desks = (0..SERIES).map(desk).collect();
        Room {
            size,
            desks,
            tiles: Tiles::new::<T>(size.lines()),
            spare: [plane.clone(), plane],
        }
    }
}

/// Buffers that last from batch to batch.
#[derive(Default)]
pub(super) struct School(Vec<Room>);

/// What one batch adds up.
struct Sums {
    weights: Weights,
    kernels: Vec<[Kernel; 2]>,
}

impl School {
    /// The summed slope of these lessons' loss.
    pub(super) fn slope<L: Lanes, T: Tiling>(
        &mut self,
        lanes: L,
        weights: &Weights,
        (batch, hindsight): (&[Series], f32),
        marks: &mut Marks,
    ) -> Weights {
        let network = Prepared::new::<L, T>(lanes, weights.clone());
        let reversed: Vec<_> = network
            .kernels
            .iter()
            .map(|pair| pair.each_ref().map(transposed))
            .collect();
        let mut sums = Sums {
            weights: Weights::zeroed(),
            kernels: vec![[Kernel::zeroed::<T>(), Kernel::zeroed::<T>()]; BLOCKS],
        };
        for series in batch {
            let (group, room) = (&series.lessons, self.room::<T>(series.size));
            forward::<L, T>(lanes, &network, group, room);
            let mut examiner = Examiner::new(series, hindsight);
            for (lesson, desk) in group.iter().zip(&mut room.desks).rev() {
                let heads = (&weights.heads, &mut sums.weights.heads);
                lanes.enable(
                    #[inline(always)]
                    || examiner.mark(lesson, heads, &desk.trunks[BLOCKS], &mut desk.back, marks),
                );
            }
            for block in (0..BLOCKS).rev() {
                for seat in 0..SERIES {
                    back_through_block::<L, T>(
                        lanes,
                        (block, &weights.blocks[block], &reversed[block]),
                        (room, seat),
                        &mut sums,
                    );
                }
            }
            for (lesson, desk) in group.iter().zip(&room.desks) {
                lanes.enable(
                    #[inline(always)]
                    || {
                        for site in &lesson.inputs.0 {
                            for feature in site.features() {
                                sums.weights.features[feature]
                                    .add(1.0, &desk.back.cells[site.index]);
                            }
                        }
                    },
                );
            }
        }
        for (block, kernels) in sums.weights.blocks.iter_mut().zip(&sums.kernels) {
            for (convolution, kernel) in block.convolutions.iter_mut().zip(kernels) {
                back_to_taps::<L, T>(lanes, kernel, &mut convolution.taps);
            }
        }
        sums.weights
    }

    fn room<T: Tiling>(&mut self, size: Size) -> &mut Room {
        let known = self.0.iter().position(|room| room.size == size);
        let at = known.unwrap_or_else(|| {
            self.0.push(Room::new::<T>(size));
            self.0.len() - 1
        });
        &mut self.0[at]
    }
}

fn transposed(kernel: &Kernel) -> Kernel {
    let turn = |matrix: &Matrix| {
        std::array::from_fn(|row| Cell(std::array::from_fn(|column| matrix[column].0[row])))
    };
    Kernel(kernel.0.iter().map(turn).collect())
}

fn forward<L: Lanes, T: Tiling>(lanes: L, network: &Prepared, group: &[Lesson], room: &mut Room) {
    for (lesson, desk) in group.iter().zip(&mut room.desks) {
        lanes.enable(
            #[inline(always)]
            || {
                lesson
                    .inputs
                    .embed(&network.weights.features, &mut desk.trunks[0])
            },
        );
    }
    for block in 0..BLOCKS {
        for desk in &mut room.desks {
            let (before, after) = desk.trunks.split_at_mut(block + 1);
            for row in before[block].rows() {
                after[0].cells[row.clone()].copy_from_slice(&before[block].cells[row]);
            }
            network.apply::<L, T>(
                lanes,
                block,
                [&mut after[0], &mut desk.middles[block]],
                &mut room.tiles,
            );
        }
    }
}

fn back_through_block<L: Lanes, T: Tiling>(
    lanes: L,
    (index, block, reversed): (usize, &Block, &[Kernel; 2]),
    (room, seat): (&mut Room, usize),
    sums: &mut Sums,
) {
    let (desk, [by_middle, by_input]) = (&mut room.desks[seat], &mut room.spare);
    let (trunk, middle, back) = (&desk.trunks[index], &desk.middles[index], &mut desk.back);
    let (slopes, [first, second]) = (&mut sums.weights.blocks[index], &mut sums.kernels[index]);
    back_through_convolution::<L, T>(
        lanes,
        middle,
        back,
        (&reversed[1], second),
        &mut room.tiles,
        by_input,
    );
    let mut by_bias = Cell::ZERO;
    lanes.enable(
        #[inline(always)]
        || {
            let mut by_last_bias = Cell::ZERO;
            for row in trunk.rows() {
                for at in row {
                    by_last_bias.add(1.0, &back.cells[at]);
                    by_middle.cells[at] = gated(by_input.cells[at], &middle.cells[at]);
                    by_bias.add(1.0, &by_middle.cells[at]);
                }
            }
            slopes.convolutions[1].bias.add(1.0, &by_last_bias);
        },
    );
    back_through_convolution::<L, T>(
        lanes,
        trunk,
        by_middle,
        (&reversed[0], first),
        &mut room.tiles,
        by_input,
    );
    lanes.enable(
        #[inline(always)]
        || {
            slopes.convolutions[0].bias.add(1.0, &by_bias);
            let (pooled, mut by_pooled) = (trunk.pooled(), Cell::ZERO);
            for channel in 0..CHANNELS {
                slopes.pooled[channel].add(pooled.0[channel], &by_bias);
                by_pooled.0[channel] =
                    block.pooled[channel].dot(&by_bias) / room.size.area() as f32;
            }
            for row in trunk.rows() {
                for at in row {
                    let mut slope = by_input.cells[at];
                    slope.add(1.0, &by_pooled);
                    back.cells[at].add(1.0, &gated(slope, &trunk.cells[at]));
                }
            }
        },
    );
}

/// Adds to the slope by the kernel, and sets the slope by the rectified input, whose
/// margin is left meaningless.
fn back_through_convolution<L: Lanes, T: Tiling>(
    lanes: L,
    input: &Plane,
    by_output: &Plane,
    (reversed, by_kernel): (&Kernel, &mut Kernel),
    Tiles([elements, by_products]): &mut Tiles,
    by_input: &mut Plane,
) {
    const STRIDE: usize = Plane::STRIDE;
    lanes.enable(
        #[inline(always)]
        || {
            let (side, span) = (T::Output::TO, T::Output::FROM);
            for (origin, tile) in origins::<T>(input.lines()).zip(&mut *by_products) {
                let inside = &by_output.cells[origin + STRIDE + 1..][..(side - 1) * STRIDE + side];
                for part in 0..L::PARTS {
                    transform::<L, Transposed<T::Output>>(
                        lanes,
                        #[inline(always)]
                        |row, column| lanes.load(&inside[row * STRIDE + column], part),
                        #[inline(always)]
                        |row, column, it| lanes.store(&mut tile[row * span + column], part, it),
                    );
                }
            }
        },
    );
    transform_input::<L, T>(lanes, input, elements);
    add_outer_products(lanes, elements, by_products, by_kernel);
    multiply(lanes, by_products, reversed, elements);
    lanes.enable(
        #[inline(always)]
        || {
            let span = T::Input::FROM;
            for row in input.rows() {
                by_input.cells[row].fill(Cell::ZERO);
            }
            for (origin, tile) in origins::<T>(input.lines()).zip(&*elements) {
                let around = &mut by_input.cells[origin..][..(span - 1) * STRIDE + span];
                for part in 0..L::PARTS {
                    transform::<L, Transposed<T::Input>>(
                        lanes,
                        #[inline(always)]
                        |row, column| lanes.load(&tile[row * span + column], part),
                        #[inline(always)]
                        |row, column, it| {
                            let cell = &mut around[row * STRIDE + column];
                            lanes.store(cell, part, lanes.add(it, lanes.load(cell, part)));
                        },
                    );
                }
            }
        },
    );
}

fn add_outer_products<L: Lanes>(lanes: L, left: &[Tile], right: &[Tile], sums: &mut Kernel) {
    const ROWS: usize = 8;
    lanes.enable(
        #[inline(always)]
        || {
            for (element, matrix) in sums.0.iter_mut().enumerate().take(36) {
                for first in (0..CHANNELS / ROWS).map(|it| it * ROWS) {
                    for pair in 0..L::PARTS / 2 {
                        matrix[first..first + ROWS]
                            .iter()
                            .for_each(|row| lanes.prefetch(row));
                        let mut sums = [[lanes.splat(0.0); 2]; ROWS];
                        for (left, right) in left.iter().zip(right) {
                            lanes.prefetch(&[left, right][first / ROWS % 2][element + 1]);
                            let right = [
                                lanes.load(&right[element], 2 * pair),
                                lanes.load(&right[element], 2 * pair + 1),
                            ];
                            for (row, sums) in sums.iter_mut().enumerate() {
                                let left = lanes.splat(left[element].0[first + row]);
                                *sums = [
                                    lanes.mul_add(left, right[0], sums[0]),
                                    lanes.mul_add(left, right[1], sums[1]),
                                ];
                            }
                        }
                        for (row, sums) in sums.into_iter().enumerate() {
                            for (half, sum) in sums.into_iter().enumerate() {
                                let (cell, part) = (&mut matrix[first + row], 2 * pair + half);
                                lanes.store(cell, part, lanes.add(sum, lanes.load(cell, part)));
                            }
                        }
                    }
                }
            }
        },
    );
}

fn back_to_taps<L: Lanes, T: Tiling>(lanes: L, by_kernel: &Kernel, by_taps: &mut [Matrix; 9]) {
    lanes.enable(
        #[inline(always)]
        || {
            for at in 0..CHANNELS * L::PARTS {
                let (channel, part) = (at / L::PARTS, at % L::PARTS);
                transform::<L, Transposed<T::Taps>>(
                    lanes,
                    #[inline(always)]
                    |row, column| {
                        lanes.load(&by_kernel.0[row * T::Taps::TO + column][channel], part)
                    },
                    #[inline(always)]
                    |row, column, it| {
                        lanes.store(&mut by_taps[3 * row + column][channel], part, it)
                    },
                );
            }
        },
    );
}
