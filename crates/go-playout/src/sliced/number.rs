//! Arithmetic on bit-sliced numbers: word `i` holds bit `i` of every lane's value.

use super::grid::Row;
use super::word::Word;

/// Enough for the points of the largest board.
pub(super) const COUNT_BITS: usize = 9;
/// Enough for the points of a row.
pub(super) const ROW_BITS: usize = 5;

/// A number of points in each lane.
pub(super) type Count<W> = [W; COUNT_BITS];

/// Adds two bits to `sum` and returns the carry.
#[inline(always)]
fn add_two<W: Word>(sum: &mut W, a: W, b: W) -> W {
    let odd = a ^ b;
    let carry = (a & b) | (odd & *sum);
    *sum = *sum ^ odd;
    carry
}

/// Adds one in the lanes of `carry`, and returns the lanes that overflowed.
#[inline(always)]
pub(super) fn increment<W: Word>(number: &mut [W], mut carry: W) -> W {
    for bit in number {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
    carry
}

/// Subtracts one in the lanes of `borrow`, and returns the lanes that were zero.
#[inline(always)]
pub(super) fn decrement<W: Word>(number: &mut [W], mut borrow: W) -> W {
    for bit in number {
        (*bit, borrow) = (*bit ^ borrow, !*bit & borrow);
    }
    borrow
}

/// Adds the number of marked points in a row to the low `bits` of `count`.
#[inline(always)]
pub(super) fn add_row<W: Word>(count: &mut Count<W>, bits: usize, row: &Row<W>, lines: usize) {
    let zero = row[0].splat(0);
    // A row is too short to carry out of the low bits twice.
    let mut carry = zero;
    for group in 0..lines.div_ceil(4) {
        let mut points = [zero; 4];
        for (x, point) in (4 * group + 1..lines + 1).zip(&mut points) {
            *point = row[x];
        }
        let first = add_two(&mut count[0], points[0], points[1]);
        let second = add_two(&mut count[0], points[2], points[3]);
        let fours = add_two(&mut count[1], first, second);
        carry = carry | increment(&mut count[2..ROW_BITS], fours);
    }
    increment(&mut count[ROW_BITS..bits.max(ROW_BITS)], carry);
}

#[inline(always)]
fn borrow_out<W: Word>(a: W, b: W, borrow: W) -> W {
    (!a & b) | (borrow & (!a | b))
}

/// The lanes where `a < b`, judged on the low `bits`.
#[inline(always)]
pub(super) fn less<W: Word>(a: &Count<W>, b: &Count<W>, bits: usize) -> W {
    let mut borrow = a[0].splat(0);
    for i in 0..bits {
        borrow = borrow_out(a[i], b[i], borrow);
    }
    borrow
}

/// Subtracts `b` from `a`, wrapping at the length of the shorter.
#[inline(always)]
pub(super) fn subtract<W: Word>(a: &mut [W], b: &[W]) {
    let mut borrow = b[0].splat(0);
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, borrow) = (*a ^ b ^ borrow, borrow_out(*a, b, borrow));
    }
}

/// One lane's value.
#[inline(always)]
pub(super) fn read<W: Word>(number: &[W], unit: usize, lane: u32) -> u32 {
    number.iter().rev().fold(0, |value, bit| {
        value << 1 | (bit.units()[unit] >> lane & 1) as u32
    })
}
