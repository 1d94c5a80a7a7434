//! Probes run by any number of threads, and taken back in the order they were sent.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{hint, panic, thread};

use cpu_time::ThreadTime;

use crate::probe::{Finding, Probe, Prober};

/// The most probes that are ever out at once, and so the most threads that help.
pub(crate) const DEPTH: usize = 8;
/// A playout is shorter than a sleep and a wake-up, so threads spin this often, then yield.
const SPINS: u32 = 200;

#[derive(Default)]
struct Shared {
    waiting: Mutex<VecDeque<(usize, Probe)>>,
    /// The length of `waiting`, to spin on without the lock.
    waiting_count: AtomicUsize,
    found: [Mutex<Option<Finding>>; DEPTH],
    ready: [AtomicBool; DEPTH],
    closed: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Closes the pipeline when a thread leaves it, by a panic too, so that none waits for ever.
struct Closer<'a>(&'a Shared);

impl Drop for Closer<'_> {
    fn drop(&mut self) {
        self.0.closed.store(true, Ordering::Release);
    }
}

impl Shared {
    /// Runs the oldest waiting probe, or else waits a moment.
    fn work(&self, prober: &mut Prober, idle: &mut u32) {
        let next = (self.waiting_count.load(Ordering::Acquire) > 0).then(|| {
            let mut waiting = lock(&self.waiting);
            let next = waiting.pop_front();
            self.waiting_count.store(waiting.len(), Ordering::Release);
            next
        });
        if let Some((place, probe)) = next.flatten() {
            let finding = prober.run(&probe);
            *lock(&self.found[place]) = Some(finding);
            self.ready[place].store(true, Ordering::Release);
            *idle = 0;
        } else if *idle < SPINS {
            *idle += 1;
            hint::spin_loop();
        } else {
            thread::yield_now();
        }
    }
}

/// The searching thread's end of the pipeline.
pub(crate) struct Pipeline<'a> {
    shared: &'a Shared,
    prober: Prober,
    sent: usize,
    received: usize,
}

impl Pipeline<'_> {
    /// Runs `search` with `threads - 1` helpers, and also returns their CPU time.
    pub(crate) fn with<R>(
        prober: Prober,
        threads: usize,
        search: impl FnOnce(&mut Pipeline) -> R,
    ) -> (R, Duration) {
        let shared = &Shared::default();
        thread::scope(|scope| {
            let closer = Closer(shared);
            let spawn = |_| {
                let mut prober = prober.clone();
                let help = move || {
                    let (_closer, mut idle) = (Closer(shared), 0);
                    while !shared.closed.load(Ordering::Acquire) {
                        shared.work(&mut prober, &mut idle);
                    }
                    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
                };
                // A system that is out of threads only makes the search slower.
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers: Vec<_> = (1..threads.min(DEPTH)).filter_map(spawn).collect();
            let result = search(&mut Pipeline {
                shared,
                prober,
                sent: 0,
                received: 0,
            });
            drop(closer);
            let cpu = helpers.into_iter().map(|helper| {
                helper
                    .join()
                    .unwrap_or_else(|payload| panic::resume_unwind(payload))
            });
            (result, cpu.sum())
        })
    }

    /// Sends a probe. At most `DEPTH` may be out.
    pub(crate) fn send(&mut self, probe: Probe) {
        let mut waiting = lock(&self.shared.waiting);
        waiting.push_back((self.sent % DEPTH, probe));
        self.shared
            .waiting_count
            .store(waiting.len(), Ordering::Release);
        self.sent += 1;
    }

    /// What the oldest probe found. This thread runs probes while it waits.
    pub(crate) fn receive(&mut self) -> Finding {
        let (place, mut idle) = (self.received % DEPTH, 0);
        while !self.shared.ready[place].load(Ordering::Acquire) {
            assert!(
                !self.shared.closed.load(Ordering::Acquire),
                "a search thread has panicked"
            );
            self.shared.work(&mut self.prober, &mut idle);
        }
        self.shared.ready[place].store(false, Ordering::Relaxed);
        self.received += 1;
        lock(&self.shared.found[place])
            .take()
            .expect("a ready place holds a finding")
    }
}
