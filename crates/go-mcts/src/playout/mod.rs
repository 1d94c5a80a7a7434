//! Playouts that follow the learned shapes and answer threats.

mod board;
mod policy;
mod tactics;
#[cfg(test)]
mod tests;
mod weights;

use go_board::{Board, Color, Move, Point, PointMap, Size};

pub(crate) use self::board::FastBoard;
use crate::tuning::Tuning;

/// A point of the padded grid. Slot 0 is border, and stands for no point.
pub(crate) type Slot = usize;

/// Rows share one border column.
const STRIDE: usize = Size::MAX.lines() + 1;
/// A power of two, so that a mask stands in for the bounds check.
pub(crate) const SLOTS: usize = 512;
pub(crate) const PASS: Slot = 0;
/// Playouts last about a move a point, so this cuts off only cycles.
const MOVES_PER_POINT: usize = 3;

#[inline]
pub(crate) fn slot(point: Point) -> Slot {
    (point.row() + 1) * STRIDE + point.column() + 1
}

#[inline]
pub(crate) fn point(slot: Slot) -> Option<Point> {
    Point::new(
        (slot % STRIDE).wrapping_sub(1),
        (slot / STRIDE).wrapping_sub(1),
    )
}

pub(crate) fn move_slot(mv: Move) -> Slot {
    mv.point().map_or(PASS, slot)
}

pub(crate) fn slot_move(slot: Slot) -> Move {
    point(slot).map_or(Move::Pass, Move::Play)
}

/// The eight neighbours, in the order of `Code3x3::NEIGHBOURS`.
#[inline]
fn around(slot: Slot) -> [Slot; 8] {
    [
        slot - STRIDE,
        slot - 1,
        slot + 1,
        slot + STRIDE,
        slot - STRIDE - 1,
        slot - STRIDE + 1,
        slot + STRIDE - 1,
        slot + STRIDE + 1,
    ]
}

#[inline]
fn beside(slot: Slot) -> [Slot; 4] {
    [slot - STRIDE, slot - 1, slot + 1, slot + STRIDE]
}

/// One value for each slot.
#[derive(Clone, Copy)]
pub(crate) struct Grid<T>([T; SLOTS]);

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(value: T) -> Grid<T> {
        Grid([value; SLOTS])
    }
}

impl<T> std::ops::Index<Slot> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.0[slot % SLOTS]
    }
}

impl<T> std::ops::IndexMut<Slot> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot % SLOTS]
    }
}

/// SplitMix64. ChaCha keys it, but would be too slow to run a playout.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    #[inline]
    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }
}

/// How a playout went.
pub(crate) struct Ending {
    /// Black's area less White's.
    pub(crate) lead: i32,
    /// Who played first on each point, by `Color::sign`; 0 for no one.
    pub(crate) first: Grid<i8>,
    /// Who owns each point at the end, likewise.
    pub(crate) owner: Grid<i8>,
    /// Whether it ran to the move cap.
    pub(crate) capped: bool,
}

/// Plays the game out, with `color` to move.
pub(crate) fn play_out(
    board: &mut FastBoard,
    mut color: Color,
    tuning: &Tuning,
    dice: &mut Dice,
) -> Ending {
    let (mut first, mut passes) = (Grid::filled(0), 0);
    for _ in 0..MOVES_PER_POINT * board.size().area() {
        let slot = policy::choose(board, color, tuning, dice);
        board.play(color, slot);
        passes = if slot == PASS { passes + 1 } else { 0 };
        if passes == 2 {
            break;
        }
        if first[slot] == 0 {
            first[slot] = color.sign() as i8;
        }
        color = !color;
    }
    first[PASS] = 0;
    let (lead, owner) = board.count();
    Ending {
        lead,
        first,
        owner,
        capped: passes < 2,
    }
}

/// Each point's owner, by `Color::sign`, at the end of one playout after another.
pub fn endings(board: &Board, color: Color) -> impl Iterator<Item = PointMap<i8>> + use<> {
    let (root, mut dice) = (FastBoard::new(board, color, None), Dice(board.hash()));
    std::iter::repeat_with(move || {
        let ending = play_out(&mut root.clone(), color, &Tuning::default(), &mut dice);
        let mut owners = PointMap::filled(0);
        for point in root.size().points() {
            owners[point] = ending.owner[slot(point)];
        }
        owners
    })
}
