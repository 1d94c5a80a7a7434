//! The cheapest known way to each position.
//!
//! Entries hold costs from the start, never results, so a cycle cannot poison
//! them and a lost entry costs only time.

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    key: u64,
    cost: u32,
    /// The iteration that last searched the position.
    stamp: u32,
}

type Bucket = [Entry; WAYS];

#[derive(Debug, Default)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// Buckets in use. Each search starts small, so that its result does not
    /// depend on the searches before it.
    active: usize,
    limit: usize,
    filled: usize,
    /// Entries stamped before this belong to earlier searches and count as empty.
    first_stamp: u32,
    stamp: u32,
}

impl Table {
    pub(super) fn start_search(&mut self, bytes: usize) {
        if self.stamp > u32::MAX / 2 {
            *self = Self::default();
        }
        self.limit = (bytes / size_of::<Bucket>()).max(FIRST_BUCKETS);
        self.activate(FIRST_BUCKETS);
        self.filled = 0;
        self.stamp += 1;
        self.first_stamp = self.stamp;
    }

    pub(super) fn start_iteration(&mut self) {
        self.stamp = self.stamp.saturating_add(1);
    }

    /// Records a visit. False if the position has a cheaper way to it, or was
    /// searched at this cost in this iteration.
    pub(super) fn visit(&mut self, key: u64, cost: u32) -> bool {
        let (stamp, first) = (self.stamp, self.first_stamp);
        let index = self.index(key);
        let bucket = &mut self.buckets[index];
        let (mut victim, mut worst) = (0, 0);
        for (way, entry) in bucket.iter_mut().enumerate() {
            if entry.stamp < first {
                // Buckets fill from the front, so the key is not further on.
                victim = way;
                self.filled += 1;
                break;
            }
            if entry.key == key {
                let fresh = cost < entry.cost || (cost == entry.cost && entry.stamp != stamp);
                if fresh {
                    *entry = Entry { key, cost, stamp };
                }
                return fresh;
            }
            // The position furthest from the start has the least below it.
            if entry.cost >= worst {
                (victim, worst) = (way, entry.cost);
            }
        }
        bucket[victim] = Entry { key, cost, stamp };
        if self.filled > self.active && self.active * 2 <= self.limit {
            self.grow();
        }
        true
    }

    /// Marks a position as not yet searched in this iteration.
    pub(super) fn reopen(&mut self, key: u64) {
        let index = self.index(key);
        for entry in &mut self.buckets[index] {
            if entry.key == key && entry.stamp == self.stamp {
                entry.stamp = self.first_stamp;
            }
        }
    }

    fn index(&self, key: u64) -> usize {
        // Keys need not be random: a packed position will do.
        let mixed = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> 32) as usize & (self.active - 1)
    }

    fn activate(&mut self, count: usize) {
        self.active = count;
        if self.buckets.len() < count {
            self.buckets.resize(count, Bucket::default());
        }
    }

    fn grow(&mut self) {
        let old = self.active;
        self.activate(old * 2);
        for index in 0..old {
            let mut used = [0, 0];
            for entry in std::mem::take(&mut self.buckets[index]) {
                if entry.stamp >= self.first_stamp {
                    let home = self.index(entry.key);
                    let way = &mut used[usize::from(home != index)];
                    self.buckets[home][*way] = entry;
                    *way += 1;
                }
            }
        }
    }
}
