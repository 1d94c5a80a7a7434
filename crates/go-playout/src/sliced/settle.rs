//! Ruling out suicides for good.
//!
//! Late in a game most empty points are the other side's eyes, and a lane would
//! spend a step on each before every move. A *solid* eye has enough friendly
//! diagonals to make its sides one chain, and its owner never fills it, so a chain
//! with two can never be captured. A hole among such chains is suicide for the
//! opponent from then on, and dropping it leaves the choice exactly uniform.

use super::Lanes;
use super::grid::{all_sides, any_side, two_of};
use super::word::Word;

impl<W: Word, const N: usize> Lanes<W, N> {
    /// Settles holes of the side to move. To see two eyes without counting, it
    /// deals the eyes into two hands, differently each `round`, and looks for
    /// chains that both hands reach. Whatever it misses costs only time.
    #[inline(always)]
    pub(super) fn settle(&mut self, round: usize) {
        let (lines, zero) = (self.lines(), self.zero());
        let (own, enemy, settled) = (&*self.own, &*self.enemy, &mut *self.settled);
        let [first, second] = &mut self.scratch;
        let (first, second) = (&mut **first, &mut **second);
        let (x_mask, y_mask) = [(1, 0), (0, 1), (2, 2), (3, 1), (1, 2)][round % 5];
        for y in 1..lines + 1 {
            let (mut a, mut b) = (zero, zero);
            for x in 1..lines + 1 {
                // On the border `own` is set, so this is the stripe that `enemy` holds there.
                let gaps = [
                    [
                        enemy[y - 1][x - 1] | !own[y - 1][x - 1],
                        enemy[y + 1][x - 1] | !own[y + 1][x - 1],
                    ],
                    [
                        enemy[y - 1][x + 1] | !own[y - 1][x + 1],
                        enemy[y + 1][x + 1] | !own[y + 1][x + 1],
                    ],
                ];
                let solid =
                    all_sides(own, y, x) & !(own[y][x] | enemy[y][x] | two_of(gaps[0], gaps[1]));
                let hand = zero.splat(0u64.wrapping_sub(u64::from(
                    ((x & x_mask).count_ones() + (y & y_mask).count_ones()) & 1,
                )));
                a = (solid & (hand | settled[y][x])) | (own[y][x] & (a | first[y - 1][x]));
                b = (solid & (!hand | settled[y][x])) | (own[y][x] & (b | second[y - 1][x]));
                (first[y][x], second[y][x]) = (a, b);
            }
        }
        for y in (1..lines + 1).rev() {
            let (mut a, mut b) = (zero, zero);
            for x in (1..lines + 1).rev() {
                a = first[y][x] | (own[y][x] & (a | first[y + 1][x]));
                b = second[y][x] | (own[y][x] & (b | second[y + 1][x]));
                (first[y][x], second[y][x]) = (a, b);
            }
        }
        for y in 1..lines + 1 {
            let (mut a, mut b) = (zero, zero);
            for x in 1..lines + 1 {
                a = first[y][x] | (own[y][x] & (a | first[y - 1][x]));
                b = second[y][x] | (own[y][x] & (b | second[y - 1][x]));
                (first[y][x], second[y][x]) = (a, b);
            }
        }
        let mortal = first;
        for y in 1..lines + 1 {
            for x in 1..lines + 1 {
                mortal[y][x] = !(own[y][x] & mortal[y][x] & second[y][x]);
            }
        }
        for y in 1..lines + 1 {
            for x in 1..lines + 1 {
                settled[y][x] = settled[y][x] | !(any_side(mortal, y, x) | own[y][x] | enemy[y][x]);
            }
        }
    }
}
