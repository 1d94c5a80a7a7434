//! The four directions, in the order of the letters LURD.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// 0 for horizontal, 1 for vertical.
    pub(crate) fn axis(self) -> usize {
        self as usize & 1
    }

    /// This direction in a four-bit set.
    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The change of column and row.
    pub(crate) fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }
}
