//! The eight points around a move, as one small number.

use go_board::{Board, Color, Point};

use crate::offset::{Offset, turned};

const OFF_BOARD: u32 = 3;
const ATARI_SHIFT: usize = 16;
/// The low bit of each neighbour.
const LOW_BITS: u32 = 0x5555;

/// The 3x3 neighbourhood of an empty point, which a playout board can keep up
/// to date stone by stone.
///
/// Neighbour `n` of [`NEIGHBOURS`](Self::NEIGHBOURS) takes bits `2n` and
/// `2n + 1`: 0 is empty, 1 black, 2 white and 3 off the board. For the first
/// four, bit `16 + n` is set if the neighbour is a stone in atari.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code3x3(u32);

impl Code3x3 {
    /// One more than the [`bits`](Self::bits) of any code.
    pub const COUNT: usize = 1 << 20;

    /// Columns to the right and rows up: below, left, right and above, then the
    /// diagonals. Neighbour `n` sees this point as its neighbour `n ^ 3`.
    pub const NEIGHBOURS: [(isize, isize); 8] = [
        (0, -1),
        (-1, 0),
        (1, 0),
        (0, 1),
        (-1, -1),
        (1, -1),
        (-1, 1),
        (1, 1),
    ];

    /// The code of a point, worked out from scratch.
    pub fn at(board: &Board, point: Point) -> Code3x3 {
        let mut code = Code3x3(0);
        for (n, (right, up)) in Self::NEIGHBOURS.into_iter().enumerate() {
            code = match board.size().offset(point, right, up) {
                Some(it) => code
                    .with_stone(n, board.stone(it))
                    .with_atari(n, board.liberty_count(it) == 1),
                None => Code3x3(code.0 | OFF_BOARD << (2 * n)),
            };
        }
        code
    }

    /// The code with these low 20 bits.
    #[inline]
    pub const fn from_bits(bits: u32) -> Code3x3 {
        Code3x3(bits % Self::COUNT as u32)
    }

    /// The code as a number.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The code after a stone lands on neighbour `n`, from 0 to 7, or leaves it.
    /// The neighbour is then not in atari.
    #[inline]
    #[must_use]
    pub fn with_stone(self, n: usize, stone: Option<Color>) -> Code3x3 {
        let (cell, shift) = (stone.map_or(0, cell_of), 2 * (n % 8));
        Code3x3(self.0 & !(3 << shift) | cell << shift).with_atari(n, false)
    }

    /// The code after neighbour `n` gets into atari or out of it. Diagonal
    /// neighbours change nothing.
    #[inline]
    #[must_use]
    pub fn with_atari(self, n: usize, atari: bool) -> Code3x3 {
        let bit = 1 << (ATARI_SHIFT + n % 8);
        Code3x3::from_bits(if atari { self.0 | bit } else { self.0 & !bit })
    }

    /// The code with the colours swapped.
    #[inline]
    #[must_use]
    pub const fn inverted(self) -> Code3x3 {
        let stones = (self.0 ^ self.0 >> 1) & LOW_BITS;
        Code3x3(self.0 ^ (stones * 3))
    }

    fn cell(self, n: usize) -> u32 {
        self.0 >> (2 * n) & 3
    }

    fn in_atari(self, n: usize) -> bool {
        self.0 >> (ATARI_SHIFT + n) & 1 != 0
    }

    pub(super) fn orientations(self) -> [Code3x3; 8] {
        std::array::from_fn(|turn| {
            let moved = Self::NEIGHBOURS.into_iter().enumerate().map(|(n, offset)| {
                let to = neighbour(turned(offset, turn));
                self.cell(n) << (2 * to) | u32::from(self.in_atari(n)) << (ATARI_SHIFT + to)
            });
            Code3x3(moved.sum())
        })
    }

    /// Whether some board has this code at a point where Black's stone would live.
    pub(super) fn is_playable(self) -> bool {
        let off = |n: usize| self.cell(n) == OFF_BOARD;
        let edges_fit = Self::NEIGHBOURS
            .into_iter()
            .enumerate()
            .skip(4)
            .all(|(n, (x, y))| off(n) == (off(neighbour((x, 0))) || off(neighbour((0, y)))));
        let ataris_fit = (0..4).all(|n| !self.in_atari(n) || matches!(self.cell(n), 1 | 2));
        let breathes = |n| {
            matches!(
                (self.cell(n), self.in_atari(n)),
                (0, _) | (1, false) | (2, true)
            )
        };
        edges_fit && ataris_fit && (0..4).all(|n| !(off(n) && off(n ^ 3))) && (0..4).any(breathes)
    }
}

#[inline]
fn cell_of(color: Color) -> u32 {
    if color == Color::Black { 1 } else { 2 }
}

fn neighbour(offset: Offset) -> usize {
    let found = Code3x3::NEIGHBOURS.iter().position(|&it| it == offset);
    found.expect("a turned neighbour is a neighbour")
}
