//! The way from a position through the blocks to its evaluation.

use std::cell::RefCell;
use std::sync::OnceLock;

use go_board::{Board, Color, Move, Size, Symmetry};

use crate::evaluation::Evaluation;
use crate::inputs::Inputs;
use crate::lanes::{self, Lanes, Task};
use crate::mixing::{Four, Three, Tiling};
use crate::plane::Plane;
use crate::weights::{BLOCKS, Weights};
use crate::winograd::{Kernel, Tiles};

/// How many earlier moves the network looks at.
pub const HISTORY: usize = 4;

/// Small boards have their own weights, and smaller tiles.
pub fn is_small(size: Size) -> bool {
    size.lines() <= 10
}

/// Weights with their kernels worked out for one tiling.
pub struct Prepared {
    /// As they were learned.
    pub weights: Weights,
    /// For each block's convolutions.
    pub kernels: Vec<[Kernel; 2]>,
}

impl Prepared {
    /// Works the kernels out.
    pub fn new<L: Lanes, T: Tiling>(lanes: L, weights: Weights) -> Prepared {
        let kernels = weights.blocks.iter().map(|block| {
            block
                .convolutions
                .each_ref()
                .map(|it| Kernel::new::<L, T>(lanes, &it.taps))
        });
        Prepared {
            kernels: kernels.collect(),
            weights,
        }
    }

    /// Adds a block's result to `trunk`. `middle` is left with its first convolution's.
    pub fn apply<L: Lanes, T: Tiling>(
        &self,
        lanes: L,
        block: usize,
        [trunk, middle]: [&mut Plane; 2],
        tiles: &mut Tiles,
    ) {
        let (kernels, block) = (&self.kernels[block], &self.weights.blocks[block]);
        let [first, second] = &block.convolutions;
        let mut bias = first.bias;
        lanes.enable(
            #[inline(always)]
            || bias.add(1.0, &trunk.pooled().through(&block.pooled)),
        );
        tiles.convolve::<L, T>(lanes, trunk, (&kernels[0], &bias), middle, false);
        tiles.convolve::<L, T>(lanes, middle, (&kernels[1], &second.bias), trunk, true);
    }
}

/// One thread's buffers, for one size of board.
struct Room {
    planes: [Plane; 2],
    tiles: Tiles,
}

struct Table {
    bytes: &'static [u8],
    prepared: OnceLock<Prepared>,
}

static SMALL: Table = Table {
    bytes: include_bytes!("../tables/small.bin"),
    prepared: OnceLock::new(),
};
static LARGE: Table = Table {
    bytes: include_bytes!("../tables/large.bin"),
    prepared: OnceLock::new(),
};

thread_local! {
    static ROOM: RefCell<Option<Room>> = const { RefCell::new(None) };
}

/// A position, ready for whichever network suits its size.
struct Position {
    inputs: Inputs,
    size: Size,
    color: Color,
}

impl Position {
    fn new(board: &Board, color: Color, history: &[Move]) -> Position {
        // Turning each position its own way makes the errors of a search's positions cancel.
        let symmetry = Symmetry::ALL[(board.hash() % 8) as usize];
        Position {
            inputs: Inputs::new(board, color, history, symmetry),
            size: board.size(),
            color,
        }
    }

    fn look<L: Lanes, T: Tiling>(&self, lanes: L, table: &Table) -> Evaluation {
        let network = table.prepared.get_or_init(|| {
            let weights = Weights::from_bytes(table.bytes).expect("the built-in table is sound");
            Prepared::new::<L, T>(lanes, weights)
        });
        let kept = ROOM
            .take()
            .filter(|room| room.planes[0].lines() == self.size.lines());
        let mut room = kept.unwrap_or_else(|| Room {
            planes: [Plane::new(self.size), Plane::new(self.size)],
            tiles: Tiles::new::<T>(self.size.lines()),
        });
        lanes.enable(
            #[inline(always)]
            || {
                self.inputs
                    .embed(&network.weights.features, &mut room.planes[0])
            },
        );
        for block in 0..BLOCKS {
            network.apply::<L, T>(lanes, block, room.planes.each_mut(), &mut room.tiles);
        }
        let evaluation = lanes.enable(
            #[inline(always)]
            || {
                Evaluation::read(
                    &network.weights.heads,
                    &self.inputs,
                    &room.planes[0],
                    self.color,
                )
            },
        );
        ROOM.set(Some(room));
        evaluation
    }
}

impl Task for &Position {
    type Output = Evaluation;

    fn run<L: Lanes>(self, lanes: L) -> Evaluation {
        if is_small(self.size) {
            self.look::<L, Three>(lanes, &SMALL)
        } else {
            self.look::<L, Four>(lanes, &LARGE)
        }
    }
}

/// Evaluates a position with `color` to move. `history` ends with the last move,
/// and only the last few count.
pub fn evaluate(board: &Board, color: Color, history: &[Move]) -> Evaluation {
    lanes::run::<false, _>(&Position::new(board, color, history))
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use go_patterns::training::mix;

    use super::*;

    /// Any change of the weights or features changes this, and any machine gives it.
    const SIGNATURE: u64 = 6361244372695826257;

    #[test]
    fn every_vector_width_gives_the_same_bits() {
        let mut signature = 0;
        for lines in [2, 9, 10, 13, 19] {
            let (mut board, mut color, mut history) = (
                Board::new(Size::new(lines).unwrap()),
                Color::Black,
                Vec::new(),
            );
            for _ in 0..3 * lines {
                let position = Position::new(&board, color, &history);
                let widest = evaluate(&board, color, &history);
                for level in [Level::new(), Level::baseline()] {
                    assert_eq!(lanes::run_portably::<false, _>(level, &position), widest);
                }
                signature = mix(signature ^ u64::from(widest.forecast().black_wins(7.5).to_bits()));
                let Some(&(point, _)) = widest.moves().first() else {
                    break;
                };
                board.play(color, point).unwrap();
                history.push(point.into());
                color = !color;
            }
        }
        assert_eq!(signature, SIGNATURE);
    }
}
