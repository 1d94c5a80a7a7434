//! Thinking on the opponent's time.
//!
//! It only fills the cache, so the next search gets through its playouts
//! sooner and a record verifies as if there had been no pondering.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use cpu_time::ThreadTime;
use go_engine::Stop;

/// A thread that may be pondering. A clone is idle.
#[derive(Debug, Default)]
pub(crate) struct Ponderer(Option<(Stop, JoinHandle<Duration>)>);

impl Ponderer {
    /// Runs `search` until it ends or the signal that it is given is raised.
    pub(crate) fn start(search: impl FnOnce(Stop) + Send + 'static) -> Ponderer {
        let stop = Stop::new();
        let signal = stop.clone();
        let ponder = move || {
            search(signal);
            ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
        };
        // A system that is out of threads only makes the next search slower.
        Ponderer(
            thread::Builder::new()
                .spawn(ponder)
                .ok()
                .map(|thread| (stop, thread)),
        )
    }

    /// Stops pondering, and gives the CPU time that it took.
    pub(crate) fn finish(&mut self) -> Duration {
        self.0.take().map_or(Duration::ZERO, |(stop, thread)| {
            stop.raise();
            thread.join().unwrap_or_default()
        })
    }
}

impl Clone for Ponderer {
    fn clone(&self) -> Ponderer {
        Ponderer::default()
    }
}

impl Drop for Ponderer {
    fn drop(&mut self) {
        self.finish();
    }
}
