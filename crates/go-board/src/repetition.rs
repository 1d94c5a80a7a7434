//! The positions that a game has been through.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::{ByColor, Color};

/// Position hashes are already well mixed.
#[derive(Default)]
struct Unmixed(u64);

impl Hasher for Unmixed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

/// How often each position has stood with each player to move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen(HashMap<u64, ByColor<u32>, BuildHasherDefault<Unmixed>>);

impl Seen {
    pub(crate) fn add(&mut self, hash: u64, to_move: Color) {
        self.0.entry(hash).or_default()[to_move] += 1;
    }

    pub(crate) fn remove(&mut self, hash: u64, to_move: Color) {
        if let Some(times) = self.0.get_mut(&hash) {
            times[to_move] = times[to_move].saturating_sub(1);
            if *times == ByColor::default() {
                self.0.remove(&hash);
            }
        }
    }

    pub(crate) fn position(&self, hash: u64) -> bool {
        self.0.contains_key(&hash)
    }

    pub(crate) fn situation(&self, hash: u64, to_move: Color) -> bool {
        self.0.get(&hash).is_some_and(|times| times[to_move] > 0)
    }
}
