//! The ladder reader's scratch board: a lazy copy with no chains to keep up.

use go_board::{Color, Point, PointSet};

use super::Stones;
use crate::zone::PLENTY;

/// A [`Point::index`], which may also be a slot of the border.
pub(super) type Slot = usize;

/// A power of two, so that a mask stands in for the bounds check.
const SLOTS: usize = Point::SLOTS.next_power_of_two();

/// How far apart the indices of two rows are.
pub(crate) const ROW: usize = Point::new(0, 1).unwrap().index() - Point::new(0, 0).unwrap().index();

/// The most stones that one line may add. Each can also be captured once.
pub(super) const MAX_MOVES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Unread,
    Empty,
    Border,
    Black,
    White,
}

impl Cell {
    #[inline]
    pub(super) fn stone(color: Color) -> Cell {
        match color {
            Color::Black => Cell::Black,
            Color::White => Cell::White,
        }
    }

    #[inline]
    pub(super) fn opponent(self) -> Cell {
        if self == Cell::Black {
            Cell::White
        } else {
            Cell::Black
        }
    }
}

/// The first few liberties of a string.
#[derive(Clone, Copy, Default)]
pub(super) struct Liberties {
    pub(super) count: usize,
    pub(super) at: [Slot; 4],
}

#[inline]
pub(super) fn beside(slot: Slot) -> [Slot; 4] {
    [slot - ROW, slot - 1, slot + 1, slot + ROW]
}

pub(super) struct Grid<'a, B> {
    pub(super) board: &'a B,
    cells: [Cell; SLOTS],
    /// For the stones copied so far, liberties that the board vouches for.
    known_liberties: [u8; SLOTS],
    /// Every point copied from the board.
    pub(super) read: PointSet,
    /// Slots that hold `stamp` were met by the current flood.
    seen: [u8; SLOTS],
    stamp: u8,
    string: [u16; SLOTS],
    string_len: usize,
    /// Changed slots, each with its earlier cell.
    log: [(u16, Cell); SLOTS + 2 * MAX_MOVES],
    log_len: usize,
}

impl<'a, B: Stones> Grid<'a, B> {
    #[inline]
    pub(super) fn new(board: &'a B) -> Self {
        Grid {
            board,
            cells: [Cell::Unread; SLOTS],
            known_liberties: [0; SLOTS],
            read: PointSet::EMPTY,
            seen: [0; SLOTS],
            stamp: 0,
            string: [0; SLOTS],
            string_len: 0,
            log: [(0, Cell::Unread); SLOTS + 2 * MAX_MOVES],
            log_len: 0,
        }
    }

    #[inline(always)]
    pub(super) fn get(&mut self, slot: Slot) -> Cell {
        match self.cells[slot % SLOTS] {
            Cell::Unread => self.fetch(slot),
            cell => cell,
        }
    }

    fn fetch(&mut self, slot: Slot) -> Cell {
        let cell = match Point::from_index(slot) {
            Some(point) if self.board.size().contains(point) => {
                self.read.insert(point);
                self.known_liberties[slot % SLOTS] =
                    self.board.least_liberties(point).min(PLENTY) as u8;
                self.board.stone(point).map_or(Cell::Empty, Cell::stone)
            }
            _ => Cell::Border,
        };
        self.cells[slot % SLOTS] = cell;
        cell
    }

    /// How many slots beside `slot` hold `cell`.
    #[inline(always)]
    pub(super) fn count_around(&mut self, slot: Slot, cell: Cell) -> usize {
        let mut count = 0;
        for next in beside(slot) {
            count += usize::from(self.get(next) == cell);
        }
        count
    }

    /// The slots beside `slot` that hold `cell`.
    #[inline(always)]
    pub(super) fn around(&mut self, slot: Slot, cell: Cell) -> Liberties {
        let mut found = Liberties::default();
        for next in beside(slot) {
            found.at[found.count % 4] = next;
            found.count += usize::from(self.get(next) == cell);
        }
        found
    }

    /// The liberties of the string on `stone`, stopping once there are `enough`,
    /// which is at most 4. With fewer, [`Self::string`] is the whole string.
    #[inline(always)]
    pub(super) fn liberties(&mut self, stone: Slot, enough: usize) -> Liberties {
        let own = self.around(stone, Cell::Empty);
        if own.count >= enough {
            own
        } else {
            self.flood(stone, enough)
        }
    }

    /// Whether the string on `stone` has `enough` liberties. If not, [`Self::string`] is the string.
    #[inline(always)]
    pub(super) fn has_liberties(&mut self, stone: Slot, enough: usize) -> bool {
        self.count_around(stone, Cell::Empty) >= enough
            || self.had_plenty(stone, enough)
            || self.flood(stone, enough).count >= enough
    }

    /// Whether the string began with so many liberties that the stones played since
    /// must have left it `enough`.
    #[inline(always)]
    pub(super) fn had_plenty(&self, stone: Slot, enough: usize) -> bool {
        usize::from(self.known_liberties[stone % SLOTS]) >= enough + self.log_len
    }

    fn flood(&mut self, stone: Slot, enough: usize) -> Liberties {
        if self.stamp == u8::MAX {
            (self.seen, self.stamp) = ([0; SLOTS], 0);
        }
        self.stamp += 1;
        let color = self.get(stone);
        let mut found = Liberties::default();
        self.seen[stone % SLOTS] = self.stamp;
        (self.string[0], self.string_len) = (stone as u16, 1);
        let mut done = 0;
        while done < self.string_len {
            for next in beside(self.string[done % SLOTS].into()) {
                if std::mem::replace(&mut self.seen[next % SLOTS], self.stamp) == self.stamp {
                    continue;
                }
                let cell = self.get(next);
                if cell == color {
                    self.string[self.string_len % SLOTS] = next as u16;
                    self.string_len += 1;
                } else if cell == Cell::Empty {
                    found.at[found.count % 4] = next;
                    found.count += 1;
                    if found.count >= enough {
                        return found;
                    }
                }
            }
            done += 1;
        }
        found
    }

    /// The stones met by the last [`Self::liberties`] that found too few.
    pub(super) fn string(&self) -> &[u16] {
        &self.string[..self.string_len]
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, cell: Cell) {
        self.log[self.log_len] = (slot as u16, self.get(slot));
        self.log_len += 1;
        self.cells[slot % SLOTS] = cell;
    }

    /// Puts a stone on an empty slot and returns how many it captures. A suicide
    /// stays on the grid, for the caller to notice.
    #[inline(always)]
    pub(super) fn play(&mut self, slot: Slot, color: Cell) -> usize {
        self.set(slot, color);
        let mut captured = 0;
        for next in beside(slot) {
            if self.get(next) == color.opponent() && !self.has_liberties(next, 1) {
                captured += self.string_len;
                for index in 0..self.string_len {
                    self.set(self.string[index].into(), Cell::Empty);
                }
            }
        }
        captured
    }

    /// A moment that [`Self::rewind`] can return to.
    pub(super) fn now(&self) -> usize {
        self.log_len
    }

    #[inline(always)]
    pub(super) fn rewind(&mut self, moment: usize) {
        while self.log_len > moment {
            self.log_len -= 1;
            let (slot, cell) = self.log[self.log_len];
            self.cells[usize::from(slot) % SLOTS] = cell;
        }
    }
}
