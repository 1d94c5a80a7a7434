//! Threads that evaluate positions into the cache, ahead of the search.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use go_eval::{Cache, Evaluation, Evaluator, Position};

pub(crate) struct Workers<'a> {
    pub(crate) evaluator: &'a dyn Evaluator,
    cache: &'a Cache,
    helpers: usize,
    jobs: Mutex<Jobs>,
    posted: Condvar,
    finished: Condvar,
}

#[derive(Default)]
struct Jobs {
    waiting: VecDeque<Position>,
    /// The keys of the positions that are being evaluated.
    running: Vec<u64>,
    closed: bool,
}

/// Runs when it is dropped, so that an evaluator's panic leaves no thread waiting.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Workers<'_> {
    /// Runs `search` on this thread, and gives the CPU time that the others took.
    pub(crate) fn with(
        evaluator: &dyn Evaluator,
        cache: &Cache,
        threads: usize,
        search: impl FnOnce(&Workers),
    ) -> Duration {
        let workers = Workers {
            evaluator,
            cache,
            helpers: threads.saturating_sub(1),
            jobs: Mutex::default(),
            posted: Condvar::new(),
            finished: Condvar::new(),
        };
        thread::scope(|scope| {
            let close = Finally(|| {
                workers.lock().closed = true;
                workers.posted.notify_all();
            });
            // A system that is out of threads only makes the search slower.
            let spawn = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || workers.serve())
                    .ok()
            };
            let helpers: Vec<_> = (0..workers.helpers).filter_map(spawn).collect();
            search(&workers);
            drop(close);
            helpers.into_iter().filter_map(|it| it.join().ok()).sum()
        })
    }

    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) -> Duration {
        let mut jobs = self.lock();
        while !jobs.closed {
            jobs = self.work_or_wait(jobs, &self.posted);
        }
        ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
    }

    fn work_or_wait<'a>(
        &'a self,
        mut jobs: MutexGuard<'a, Jobs>,
        signal: &Condvar,
    ) -> MutexGuard<'a, Jobs> {
        let Some(position) = jobs.waiting.pop_front() else {
            return signal.wait(jobs).unwrap_or_else(PoisonError::into_inner);
        };
        jobs.running.push(position.key());
        drop(jobs);
        let done = Finally(|| {
            self.lock().running.retain(|&key| key != position.key());
            self.finished.notify_all();
        });
        self.cache.evaluate(self.evaluator, &position);
        drop(done);
        self.lock()
    }

    /// How many more positions would keep every helper busy.
    pub(crate) fn wanted(&self) -> usize {
        let jobs = self.lock();
        let spare = jobs.waiting.len() + jobs.running.len();
        if jobs.waiting.len() * 2 < self.helpers {
            (2 * self.helpers).saturating_sub(spare)
        } else {
            0
        }
    }

    /// Hands a position out, unless its answer is at hand.
    pub(crate) fn send(&self, position: Position) -> bool {
        if self.cache.holds(self.evaluator, &position) {
            return false;
        }
        self.lock().waiting.push_back(position);
        self.posted.notify_one();
        true
    }

    /// The evaluation that the search needs now.
    pub(crate) fn evaluate(&self, position: &Position) -> Arc<Evaluation> {
        let mut jobs = self.lock();
        jobs.waiting.retain(|it| it.key() != position.key());
        while jobs.running.contains(&position.key()) {
            jobs = self.work_or_wait(jobs, &self.finished);
        }
        drop(jobs);
        self.cache.evaluate(self.evaluator, position)
    }
}
