//! Steps from a point, and the eight ways to turn them.

/// Columns to the right and rows up.
pub(crate) type Offset = (isize, isize);

/// The offset under rotation or reflection number `turn`, from 0 to 7.
#[inline(always)]
pub(crate) const fn turned((x, y): Offset, turn: usize) -> Offset {
    let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
    (
        if turn & 1 == 0 { x } else { -x },
        if turn & 2 == 0 { y } else { -y },
    )
}

/// The offset that [`turned`] takes to this one.
#[inline(always)]
pub(crate) const fn unturned(offset: Offset, turn: usize) -> Offset {
    turned(turned(offset, turn & 3), turn & 4)
}

#[inline(always)]
pub(crate) fn between(from: go_board::Point, to: go_board::Point) -> Offset {
    (
        to.column() as isize - from.column() as isize,
        to.row() as isize - from.row() as isize,
    )
}

/// A distance whose circles are nearly round: 2 to a neighbour, 3 to a
/// diagonal, 4 to a one-point jump, 5 to a knight's move.
#[inline(always)]
pub(crate) const fn reach((x, y): Offset) -> usize {
    let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
    x + y + if x > y { x } else { y }
}
