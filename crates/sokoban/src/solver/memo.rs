//! A cache of bounded size.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Answers remembered by a well-mixed key. When full it forgets them all.
pub(super) struct Memo<T> {
    map: HashMap<u64, T, BuildHasherDefault<KeyHasher>>,
    capacity: usize,
}

impl<T> Memo<T> {
    pub(super) fn new(bytes: usize) -> Self {
        // While a hash map grows it holds three slots and more for each entry.
        let capacity = bytes / (4 * (size_of::<T>() + 9));
        Self {
            map: HashMap::default(),
            capacity,
        }
    }

    pub(super) fn get(&self, key: u64) -> Option<&T> {
        self.map.get(&key)
    }

    /// Returns whether the key is new.
    pub(super) fn insert(&mut self, key: u64, value: T) -> bool {
        if self.map.len() >= self.capacity {
            self.map.clear();
        }
        self.map.insert(key, value).is_none()
    }
}

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |key, &byte| key << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}
