//! The turns that wait for a thread, and those that are being searched.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use go_engine::Stop;

use crate::Server;
use crate::query::Query;

#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) query: Arc<Query>,
    pub(crate) turn: usize,
    pub(crate) stop: Stop,
    number: u64,
    /// Its share of its query's line.
    bytes: usize,
}

#[derive(Default)]
struct State {
    /// The highest priority first, and then the oldest.
    waiting: BTreeMap<(Reverse<i64>, u64), Job>,
    running: HashMap<u64, Job>,
    bytes: usize,
    numbered: u64,
    is_closed: bool,
}

#[derive(Default)]
pub(crate) struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes all of a query's turns, or none if there is no room.
    pub(crate) fn add(&self, query: Query, bytes: usize) -> bool {
        let (query, mut state) = (Arc::new(query), self.lock());
        if state.waiting.len() + query.turns.len() > Server::MOST_WAITING
            || state.bytes + bytes > Server::MOST_WAITING_BYTES
        {
            return false;
        }
        for &(turn, priority) in &query.turns {
            let job = Job {
                query: Arc::clone(&query),
                turn,
                stop: Stop::new(),
                number: state.numbered,
                bytes: bytes.div_ceil(query.turns.len()),
            };
            (state.numbered, state.bytes) = (job.number + 1, state.bytes + job.bytes);
            state.waiting.insert((Reverse(priority), job.number), job);
        }
        self.changed.notify_all();
        true
    }

    /// Waits for the next job, and gives it with the number of all that are unfinished.
    pub(crate) fn take(&self) -> Option<(Job, usize)> {
        let is_idle = |state: &mut State| state.waiting.is_empty() && !state.is_closed;
        let state = self.changed.wait_while(self.lock(), is_idle);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let (_, job) = state.waiting.pop_first()?;
        state.bytes -= job.bytes;
        state.running.insert(job.number, job.clone());
        Some((job, state.waiting.len() + state.running.len()))
    }

    pub(crate) fn finish(&self, job: &Job) {
        self.lock().running.remove(&job.number);
    }

    /// Stops these jobs, and gives those of them that never began.
    pub(crate) fn terminate(&self, is_meant: impl Fn(&Job) -> bool) -> Vec<Job> {
        let (mut state, mut dropped) = (self.lock(), Vec::new());
        let running = state.running.values().filter(|job| is_meant(job));
        running.for_each(|job| job.stop.raise());
        state.waiting.retain(|_, job| {
            dropped.extend(is_meant(job).then(|| job.clone()));
            !is_meant(job)
        });
        state.bytes -= dropped.iter().map(|job| job.bytes).sum::<usize>();
        dropped
    }

    /// Lets the threads end once nothing waits.
    pub(crate) fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }
}
