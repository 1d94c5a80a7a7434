//! Counting finished games, and starting waiting ones in their lanes.

use std::ops::Range;

use go_board::Move;

use super::grid::{self, any_side, place};
use super::number::{self, Count};
use super::word::Word;
use super::{Lanes, MOVE_BITS};
use crate::batch::{Job, Unit};
use crate::{Playout, Results};

/// One unit's games. Every game that starts is finished, so short ones are not favoured.
struct Games {
    waiting: Range<usize>,
    /// The game in each lane of `started`.
    in_lane: [usize; 64],
    started: u64,
}

/// The games of the units in one word.
pub(super) struct Queue<'a> {
    job: &'a Job<'a>,
    units: Vec<Games>,
}

fn lanes_of(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(lane)
    })
}

impl<'a> Queue<'a> {
    pub(super) fn new(job: &'a Job, units: &[Unit]) -> Queue<'a> {
        let games = |unit: &Unit| Games {
            waiting: unit.games.clone(),
            in_lane: [0; 64],
            started: 0,
        };
        Queue {
            job,
            units: units.iter().map(games).collect(),
        }
    }

    /// The number of the game in a lane.
    #[cfg(test)]
    pub(super) fn game(&self, unit: usize, lane: u32) -> usize {
        self.units[unit].in_lane[lane as usize]
    }

    /// Turns idle lanes over, and says whether any game is still under way.
    #[inline(always)]
    pub(super) fn refill<W: Word, const N: usize>(
        &mut self,
        lanes: &mut Lanes<W, N>,
        results: &mut Results,
    ) -> bool {
        let (mut finished, mut waiting) = (lanes.zero(), false);
        for (unit, games) in self.units.iter().enumerate() {
            finished.units_mut()[unit] = games.started & !lanes.active.units()[unit];
            waiting |= !games.waiting.is_empty();
        }
        // With nothing to start, finished games can wait to be counted together.
        if finished.any() && (waiting || !lanes.active.any()) {
            self.count(lanes, finished, results);
        }
        if waiting {
            self.start(lanes);
        }
        lanes.active.any()
    }

    #[inline(always)]
    fn count<W: Word, const N: usize>(
        &mut self,
        lanes: &mut Lanes<W, N>,
        finished: W,
        results: &mut Results,
    ) {
        let start = self.job.start;
        let [own, enemy] = lanes.areas();
        for (unit, games) in self.units.iter_mut().enumerate() {
            let turned = lanes.turned.units()[unit];
            for lane in lanes_of(finished.units()[unit]) {
                let lead =
                    number::read(&own, unit, lane) as i32 - number::read(&enemy, unit, lane) as i32;
                let to_move = if turned >> lane & 1 == 0 {
                    start.to_move()
                } else {
                    !start.to_move()
                };
                let moves = start.move_cap() - number::read(&lanes.moves_left, unit, lane) as usize;
                results.playouts[games.in_lane[lane as usize]] =
                    Playout::new(start, lead * to_move.sign(), moves);
            }
            games.started &= !finished.units()[unit];
        }
        if let Some(ownership) = &mut results.ownership {
            for point in start.size().points() {
                let (y, x) = place(point);
                let [own, enemy] = [lanes.scratch[0][y][x], lanes.scratch[1][y][x]];
                ownership[point][start.to_move()] +=
                    population(finished & lanes.turned.choose(enemy, own));
                ownership[point][!start.to_move()] +=
                    population(finished & lanes.turned.choose(own, enemy));
            }
        }
    }

    #[inline(always)]
    fn start<W: Word, const N: usize>(&mut self, lanes: &mut Lanes<W, N>) {
        let (mut fresh, mut forced) = (lanes.zero(), lanes.zero());
        for line in 1..lanes.lines() + 1 {
            lanes.row[line] = lanes.row[line] & lanes.active;
            lanes.column[line] = lanes.column[line] & lanes.active;
        }
        for (unit, games) in self.units.iter_mut().enumerate() {
            for (lane, game) in lanes_of(!games.started).zip(&mut games.waiting) {
                games.in_lane[lane as usize] = game;
                games.started |= 1 << lane;
                fresh.units_mut()[unit] |= 1 << lane;
                let Some(&mv) = self.job.first_moves.get(game) else {
                    continue;
                };
                forced.units_mut()[unit] |= 1 << lane;
                if let Move::Play(point) = mv {
                    let (y, x) = place(point);
                    lanes.row[y].units_mut()[unit] |= 1 << lane;
                    lanes.column[x].units_mut()[unit] |= 1 << lane;
                }
            }
        }
        if fresh.any() {
            lanes.reset(self.job, fresh, forced);
        }
    }
}

#[inline(always)]
fn population<W: Word>(word: W) -> u32 {
    word.units().iter().map(|unit| unit.count_ones()).sum()
}

impl<W: Word, const N: usize> Lanes<W, N> {
    /// Each side's stones and the holes among them, in the scratch planes and counted.
    #[inline(always)]
    fn areas(&mut self) -> [Count<W>; 2] {
        let (zero, lines, bits) = (self.zero(), self.lines(), self.count_bits());
        let mut counts = [[zero; _]; 2];
        for ((stones, area), count) in [&self.own, &self.enemy]
            .into_iter()
            .zip(&mut self.scratch)
            .zip(&mut counts)
        {
            let others = &mut **area;
            for y in 1..lines + 1 {
                for x in 1..lines + 1 {
                    others[y][x] = !stones[y][x];
                }
            }
            let mut below = grid::row(zero);
            for y in 1..lines + 1 {
                let mut row = grid::row(zero);
                for x in 1..lines + 1 {
                    let empty = !(self.own[y][x] | self.enemy[y][x]);
                    row[x] = stones[y][x] | (empty & !any_side(others, y, x));
                }
                number::add_row(count, bits, &row, lines);
                // The row below is no longer anyone's neighbour.
                others[y - 1][1..lines + 1].copy_from_slice(&below[1..lines + 1]);
                below = row;
            }
            others[lines][1..lines + 1].copy_from_slice(&below[1..lines + 1]);
        }
        counts
    }

    /// Sets up the starting position in the `fresh` lanes; the `forced` ones
    /// already have their first move in `row` and `column`.
    #[inline(always)]
    fn reset(&mut self, job: &Job, fresh: W, forced: W) {
        let (start, lines) = (job.start, self.lines());
        for y in 1..lines + 1 {
            for x in 1..lines + 1 {
                let [own, enemy] = job.stones[y - 1][x - 1];
                self.own[y][x] = fresh.choose(fresh.splat(own), self.own[y][x]);
                self.enemy[y][x] = fresh.choose(fresh.splat(enemy), self.enemy[y][x]);
                self.banned[y][x] = self.banned[y][x] & !fresh;
                self.settled[y][x] = self.settled[y][x] & !fresh;
            }
        }
        if let Some((y, x)) = start.ko().map(place) {
            self.banned[y][x] = self.banned[y][x] | fresh;
        }
        for bit in 0..MOVE_BITS {
            let set = if start.move_cap() >> bit & 1 == 1 {
                fresh
            } else {
                self.zero()
            };
            self.moves_left[bit] = (self.moves_left[bit] & !fresh) | set;
        }
        self.active = self.active | fresh;
        self.holding = self.holding | forced;
        self.passing = self.passing & !fresh;
        self.passed = self.passed & !fresh;
        self.turned = self.turned & !fresh;
    }
}
