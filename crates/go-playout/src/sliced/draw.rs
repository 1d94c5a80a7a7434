//! Choosing each lane's move.

use super::Lanes;
use super::grid::{all_sides, two_of};
use super::number::{self, COUNT_BITS, Count, ROW_BITS};
use super::word::Word;

/// Tries at a number below the count. Each succeeds more often than not, and a
/// lane that fails them all tries again at the next step.
const TRIES: usize = 3;

impl<W: Word, const N: usize> Lanes<W, N> {
    /// Marks row `y`'s candidates in the first scratch plane, and counts them.
    #[inline(always)]
    pub(super) fn list_candidates(&mut self, y: usize, count: &mut Count<W>) {
        let (lines, bits) = (self.lines(), self.count_bits());
        let (own, enemy) = (&*self.own, &*self.enemy);
        let (banned, settled) = (&self.banned[y], &self.settled[y]);
        let mut candidates = super::grid::row(self.zero());
        for x in 1..lines + 1 {
            let spoiled = two_of(
                [enemy[y - 1][x - 1], enemy[y + 1][x - 1]],
                [enemy[y - 1][x + 1], enemy[y + 1][x + 1]],
            );
            let pointless = all_sides(own, y, x).choose(!spoiled, settled[x]);
            candidates[x] = !(own[y][x] | enemy[y][x] | banned[x] | pointless);
        }
        number::add_row(count, bits, &candidates, lines);
        self.scratch[0][y][1..lines + 1].copy_from_slice(&candidates[1..lines + 1]);
        self.running[y][..bits].copy_from_slice(&count[..bits]);
    }

    /// Gives a move to the lanes that need one: a candidate, or else a pass.
    #[inline(always)]
    pub(super) fn draw(&mut self, count: &Count<W>) {
        let wanting = self.active & !self.holding;
        let (rank, drawn, none) = self.draw_below(count);
        self.locate(&rank, wanting & drawn & !none);
        self.passing = self.holding.choose(self.passing, wanting & none);
        self.holding = self.holding | (wanting & (drawn | none));
    }

    /// A uniform number below `count`, the lanes that got one, and the lanes
    /// where `count` is zero.
    #[inline(always)]
    fn draw_below(&mut self, count: &Count<W>) -> (Count<W>, W, W) {
        let (zero, bits) = (self.zero(), self.count_bits());
        let mut needed = *count;
        let none = number::decrement(&mut needed[..bits], !zero);
        for i in (1..bits).rev() {
            needed[i - 1] = needed[i - 1] | needed[i];
        }
        let (mut rank, mut drawn) = ([zero; COUNT_BITS], zero);
        for _ in 0..TRIES {
            for i in 0..bits {
                rank[i] = drawn.choose(rank[i], self.bits.next() & needed[i]);
            }
            drawn = number::less(&rank, count, bits);
        }
        (rank, drawn, none)
    }

    /// Points `row` and `column` at the candidate of this rank, in these lanes.
    #[inline(always)]
    fn locate(&mut self, rank: &Count<W>, lanes: W) {
        let (zero, lines, bits) = (self.zero(), self.lines(), self.count_bits());
        let (mut searching, mut skipped) = (lanes, [zero; ROW_BITS]);
        let mut candidates = super::grid::row(zero);
        for y in 1..lines + 1 {
            let here = searching & number::less(rank, &self.running[y], bits);
            searching = searching ^ here;
            self.row[y] = (self.row[y] & self.holding) | here;
            for (skipped, &before) in skipped.iter_mut().zip(&self.running[y - 1]) {
                *skipped = *skipped | (before & here);
            }
            for x in 1..lines + 1 {
                candidates[x] = candidates[x] | (self.scratch[0][y][x] & here);
            }
        }
        let mut rest = *rank;
        number::subtract(&mut rest, &skipped);
        for x in 1..lines + 1 {
            self.column[x] = (self.column[x] & self.holding)
                | number::decrement(&mut rest[..ROW_BITS], candidates[x]);
        }
    }
}
