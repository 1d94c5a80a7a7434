//! The one budget that the main search and all its helpers draw on.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Nodes between two questions to the caller.
const POLL_NODES: u64 = 2048;

pub(super) struct Meter<'a> {
    limit: u64,
    nodes: Cell<u64>,
    side_nodes: Cell<u64>,
    next_poll: Cell<u64>,
    stopped: Cell<bool>,
    stop: RefCell<Box<dyn FnMut(u64) -> bool + 'a>>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limit: u64, stop: impl FnMut(u64) -> bool + 'a) -> Self {
        Self {
            limit,
            nodes: Cell::new(0),
            side_nodes: Cell::new(0),
            next_poll: Cell::new(0),
            stopped: Cell::new(false),
            stop: RefCell::new(Box::new(stop)),
        }
    }

    /// Counts a position of the main search.
    pub(super) fn count(&self) {
        self.nodes.set(self.nodes.get() + 1);
    }

    /// Counts positions of a pattern, window, route or backward search.
    pub(super) fn count_side(&self, nodes: u64) {
        self.nodes.set(self.nodes.get() + nodes);
        self.side_nodes.set(self.side_nodes.get() + nodes);
    }

    /// Brings the next question to the caller forward, for slow work that visits no node.
    pub(super) fn note_work(&self, nodes: u64) {
        self.next_poll
            .set(self.next_poll.get().saturating_sub(nodes));
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    pub(super) fn side_nodes(&self) -> u64 {
        self.side_nodes.get()
    }

    pub(super) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.nodes())
    }

    pub(super) fn is_over(&self) -> bool {
        self.nodes() > self.limit
    }

    pub(super) fn was_stopped(&self) -> bool {
        self.stopped.get()
    }

    pub(super) fn is_spent(&self) -> bool {
        if self.nodes() >= self.next_poll.get() && !self.was_stopped() {
            self.next_poll.set(self.nodes() + POLL_NODES);
            self.stopped.set(self.stop.borrow_mut()(self.nodes()));
        }
        self.was_stopped() || self.left() == 0
    }
}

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
