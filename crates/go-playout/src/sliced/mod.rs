//! Bit-sliced playouts: bit `g` of every word belongs to game `g`, so plain AND,
//! OR and XOR advance hundreds of games at once with no branch.
//!
//! One step takes each lane through three stages:
//!
//! 1. [`draw`]: list the candidates and choose one, exactly uniformly.
//! 2. [`flood`]: put the stone down and spread liberty marks for a fixed number
//!    of sweeps. A lane whose marks are still spreading holds its stone for the
//!    next step, so the slowest lane delays no other.
//! 3. [`apply`]: lift what has no liberty and turn the board round, or take a
//!    suicide back and ban its point.
//!
//! Now and then [`settle`] rules out eyes that can never be played, and
//! [`queue`] counts finished games and starts new ones in their lanes.

#![allow(
    clippy::needless_range_loop,
    reason = "one coordinate indexes several planes"
)]

mod apply;
mod draw;
mod flood;
mod grid;
mod number;
mod queue;
mod random;
mod settle;
#[cfg(test)]
mod tests;
mod word;

use fearless_simd::{Level, Simd};

use self::apply::Verdict;
use self::grid::{Plane, Row};
use self::number::Count;
use self::queue::Queue;
use self::random::Bits;
use self::word::{Vector, Word};
use crate::batch::Job;
use crate::{Instructions, Results};

/// Enough for the move cap of the largest board.
const MOVE_BITS: usize = 11;
/// Steps between turnovers of idle lanes, and between searches for settled holes.
/// Each costs about a step; both were tuned with `cargo xtask bench-playouts`.
/// They decide which random bits a move gets, so changing them changes play.
const REFILL_EVERY: usize = 16;
const SETTLE_EVERY: usize = 8;

/// The games in one word's lanes. `N` is the board size if it is known at compile
/// time, which lets the rows unroll, and otherwise 0.
struct Lanes<W, const N: usize> {
    lines: usize,
    /// The stones of the side to move, whichever colour that is in each lane.
    own: Box<Plane<W>>,
    enemy: Box<Plane<W>>,
    /// Empty points, and stones that are known to reach one.
    breathing: Box<Plane<W>>,
    /// The ko, and suicides found since the last move.
    banned: Box<Plane<W>>,
    /// Holes in chains that can never be captured.
    settled: Box<Plane<W>>,
    scratch: [Box<Plane<W>>; 2],
    /// The number of candidates up to the end of each row.
    running: Row<Count<W>>,
    /// The stone being judged is where `row` and `column` cross.
    row: Row<W>,
    column: Row<W>,
    /// Lanes with a game under way.
    active: W,
    /// Lanes with a move that is chosen but not yet judged.
    holding: W,
    /// Those of them whose `breathing` marks belong to that move.
    flooding: W,
    /// Lanes whose move is a pass for want of a candidate.
    passing: W,
    /// Lanes whose previous move was such a pass.
    passed: W,
    /// Lanes where the side to move is not the one that started.
    turned: W,
    moves_left: [W; MOVE_BITS],
    verdict: Verdict<W>,
    bits: Bits<W>,
}

impl<W: Word, const N: usize> Lanes<W, N> {
    #[inline(always)]
    fn new(zero: W, lines: usize, bits: Bits<W>) -> Lanes<W, N> {
        let (mut own, mut enemy) = (grid::plane(zero), grid::plane(zero));
        grid::draw_border(&mut own, &mut enemy, lines);
        Lanes {
            lines,
            own,
            enemy,
            breathing: grid::plane(zero),
            banned: grid::plane(zero),
            settled: grid::plane(zero),
            scratch: [grid::plane(zero), grid::plane(zero)],
            running: [[zero; _]; _],
            row: grid::row(zero),
            column: grid::row(zero),
            active: zero,
            holding: zero,
            flooding: zero,
            passing: zero,
            passed: zero,
            turned: zero,
            moves_left: [zero; MOVE_BITS],
            verdict: Verdict::none(zero),
            bits,
        }
    }

    /// The board size, in a form from which the compiler can drop bounds checks.
    #[inline(always)]
    fn lines(&self) -> usize {
        if N > 0 {
            N
        } else {
            self.lines.min(go_board::Size::MAX.lines())
        }
    }

    /// The bits of a count of points.
    #[inline(always)]
    fn count_bits(&self) -> usize {
        (self.lines().pow(2) | 1).ilog2() as usize + 1
    }

    #[inline(always)]
    fn zero(&self) -> W {
        self.active.splat(0)
    }

    #[inline(always)]
    fn step(&mut self) {
        // Candidates lag a row behind, so that each row is fetched once.
        let mut count = [self.zero(); _];
        self.apply_to_row(1);
        for y in 1..self.lines() + 1 {
            if y < self.lines() {
                self.apply_to_row(y + 1);
            }
            self.list_candidates(y, &mut count);
        }
        self.end_turn();
        self.draw(&count);
        self.verdict = self.flood();
    }
}

/// Plays a job's games, a word's worth of units at a time.
#[inline(always)]
fn play_with<W: Word, const N: usize>(
    zero: W,
    job: &Job,
    results: &mut Results,
    mut watch: impl FnMut(&Lanes<W, N>, &Queue),
) {
    for units in job.units.chunks(W::UNITS) {
        let bits = Bits::new(zero, units.iter().map(|unit| unit.key));
        let mut lanes = Lanes::<W, N>::new(zero, job.start.size().lines(), bits);
        let mut queue = Queue::new(job, units);
        for step in 0.. {
            // Never just after a refill: a forced first move may fill an eye.
            if step % SETTLE_EVERY == SETTLE_EVERY - 1 {
                lanes.settle(step / SETTLE_EVERY);
            }
            if step % REFILL_EVERY == 0 && !queue.refill(&mut lanes, results) {
                break;
            }
            lanes.step();
            watch(&lanes, &queue);
        }
    }
}

fn play_on<S: Simd, const N: usize>(simd: S, job: &Job, results: &mut Results) {
    simd.vectorize(
        #[inline(always)]
        || play_with::<_, N>(Vector::zero(simd), job, results, |_, _| {}),
    );
}

fn play_unrolled<S: Simd>(simd: S, job: &Job, results: &mut Results) {
    match job.start.size().lines() {
        9 => play_on::<S, 9>(simd, job, results),
        13 => play_on::<S, 13>(simd, job, results),
        19 => play_on::<S, 19>(simd, job, results),
        _ => play_on::<S, 0>(simd, job, results),
    }
}

/// Plays a job with these instructions, or with plain words if the processor lacks them.
pub(crate) fn play(instructions: Instructions, job: &Job, results: &mut Results) {
    let level = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    match (
        instructions,
        level.as_avx512(),
        level.as_avx2(),
        level.as_sse2(),
    ) {
        (Instructions::Avx512, Some(simd), _, _) => return play_unrolled(simd, job, results),
        (Instructions::Avx2, _, Some(simd), _) => return play_unrolled(simd, job, results),
        (Instructions::Sse2, _, _, Some(simd)) => return play_on::<_, 0>(simd, job, results),
        _ => {}
    }
    #[cfg(target_arch = "aarch64")]
    if let (Instructions::Neon, Some(simd)) = (instructions, level.as_neon()) {
        return play_unrolled(simd, job, results);
    }
    let _ = (level, instructions);
    play_with::<u64, 0>(0, job, results, |_, _| {});
}
