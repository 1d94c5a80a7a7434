//! Which moves of a position are searched, and in what order.

use super::{Problem, search::Frame};

/// Attempts at one threshold before restarts give it up.
pub(super) const ATTEMPTS: u32 = 8;

/// Whether `mv` is a change of area that the last `window` moves rule out.
pub(super) fn is_irrelevant<P: Problem>(
    problem: &P,
    line: &[Frame<P::Move>],
    window: usize,
    mv: P::Move,
) -> bool {
    let mut recent = line
        .iter()
        .rev()
        .take(window)
        .map(Frame::played)
        .take_while(|&earlier| !problem.is_decisive(earlier));
    let Some(mut later) = recent.next() else {
        return false;
    };
    // A move that the last one made possible follows from it, however far away.
    if !problem.is_distant(later, mv) || !line[line.len() - 1].offered.contains(&mv) {
        return false;
    }
    recent.any(|earlier| {
        let switched = problem.is_distant(earlier, later);
        later = earlier;
        switched || !problem.is_distant(earlier, mv)
    })
}

/// SplitMix64, which gives the same words everywhere.
#[derive(Debug, Default)]
pub(super) struct Scrambler(pub(super) u64);

impl Scrambler {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut word = self.0;
        word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((word >> 32) * bound as u64) >> 32) as usize
    }

    /// Leaves the order alone at attempt 0, and disturbs it more at each later one.
    pub(super) fn scramble<M>(&mut self, moves: &mut [M], attempt: u32) {
        if attempt == 0 {
            return;
        }
        for index in 0..moves.len() {
            if self.below(ATTEMPTS as usize) < attempt as usize {
                moves.swap(index, index + self.below(moves.len() - index));
            }
        }
    }
}
