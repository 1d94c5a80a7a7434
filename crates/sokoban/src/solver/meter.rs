//! The one budget that the main search and all its helpers draw on.

use std::cell::{Cell, RefCell};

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
