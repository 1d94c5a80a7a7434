//! Each empty point's weight for each colour, with the sums that a draw needs.

use std::sync::LazyLock;

use go_board::{Color, Size};
use go_patterns::{Code3x3, PlayoutModel};

use super::{Grid, STRIDE, Slot, around};

/// Both colours' weights for every code, so that a change costs one look-up.
pub(super) type Table = [[u16; 2]; Code3x3::COUNT];

pub(super) fn table() -> &'static Table {
    static TABLE: LazyLock<Box<Table>> = LazyLock::new(|| {
        let model = PlayoutModel::builtin();
        let weight = |color, bits| {
            if is_eye(color, bits) {
                0
            } else {
                model.weight(color, Code3x3::from_bits(bits)) as u16
            }
        };
        let table: Vec<[u16; 2]> = (0..Code3x3::COUNT as u32)
            .map(|bits| Color::BOTH.map(|color| weight(color, bits)))
            .collect();
        table
            .into_boxed_slice()
            .try_into()
            .unwrap_or_else(|_| unreachable!("there is an entry for each code"))
    });
    &TABLE
}

/// `Board::is_eye`, on a code: each neighbour has two bits, one for each colour,
/// and the border has both.
fn is_eye(color: Color, bits: u32) -> bool {
    let (own, other) = if color == Color::Black {
        (bits, bits >> 1)
    } else {
        (bits >> 1, bits)
    };
    own & 0x55 == 0x55
        && (other & !own & 0x5500).count_ones() + u32::from(own & other & 0x5500 != 0) < 2
}

/// Black's weight in the low half and White's in the high, so that one addition
/// keeps both sums.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    points: Grid<u64>,
    rows: [u64; 32],
    total: u64,
}

const _: () = assert!(Size::MAX.lines() + 2 <= 32);

#[inline]
fn half(both: u64, color: Color) -> u64 {
    both >> (32 * color as u32) & 0xffff_ffff
}

impl Weights {
    pub(super) fn new() -> Weights {
        Weights {
            points: Grid::filled(0),
            rows: [0; 32],
            total: 0,
        }
    }

    #[inline]
    pub(super) fn get(&self, color: Color, slot: Slot) -> u64 {
        half(self.points[slot], color)
    }

    #[inline]
    pub(super) fn total(&self, color: Color) -> u64 {
        half(self.total, color)
    }

    #[inline]
    pub(super) fn set(&mut self, slot: Slot, weights: [u16; 2]) {
        let change = self.replace(slot, weights);
        self.add_to_row(slot / STRIDE, change);
    }

    /// Sets the eight neighbours of a slot, adding to each row's sum once.
    #[inline]
    pub(super) fn set_around(&mut self, slot: Slot, weights: [[u16; 2]; 8]) {
        const ROW_OF: [usize; 8] = [0, 1, 1, 2, 0, 0, 2, 2];
        let (neighbours, mut changes) = (around(slot), [0u64; 3]);
        for (direction, row) in ROW_OF.into_iter().enumerate() {
            changes[row] =
                changes[row].wrapping_add(self.replace(neighbours[direction], weights[direction]));
        }
        for (row, change) in changes.into_iter().enumerate() {
            self.add_to_row(slot / STRIDE + row - 1, change);
        }
    }

    /// Returns the change, which wraps if either weight falls.
    #[inline]
    fn replace(&mut self, slot: Slot, [black, white]: [u16; 2]) -> u64 {
        let both = u64::from(black) | u64::from(white) << 32;
        both.wrapping_sub(std::mem::replace(&mut self.points[slot], both))
    }

    #[inline]
    fn add_to_row(&mut self, row: usize, change: u64) {
        self.rows[row % 32] = self.rows[row % 32].wrapping_add(change);
        self.total = self.total.wrapping_add(change);
    }

    /// The point that holds this much of the way through the total.
    #[inline]
    pub(super) fn find(&self, color: Color, mut rest: u64) -> Slot {
        let mut row = 1;
        while rest >= half(self.rows[row % 32], color) {
            rest -= half(self.rows[row % 32], color);
            row += 1;
        }
        let mut slot = row * STRIDE + 1;
        while rest >= self.get(color, slot) {
            rest -= self.get(color, slot);
            slot += 1;
        }
        slot
    }
}
