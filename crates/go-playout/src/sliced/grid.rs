//! Planes: a word for each point, inside a border.

use go_board::{Point, Size};

use super::word::Word;

const WIDTH: usize = Size::MAX.lines() + 2;

/// Points are at 1 to `lines`; the slots either side are border.
pub(super) type Row<W> = [W; WIDTH];
pub(super) type Plane<W> = [Row<W>; WIDTH];

#[inline(always)]
pub(super) fn plane<W: Word>(zero: W) -> Box<Plane<W>> {
    let rows = vec![[zero; WIDTH]; WIDTH].into_boxed_slice();
    rows.try_into()
        .unwrap_or_else(|_| unreachable!("the vector has WIDTH rows"))
}

#[inline(always)]
pub(super) fn row<W: Word>(zero: W) -> Row<W> {
    [zero; WIDTH]
}

/// A point's `(y, x)` in a plane.
#[inline(always)]
pub(super) fn place(point: Point) -> (usize, usize) {
    (point.row() + 1, point.column() + 1)
}

/// Draws the border so that the eye rule needs no case for the edge: every
/// border slot counts as a friendly side, and exactly one border diagonal of
/// each edge point counts as an enemy.
#[inline(always)]
pub(super) fn draw_border<W: Word>(own: &mut Plane<W>, enemy: &mut Plane<W>, lines: usize) {
    let (zero, end) = (own[0][0].splat(0), lines + 1);
    let striped = |along: usize| along & 2 == 0;
    for along in 1..=end {
        // Each side starts with a friendly diagonal, so its far corner can make up the count.
        let hostile = if along == end {
            !striped(lines - 1)
        } else {
            striped(along)
        };
        for (y, x) in [
            (0, along),
            (along, end),
            (end, end - along),
            (end - along, 0),
        ] {
            own[y][x] = !zero;
            enemy[y][x] = if hostile { !zero } else { zero };
        }
    }
}

/// The lanes where all four sides of `x` in the middle row are marked.
#[inline(always)]
pub(super) fn all_sides<W: Word>(plane: &Plane<W>, y: usize, x: usize) -> W {
    plane[y - 1][x] & plane[y + 1][x] & plane[y][x - 1] & plane[y][x + 1]
}

/// The lanes where some side is marked.
#[inline(always)]
pub(super) fn any_side<W: Word>(plane: &Plane<W>, y: usize, x: usize) -> W {
    plane[y - 1][x] | plane[y + 1][x] | plane[y][x - 1] | plane[y][x + 1]
}

/// The lanes where at least two of four diagonals are marked.
#[inline(always)]
pub(super) fn two_of<W: Word>([a, b]: [W; 2], [c, d]: [W; 2]) -> W {
    (a & b) | (c & d) | ((a | b) & (c | d))
}
