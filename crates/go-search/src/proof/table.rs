//! Proof and disproof numbers by position, in bounded memory.

use super::path::{Debt, Path};

pub(super) const INFINITE: u16 = u16::MAX;

/// The estimated effort of proving a position and of disproving it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Numbers {
    pub(super) proof: u16,
    pub(super) disproof: u16,
}

impl Numbers {
    pub(super) const PROVED: Self = Self {
        proof: 0,
        disproof: INFINITE,
    };
    pub(super) const DISPROVED: Self = Self {
        proof: INFINITE,
        disproof: 0,
    };

    pub(super) fn is_solved(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// The effort of a win and of a loss for one of the players.
    #[inline]
    pub(super) fn for_player(self, prover: bool) -> (u16, u16) {
        if prover {
            (self.proof, self.disproof)
        } else {
            (self.disproof, self.proof)
        }
    }

    #[inline]
    pub(super) fn of_player(prover: bool, win: u16, loss: u16) -> Self {
        let (proof, disproof) = Self {
            proof: win,
            disproof: loss,
        }
        .for_player(prover);
        Self { proof, disproof }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    key: u64,
    pub(super) numbers: Numbers,
    /// Nodes spent below the position; zero marks a free slot.
    pub(super) work: u32,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([Entry; 4]);

/// A disproof that holds only below one line.
#[derive(Clone, Copy, Debug)]
struct Conditional {
    key: u64,
    signature: u64,
    debt: Debt,
}

const FIRST_BUCKETS: usize = 256;
const MIN_BUCKETS: usize = 32;
const BUCKETS_PER_CONDITIONAL: usize = 4;
/// A bucket, its share of the conditionals, and half a bucket for the old
/// table that is still there while a new one fills.
const BYTES_PER_BUCKET: usize = 64 + 8 + 32;

#[derive(Clone, Debug)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    conditionals: Vec<Option<Conditional>>,
    used: usize,
    max_buckets: usize,
}

impl Table {
    pub(super) fn new(bytes: usize) -> Self {
        let max_buckets = 1 << (bytes / BYTES_PER_BUCKET).max(MIN_BUCKETS).ilog2();
        let mut table = Self {
            buckets: Vec::new(),
            conditionals: Vec::new(),
            used: 0,
            max_buckets,
        };
        table.clear();
        table
    }

    pub(super) fn clear(&mut self) {
        self.resize(FIRST_BUCKETS.min(self.max_buckets));
    }

    /// Empties the table and returns what it held.
    fn resize(&mut self, buckets: usize) -> Vec<Bucket> {
        self.used = 0;
        self.conditionals = vec![None; buckets / BUCKETS_PER_CONDITIONAL];
        std::mem::replace(&mut self.buckets, vec![Bucket::default(); buckets])
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<&Entry> {
        let bucket = &self.buckets[slot(key, self.buckets.len())];
        bucket
            .0
            .iter()
            .find(|entry| entry.key == key && entry.work != 0)
    }

    pub(super) fn put(&mut self, key: u64, numbers: Numbers, work: u32) {
        if self.used > self.buckets.len() * 3 / 2 && self.buckets.len() < self.max_buckets {
            let old = self.resize((self.buckets.len() * 4).min(self.max_buckets));
            for entry in old
                .iter()
                .flat_map(|bucket| bucket.0)
                .filter(|entry| entry.work != 0)
            {
                self.put(entry.key, entry.numbers, entry.work);
            }
        }
        let index = slot(key, self.buckets.len());
        let bucket = &mut self.buckets[index].0;
        let cheapest = || {
            (0..bucket.len())
                .min_by_key(|&i| bucket[i].work)
                .unwrap_or(0)
        };
        let place = bucket
            .iter()
            .position(|entry| entry.key == key)
            .unwrap_or_else(cheapest);
        self.used += usize::from(bucket[place].work == 0);
        bucket[place] = Entry {
            key,
            numbers,
            work: work.max(1),
        };
    }

    /// The debt of a disproof of `key` that holds on this line.
    #[inline]
    pub(super) fn conditional(&self, key: u64, path: &Path) -> Option<Debt> {
        let found = self.conditionals[slot(key, self.conditionals.len())]?;
        (found.key == key && path.signature(found.debt) == Some(found.signature))
            .then_some(found.debt)
    }

    pub(super) fn put_conditional(&mut self, key: u64, debt: Debt, path: &Path) {
        let index = slot(key, self.conditionals.len());
        self.conditionals[index] = path.signature(debt).map(|signature| Conditional {
            key,
            signature,
            debt,
        });
    }
}

#[inline]
fn slot(key: u64, len: usize) -> usize {
    (key >> 24) as usize & (len - 1)
}
