//! Hash keys. They come from coordinates, not slots, so that they stay the same
//! if the board's layout changes.

use crate::{Color, Point, Size};

/// SplitMix64's output function.
const fn mix(n: u64) -> u64 {
    let z = n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

static STONES: [[u64; 2]; Point::SLOTS] = {
    let mut keys = [[0; 2]; Point::SLOTS];
    let mut index = 0;
    while index < Point::SLOTS {
        if let Some(point) = Point::from_index(index) {
            let place = (point.row() << 8 | point.column()) as u64;
            keys[index] = [mix(1 << 16 | place), mix(2 << 16 | place)];
        }
        index += 1;
    }
    keys
};

#[inline]
pub(crate) fn stone(color: Color, point: Point) -> u64 {
    STONES[point.index()][color as usize]
}

pub(crate) const fn empty_board(size: Size) -> u64 {
    mix(size.lines() as u64)
}

#[inline]
pub(crate) const fn to_move(color: Color) -> u64 {
    mix(3 << 16 | color as u64)
}

#[inline]
pub(crate) fn ko(banned: Color, point: Point) -> u64 {
    mix(stone(banned, point))
}
