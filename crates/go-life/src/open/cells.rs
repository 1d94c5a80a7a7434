//! Sets of up to 256 cells.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A point of a frame, or one of the four things beyond it.
pub(super) type Cell = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells([u64; 4]);

impl Cells {
    pub(super) const NONE: Cells = Cells([0; 4]);

    #[inline]
    pub(super) fn insert(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell / 64)] &= !(1 << (cell % 64));
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn len(&self) -> u8 {
        // Most frames fit in two words, and counting bits is slow in software.
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones() as u8).sum::<u8>();
        count(&self.0[..2])
            + if self.0[2] | self.0[3] == 0 {
                0
            } else {
                count(&self.0[2..])
            }
    }

    /// Calls `visit` on each cell, lowest first.
    #[inline]
    pub(super) fn each(self, mut visit: impl FnMut(Cell)) {
        for (index, mut word) in (0..).zip(self.0) {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Cells {
        let mut set = Cells::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline]
    fn bitor(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitOrAssign for Cells {
    #[inline]
    fn bitor_assign(&mut self, other: Cells) {
        *self = *self | other;
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    #[inline]
    fn bitand(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl Sub for Cells {
    type Output = Cells;

    #[inline]
    fn sub(self, other: Cells) -> Cells {
        Cells(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

/// A value for each cell, indexed without a bounds check.
#[derive(Clone, Copy, Debug)]
pub(super) struct ByCell<T>(pub(super) [T; 256]);

impl<T: Copy> ByCell<T> {
    pub(super) fn filled(value: T) -> Self {
        ByCell([value; 256])
    }
}

impl<T> std::ops::Index<Cell> for ByCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> std::ops::IndexMut<Cell> for ByCell<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}
