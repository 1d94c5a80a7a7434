//! The stones that the network sees around a point, found without a search.

use go_board::{Point, PointSet, Size};

use super::features::{STONE, STONE_KINDS, WINDOW};
use super::grid::{Grid, SPIRAL, slot, step};
use crate::offset::{Offset, turned};

/// How far the window reaches to either side, in each of its rows.
const HALF_WIDTHS: [usize; 9] = [1, 3, 3, 4, 4, 4, 3, 3, 1];
const RADIUS: usize = HALF_WIDTHS.len() / 2;

/// The window's points row by row, its centre included: the bits of a mask.
const BITS: [Offset; 64] = {
    let (mut bits, mut bit, mut row) = ([(0, 0); 64], 0, 0);
    while row < HALF_WIDTHS.len() {
        let mut x = -(HALF_WIDTHS[row] as isize);
        while x <= HALF_WIDTHS[row] as isize {
            bits[bit] = (x, row as isize - RADIUS as isize);
            (bit, x) = (bit + 1, x + 1);
        }
        row += 1;
    }
    bits
};

/// For each orientation and bit, the step there and its first feature.
static PLACES: [[(i16, u16); 64]; 8] = {
    let (mut places, mut at) = ([[(0, 0); 64]; 8], 0);
    while at < 8 * WINDOW {
        let (turn, place) = (at / WINDOW, at % WINDOW);
        let (offset, mut bit) = (turned(SPIRAL[place], turn), 0);
        while BITS[bit].0 != offset.0 || BITS[bit].1 != offset.1 {
            bit += 1;
        }
        places[turn][bit] = (step(offset), (STONE + place * STONE_KINDS) as u16);
        at += 1;
    }
    places
};

pub(super) struct Windows {
    /// A bit for each stone, with a margin on every side.
    rows: [u32; Size::MAX.lines() + 2 * RADIUS],
    kinds: Grid,
}

impl Windows {
    pub(super) fn new(stones: PointSet) -> Windows {
        let mut windows = Windows {
            rows: [0; _],
            kinds: Grid::filled(0),
        };
        for stone in stones {
            windows.rows[stone.row() + RADIUS] |= 1 << (stone.column() + RADIUS);
        }
        windows
    }

    pub(super) fn set_kind(&mut self, stone: Point, kind: usize) {
        self.kinds.set(slot(stone), kind as u8);
    }

    /// Gives the feature of each stone around an empty point.
    #[inline(always)]
    pub(super) fn visit(&self, point: Point, turn: usize, mut feature: impl FnMut(usize)) {
        let rows = &self.rows[point.row()..][..HALF_WIDTHS.len()];
        let (mut stones, mut bit, column) = (0_u64, 0, point.column());
        for (row, half) in rows.iter().zip(HALF_WIDTHS) {
            let part = row >> column >> (RADIUS - half) & ((2 << (2 * half)) - 1);
            stones |= u64::from(part) << bit;
            bit += 2 * half + 1;
        }
        let (at, places) = (slot(point), &PLACES[turn % 8]);
        while stones != 0 {
            let (step, first) = places[stones.trailing_zeros() as usize];
            feature(usize::from(first) + usize::from(self.kinds.get(at, step)));
            stones &= stones - 1;
        }
    }
}
