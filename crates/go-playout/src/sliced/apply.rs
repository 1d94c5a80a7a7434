//! Carrying out a judged move.

use super::word::Word;
use super::{Lanes, number};

/// What the flood decided for each lane.
#[derive(Clone, Copy)]
pub(super) struct Verdict<W> {
    /// The stone stands, or the lane passed.
    pub(super) moved: W,
    /// The stone must come off again.
    pub(super) suicide: W,
    /// A lone stone with no liberty took a lone stone.
    pub(super) ko: W,
}

impl<W: Word> Verdict<W> {
    #[inline(always)]
    pub(super) fn none(zero: W) -> Verdict<W> {
        Verdict {
            moved: zero,
            suicide: zero,
            ko: zero,
        }
    }
}

impl<W: Word, const N: usize> Lanes<W, N> {
    #[inline(always)]
    pub(super) fn apply_to_row(&mut self, y: usize) {
        let (lines, Verdict { moved, suicide, ko }) = (self.lines(), self.verdict);
        let (lifted, banning) = (self.row[y] & suicide, suicide | ko);
        let (own, enemy, banned, breathing) = (
            &mut self.own[y],
            &mut self.enemy[y],
            &mut self.banned[y],
            &self.breathing[y],
        );
        for x in 1..lines + 1 {
            let (mover, other) = (own[x], enemy[x]);
            own[x] = moved.choose(other & breathing[x], mover ^ (lifted & self.column[x]));
            enemy[x] = moved.choose(mover, other);
            // This also bans some points that stay occupied, until the next move clears them.
            banned[x] = (banned[x] & !moved) | (banning & !breathing[x]);
        }
    }

    /// Counts the move, and ends the games that have two passes or no move left.
    #[inline(always)]
    pub(super) fn end_turn(&mut self) {
        let moved = self.verdict.moved;
        number::decrement(&mut self.moves_left, moved);
        let mut under_cap = self.zero();
        for bit in self.moves_left {
            under_cap = under_cap | bit;
        }
        self.active = self.active & under_cap & !(moved & self.passing & self.passed);
        self.passed = moved.choose(self.passing, self.passed);
        self.turned = self.turned ^ moved;
    }
}
