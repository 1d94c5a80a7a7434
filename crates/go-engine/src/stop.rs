//! Telling a search to finish.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// A signal that ends a search early. Clones share it, across threads too.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    raised: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// A signal that has not been raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// The same signal, which for this copy also comes by itself at `deadline`.
    #[must_use]
    pub fn at(&self, deadline: Instant) -> Stop {
        Stop {
            raised: Arc::clone(&self.raised),
            deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))),
        }
    }

    /// Asks the search to answer with what it has.
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the search should answer now.
    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether [`raise`](Stop::raise) was called, whatever the deadline.
    pub fn is_interrupted(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    /// When the signal comes by itself, for engines that wait on another program.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }
}
