//! Finding the stones that have no liberty.
//!
//! A mark passes between neighbours that agree in `own`. That joins an enemy
//! stone to an empty point too, which is harmless: the point is its liberty.

use super::Lanes;
use super::apply::Verdict;
use super::grid::any_side;
use super::word::Word;

/// From this board size, two more sweeps cost less than the steps that lanes would
/// spend holding their stones.
const FIVE_SWEEPS_FROM: usize = 11;

/// What the last sweep saw.
struct Survey<W> {
    /// Lanes where a mark was still spreading.
    changed: W,
    own: Smothered<W>,
    enemy: Smothered<W>,
}

/// Lanes with unmarked stones of one side.
#[derive(Clone, Copy)]
struct Smothered<W> {
    some: W,
    several: W,
}

impl<W: Word> Smothered<W> {
    /// Takes in one row, folded by column modulo 3. Two stones of a chain, and two
    /// stones beside one move, never fold together, so `several` misses nothing.
    #[inline(always)]
    fn add(&mut self, folded: [W; 3]) {
        for stones in folded {
            self.several = self.several | (self.some & stones);
            self.some = self.some | stones;
        }
    }
}

impl<W: Word, const N: usize> Lanes<W, N> {
    /// Puts the chosen stones down, and judges the lanes whose marks come to rest.
    #[inline(always)]
    pub(super) fn flood(&mut self) -> Verdict<W> {
        self.place_and_sweep();
        self.sweep_back();
        if self.lines() >= FIVE_SWEEPS_FROM {
            self.sweep_and_survey();
            self.sweep_back();
        }
        let Survey {
            changed,
            own,
            enemy,
        } = self.sweep_and_survey();
        let judged = self.holding & !(changed & (own.some | enemy.some));
        self.holding = self.holding ^ judged;
        self.flooding = self.holding;
        let suicide = judged & own.some & !enemy.some;
        let ko = judged & own.some & enemy.some & !(own.several | enemy.several);
        Verdict {
            moved: judged ^ suicide,
            suicide,
            ko,
        }
    }

    /// Places row `y`'s stones, and lists its empty points in the first scratch plane.
    #[inline(always)]
    fn place(&mut self, y: usize) {
        let lines = self.lines();
        let (own, enemy, empty) = (&mut self.own[y], &self.enemy[y], &mut self.scratch[0][y]);
        for x in 1..lines + 1 {
            own[x] = own[x] | (self.row[y] & self.column[x]);
            empty[x] = !(own[x] | enemy[x]);
        }
    }

    #[inline(always)]
    fn place_and_sweep(&mut self) {
        let (lines, flooding) = (self.lines(), self.flooding);
        self.place(1);
        for y in 1..lines + 1 {
            if y < lines {
                self.place(y + 1);
            }
            let mut left = self.zero();
            let (own, empty, breathing) = (&*self.own, &*self.scratch[0], &mut *self.breathing);
            for x in 1..lines + 1 {
                let known = empty[y][x] | any_side(empty, y, x) | (breathing[y][x] & flooding);
                let below = breathing[y - 1][x] & !(own[y][x] ^ own[y - 1][x]);
                left = (known | below) | (left & !(own[y][x] ^ own[y][x - 1]));
                breathing[y][x] = left;
            }
        }
    }

    #[inline(always)]
    fn sweep_back(&mut self) {
        let (lines, zero) = (self.lines(), self.zero());
        let (own, breathing) = (&*self.own, &mut *self.breathing);
        for y in (1..lines + 1).rev() {
            let mut right = zero;
            for x in (1..lines + 1).rev() {
                let above = breathing[y + 1][x] & !(own[y][x] ^ own[y + 1][x]);
                right = (breathing[y][x] | above) | (right & !(own[y][x] ^ own[y][x + 1]));
                breathing[y][x] = right;
            }
        }
    }

    /// The backward sweep left nothing to spread its way, so if this one changes
    /// nothing the marks are complete.
    #[inline(always)]
    fn sweep_and_survey(&mut self) -> Survey<W> {
        let (lines, zero) = (self.lines(), self.zero());
        let (own, breathing) = (&*self.own, &mut *self.breathing);
        let nothing = Smothered {
            some: zero,
            several: zero,
        };
        let mut survey = Survey {
            changed: zero,
            own: nothing,
            enemy: nothing,
        };
        for y in 1..lines + 1 {
            let (mut left, mut changed, mut owns, mut enemies) = (zero, zero, [zero; 3], [zero; 3]);
            for x in 1..lines + 1 {
                let (stone, before) = (own[y][x], breathing[y][x]);
                let below = breathing[y - 1][x] & !(stone ^ own[y - 1][x]);
                left = (before | below) | (left & !(stone ^ own[y][x - 1]));
                breathing[y][x] = left;
                changed = changed | (left ^ before);
                owns = [owns[1], owns[2], owns[0] | (!left & stone)];
                enemies = [enemies[1], enemies[2], enemies[0] | !(left | stone)];
            }
            survey.changed = survey.changed | changed;
            survey.own.add(owns);
            survey.enemy.add(enemies);
        }
        survey
    }
}
