//! The line being searched, and what a result owes to it.
//!
//! A repetition fails for the prover, so no proof rests on one. A disproof may:
//! it then holds only below the ancestors that were repeated, and must not be
//! stored as a fact about the position.

/// The depths of the shallowest and deepest ancestors that a disproof repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Debt {
    shallowest: u16,
    deepest: u16,
}

impl Debt {
    pub(super) const NONE: Self = Self {
        shallowest: u16::MAX,
        deepest: 0,
    };

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            shallowest: self.shallowest.min(other.shallowest),
            deepest: self.deepest.max(other.deepest),
        }
    }

    /// What is still owed once the node at `depth` is disproved: cycles that
    /// return to that node exist however it is reached.
    pub(super) fn above(self, depth: usize) -> Self {
        if usize::from(self.shallowest) >= depth {
            Self::NONE
        } else {
            Self {
                deepest: self.deepest.min(depth as u16 - 1),
                ..self
            }
        }
    }
}

const FILTER: usize = 1024;

pub(super) struct Path {
    /// Each position's key, and a signature of the line up to it.
    steps: Vec<(u64, u64)>,
    /// How many keys on the line end in each value, so that few need a scan.
    filter: [u16; FILTER],
}

impl Path {
    pub(super) fn new() -> Self {
        Self {
            steps: Vec::new(),
            filter: [0; FILTER],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn push(&mut self, key: u64) {
        let before = self.steps.last().map_or(1, |step| step.1);
        self.steps.push((key, scramble(before) ^ key));
        self.filter[key as usize % FILTER] += 1;
    }

    pub(super) fn pop(&mut self) {
        if let Some((key, _)) = self.steps.pop() {
            self.filter[key as usize % FILTER] -= 1;
        }
    }

    /// The debt of repeating `key`, if it is on the line.
    #[inline]
    pub(super) fn repetition(&self, key: u64) -> Option<Debt> {
        if self.filter[key as usize % FILTER] == 0 {
            return None;
        }
        let depth = self.steps.iter().position(|step| step.0 == key)? as u16;
        Some(Debt {
            shallowest: depth,
            deepest: depth,
        })
    }

    /// Identifies the part of the line that `debt` is owed to.
    pub(super) fn signature(&self, debt: Debt) -> Option<u64> {
        self.steps.get(usize::from(debt.deepest)).map(|step| step.1)
    }
}

/// A bijection that spreads every bit of `key` over the whole word.
#[inline]
pub(super) fn scramble(key: u64) -> u64 {
    let key = (key ^ (key >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key ^ (key >> 29)
}
