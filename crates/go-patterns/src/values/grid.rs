//! A board with so wide a margin that no shape needs a bounds test.

use go_board::Point;

use crate::offset::{Offset, reach};

const MARGIN: usize = 6;
const STRIDE: usize = 32;
/// A power of two, so that a mask stands in for the bounds check.
const SLOTS: usize = 1024;

/// The offsets up to a reach of 12, nearest first.
pub(super) const SPIRAL: [Offset; 104] = {
    let (mut spiral, mut count) = ([(0, 0); 104], 0);
    let side = 2 * MARGIN + 1;
    let mut step = 2 * side * side;
    while count < spiral.len() {
        let (wanted, cell) = (step / (side * side), step % (side * side));
        let offset = (
            (cell % side) as isize - MARGIN as isize,
            (cell / side) as isize - MARGIN as isize,
        );
        if reach(offset) == wanted {
            spiral[count] = offset;
            count += 1;
        }
        step += 1;
    }
    spiral
};

#[inline(always)]
pub(super) fn slot(point: Point) -> usize {
    (point.row() + MARGIN) * STRIDE + point.column() + MARGIN
}

pub(super) const fn step((x, y): Offset) -> i16 {
    (y * STRIDE as isize + x) as i16
}

pub(super) struct Grid([u8; SLOTS]);

impl Grid {
    #[inline(always)]
    pub(super) fn filled(cell: u8) -> Grid {
        Grid([cell; SLOTS])
    }

    #[inline(always)]
    pub(super) fn clear_board(&mut self, lines: usize) {
        for row in MARGIN..MARGIN + lines {
            self.0[row * STRIDE + MARGIN..][..lines].fill(0);
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: usize, cell: u8) {
        self.0[slot % SLOTS] = cell;
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: usize, step: i16) -> u8 {
        self.0[slot.wrapping_add_signed(step.into()) % SLOTS]
    }
}
