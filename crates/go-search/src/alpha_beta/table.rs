//! A transposition table of fixed size.

use super::{Depth, Score};

/// The table is allocated at once, so a larger request is cut down to this.
const MAX_ENTRIES: usize = 1 << 26;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Exact,
    AtLeast,
    AtMost,
    /// The score held only for the line that led here; just the move is kept.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<M> {
    pub(super) score: Score,
    pub(super) bound: Bound,
    /// The greatest depth for which the score holds.
    pub(super) reach: Depth,
    pub(super) best: Option<M>,
}

#[derive(Clone, Copy, Debug)]
struct Slot<M> {
    key: u64,
    /// Slots of any other generation are empty, so clearing costs nothing.
    generation: u16,
    /// The logarithm of the nodes it took to find the entry.
    work: u8,
    entry: Entry<M>,
}

#[derive(Debug)]
pub(super) struct Table<M> {
    buckets: Vec<[Slot<M>; 2]>,
    generation: u16,
}

fn buckets_for(entries: usize) -> usize {
    entries.clamp(2, MAX_ENTRIES) / 2
}

impl<M: Copy> Table<M> {
    pub(super) fn new(entries: usize) -> Self {
        let entry = Entry {
            score: 0,
            bound: Bound::Nothing,
            reach: 0,
            best: None,
        };
        let slot = Slot {
            key: 0,
            generation: 0,
            work: 0,
            entry,
        };
        Self {
            buckets: vec![[slot; 2]; buckets_for(entries)],
            generation: 1,
        }
    }

    pub(super) fn clear(&mut self) {
        if self.generation == u16::MAX {
            *self = Self::new(self.buckets.len() * 2);
        } else {
            self.generation += 1;
        }
    }

    /// Multiplying first spreads keys that are plain numbers, not hashes.
    fn bucket(&self, key: u64) -> usize {
        let spread = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(spread) * self.buckets.len() as u128) >> 64) as usize
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry<M>> {
        self.buckets[self.bucket(key)]
            .iter()
            .find(|slot| slot.key == key && slot.generation == self.generation)
            .map(|slot| slot.entry)
    }

    /// Stores `entry` over the same position, or else over the cheaper of two.
    pub(super) fn put(&mut self, key: u64, entry: Entry<M>, nodes: u64) {
        let (index, generation) = (self.bucket(key), self.generation);
        let bucket = &mut self.buckets[index];
        let worth = |slot: &Slot<M>| match slot {
            _ if slot.generation != generation => 1,
            _ if slot.key == key => 0,
            _ => 2 + slot.work,
        };
        let slot = &mut bucket[usize::from(worth(&bucket[1]) < worth(&bucket[0]))];
        let earlier = if worth(slot) == 0 { slot.work } else { 0 };
        let work = earlier.max(nodes.max(1).ilog2() as u8);
        *slot = Slot {
            key,
            generation,
            work,
            entry,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_request_gets_a_table_that_can_be_allocated() {
        let requests = [0, 3, 1000, usize::MAX];
        assert_eq!(requests.map(buckets_for), [1, 1, 500, 1 << 25]);
    }
}
