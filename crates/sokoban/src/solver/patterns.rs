//! Learned patterns: a few boxes and the player's region, with what they cost.

use super::position::Position;
use super::squares::{Square, Squares};
use super::tuning::PATTERNS_PER_SQUARE;

#[derive(Clone, Copy, Debug)]
struct Pattern<const W: usize> {
    boxes: Squares<W>,
    /// Where the player must be.
    region: Squares<W>,
    /// Pushes beyond the boxes' distances. Unused in a deadlock.
    penalty: u32,
}

impl<const W: usize> Pattern<W> {
    fn matches(&self, boxes: Squares<W>, player: Square) -> bool {
        self.boxes.within(boxes) && self.region.has(player)
    }
}

/// The penalties of a position.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Penalties {
    /// The sum over patterns that share no box.
    pub(super) disjoint: u32,
    /// The sum over boxes of the largest share in any pattern, in [`SHARE`]ths of a push.
    pub(super) shares: u32,
}

/// Divisible by every pattern size up to eight.
pub(super) const SHARE: u32 = 840;

/// Each square keeps a short list. A pattern that matches moves up, and a new one
/// displaces the last.
pub(super) struct Patterns<const W: usize> {
    /// Filed under each of their boxes, since only the box just pushed can complete one.
    deadlocks: Vec<Vec<Pattern<W>>>,
    /// Filed under their first box.
    penalties: Vec<Vec<Pattern<W>>>,
    per_square: usize,
    /// The patterns that match the position in hand, each with its share for a penalty.
    matching: Vec<Pattern<W>>,
}

impl<const W: usize> Patterns<W> {
    pub(super) fn new(squares: usize, bytes: usize) -> Self {
        Self {
            deadlocks: vec![Vec::new(); squares],
            penalties: vec![Vec::new(); squares],
            per_square: (bytes / (4 * squares * (16 * W + 8))).clamp(1, PATTERNS_PER_SQUARE),
            matching: Vec::new(),
        }
    }

    /// Files a position as a deadlock (`None`) or with a penalty.
    pub(super) fn add(&mut self, position: &Position<W>, penalty: Option<u32>) {
        let Position {
            boxes,
            reach,
            player,
            ..
        } = *position;
        let (lists, copies) = match penalty {
            None => (&mut self.deadlocks, usize::MAX),
            Some(_) => (&mut self.penalties, 1),
        };
        let pattern = Pattern {
            boxes,
            region: reach,
            penalty: penalty.unwrap_or(0),
        };
        for square in boxes.iter().take(copies) {
            let list = &mut lists[usize::from(square)];
            if !list
                .iter()
                .any(|old| old.matches(boxes, player) && old.penalty >= pattern.penalty)
            {
                list.truncate(self.per_square - 1);
                list.insert(list.len() / 2, pattern);
            }
        }
    }

    /// Whether a known deadlock holds the box on `square`.
    pub(super) fn is_dead_at(&mut self, boxes: Squares<W>, player: Square, square: Square) -> bool {
        let list = &mut self.deadlocks[usize::from(square)];
        let found = list
            .iter()
            .position(|pattern| pattern.matches(boxes, player));
        found.inspect(|&at| list.swap(at, at / 2)).is_some()
    }

    pub(super) fn is_dead(&mut self, position: &Position<W>) -> bool {
        position
            .boxes
            .iter()
            .any(|square| self.is_dead_at(position.boxes, position.player, square))
    }

    pub(super) fn penalties(&mut self, position: &Position<W>) -> Penalties {
        self.matching.clear();
        for square in position.boxes.iter() {
            let list = &mut self.penalties[usize::from(square)];
            for at in 0..list.len() {
                if list[at].matches(position.boxes, position.player) {
                    let mut pattern = list[at];
                    pattern.penalty = pattern.penalty * SHARE / pattern.boxes.len() as u32;
                    self.matching.push(pattern);
                    list.swap(at, at / 2);
                }
            }
        }
        self.matching
            .sort_by_key(|pattern| std::cmp::Reverse(pattern.penalty));
        let (mut used, mut seen) = (Squares::EMPTY, Squares::EMPTY);
        let mut total = Penalties::default();
        for &Pattern {
            boxes,
            penalty: share,
            ..
        } in &self.matching
        {
            if !boxes.meets(used) {
                total.disjoint += (share * boxes.len() as u32).div_ceil(SHARE);
                used |= boxes;
            }
            total.shares += share * (boxes - seen).len() as u32;
            seen |= boxes;
        }
        total
    }
}
