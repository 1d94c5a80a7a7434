//! Making and taking back moves.

use super::{Board, Cell, Checkpoint, Content, NOWHERE};
use crate::{Color, Point, zobrist};

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The board does not have the point.
    #[error("the point is off the board")]
    OffBoard,
    /// A stone is already there.
    #[error("the point is occupied")]
    Occupied,
    /// The move retakes a ko at once.
    #[error("the ko cannot be retaken at once")]
    Ko,
    /// The stone would have no liberty and capture nothing.
    #[error("the move is suicide")]
    Suicide,
    /// The move brings back an earlier position.
    #[error("the move repeats an earlier position")]
    Superko,
}

impl Board {
    /// Says why this stone may not be played. Suicide is refused.
    #[inline]
    pub fn check(&self, color: Color, point: Point) -> Result<(), IllegalMove> {
        match self.cell(point).content {
            Content::Border => return Err(IllegalMove::OffBoard),
            Content::Stone(_) => return Err(IllegalMove::Occupied),
            Content::Empty => {}
        }
        if self.ko == Some((color, point)) {
            return Err(IllegalMove::Ko);
        }
        let gives_liberty = |beside: Point| match self.cell(beside).content {
            Content::Empty => true,
            Content::Border => false,
            Content::Stone(stone) => (stone == color) != (self.liberty_count(beside) == 1),
        };
        if point.beside().into_iter().any(gives_liberty) {
            Ok(())
        } else {
            Err(IllegalMove::Suicide)
        }
    }

    /// Whether [`play`](Board::play) would accept this stone.
    #[inline]
    pub fn is_legal(&self, color: Color, point: Point) -> bool {
        self.check(color, point).is_ok()
    }

    /// Plays a stone and returns how many it captured. A refusal changes nothing.
    #[inline]
    pub fn play(&mut self, color: Color, point: Point) -> Result<usize, IllegalMove> {
        self.check(color, point)?;
        Ok(self.play_checked(color, point))
    }

    /// Passes, which lifts the ko. It counts as a move for [`undo`](Board::undo).
    #[inline]
    pub fn pass(&mut self) {
        self.checkpoints.push(Checkpoint {
            overwritten: self.overwritten.len(),
            hash: self.hash,
            ko: self.ko,
        });
        self.ko = None;
    }

    /// Takes back the last move or pass exactly; `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(checkpoint) = self.checkpoints.pop() else {
            return false;
        };
        for &(point, old) in self.overwritten[checkpoint.overwritten..].iter().rev() {
            let new = std::mem::replace(&mut self.cells[point.index() % super::CELLS], old);
            if new.content != old.content {
                match (old.content, new.content) {
                    (Content::Stone(color), _) => _ = self.stones[color].insert(point),
                    (_, Content::Stone(color)) => self.stones[color].remove(point),
                    _ => {}
                }
            }
        }
        self.overwritten.truncate(checkpoint.overwritten);
        (self.hash, self.ko) = (checkpoint.hash, checkpoint.ko);
        true
    }

    /// The number of moves and passes that can be undone.
    #[inline]
    pub fn depth(&self) -> usize {
        self.checkpoints.len()
    }

    /// The [`hash`](Board::hash) that playing on this empty point would give.
    pub fn hash_after(&self, color: Color, point: Point) -> u64 {
        let suicide = self.check(color, point) == Err(IllegalMove::Suicide);
        let (loser, placed) = if suicide {
            (color, 0)
        } else {
            (!color, zobrist::stone(color, point))
        };
        let lost = self
            .chains_beside(point)
            .filter(|chain| chain.color() == loser && chain.liberty_count() == 1);
        lost.flat_map(|chain| chain.iter())
            .fold(self.hash ^ placed, |hash, stone| {
                hash ^ zobrist::stone(loser, stone)
            })
    }

    /// Plays a move that is known to be suicide, and returns the stones lost.
    pub(crate) fn play_suicide(&mut self, color: Color, point: Point) -> usize {
        self.pass();
        self.add_stone(color, point);
        self.remove_chain(color, self.cell(point).anchor)
    }

    fn play_checked(&mut self, color: Color, point: Point) -> usize {
        self.pass();
        self.add_stone(color, point);
        let (mut captured, mut last) = (0, NOWHERE);
        for beside in point.beside() {
            if self.cell(beside).content == Content::Stone(!color)
                && self.liberty_count(beside) == 0
            {
                captured += self.remove_chain(!color, self.cell(beside).anchor);
                last = beside;
            }
        }
        let own = self.cell(self.cell(point).anchor);
        if captured == 1 && own.stones == 1 && own.liberties == 1 {
            self.ko = Some((!color, last));
        }
        captured
    }

    /// Puts a stone down and joins chains, capturing nothing.
    pub(super) fn add_stone(&mut self, color: Color, point: Point) {
        let anchors = self.anchors_beside(point);
        let (mut largest, mut most) = (NOWHERE, 0);
        for anchor in anchors {
            if anchor != NOWHERE {
                let cell = self.edit(anchor);
                cell.liberties -= 1;
                if cell.content == Content::Stone(color) && cell.stones > most {
                    (largest, most) = (anchor, cell.stones);
                }
            }
        }
        let liberties = point
            .beside()
            .into_iter()
            .filter(|&p| self.is_empty(p))
            .count() as u16;
        *self.edit(point) = Cell {
            content: Content::Stone(color),
            anchor: point,
            next: point,
            stones: 1,
            liberties,
        };
        self.stones[color].insert(point);
        self.hash ^= zobrist::stone(color, point);
        if largest != NOWHERE {
            self.absorb(largest, point);
            for anchor in anchors {
                if anchor != largest && self.cell(anchor).content == Content::Stone(color) {
                    self.absorb(largest, anchor);
                }
            }
        }
    }

    /// Joins the chain at `small` to the one at `large`, walking only the former.
    fn absorb(&mut self, large: Point, small: Point) {
        let Cell {
            stones,
            next: after_small,
            ..
        } = *self.cell(small);
        let (mut stone, mut gained) = (small, 0);
        for _ in 0..stones {
            // Stones are relabelled one by one, so a liberty that two share counts once.
            for liberty in stone.beside() {
                if self.is_empty(liberty) {
                    gained += u16::from(
                        liberty
                            .beside()
                            .into_iter()
                            .all(|p| self.cell(p).anchor != large),
                    );
                }
            }
            let cell = self.edit(stone);
            cell.anchor = large;
            stone = cell.next;
        }
        // `add_stone` has kept the large anchor's cell, and the loop the small one's.
        let cell = &mut self.cells[large.index() % super::CELLS];
        cell.stones += stones;
        cell.liberties += gained;
        let after_large = std::mem::replace(&mut cell.next, after_small);
        self.cells[small.index() % super::CELLS].next = after_large;
    }

    fn remove_chain(&mut self, color: Color, anchor: Point) -> usize {
        let count = self.cell(anchor).stones;
        let mut stone = anchor;
        for _ in 0..count {
            for beside in self.anchors_beside(stone) {
                if beside != NOWHERE && beside != anchor {
                    self.edit(beside).liberties += 1;
                }
            }
            self.stones[color].remove(stone);
            self.hash ^= zobrist::stone(color, stone);
            stone = std::mem::replace(self.edit(stone), Cell::without_stone(Content::Empty)).next;
        }
        usize::from(count)
    }
}
