//! Solving many levels on several threads, with the results kept in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use cpu_time::ThreadTime;
use sokoban::{Entry, LevelError, Report, solve_until};

use crate::arguments::Arguments;

/// What became of one level.
pub(crate) struct Attempt<'a> {
    pub(crate) number: usize,
    pub(crate) entry: &'a Entry,
    pub(crate) result: Result<Report, LevelError>,
    pub(crate) cpu_time: Duration,
}

/// Solves the numbered levels and hands each to `print`. Its first error stops them all.
pub(crate) fn solve_all<'a>(
    arguments: &Arguments,
    entries: &'a [Entry],
    numbers: &[usize],
    mut print: impl FnMut(Attempt<'a>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let jobs = arguments.jobs(numbers.len());
    let settings = arguments.settings(jobs);
    let (next, cancelled) = (AtomicUsize::new(0), AtomicBool::new(false));
    let attempt = |number: usize| {
        let entry = &entries[number - 1];
        // The thread's own time, so that other jobs and other programs take none of it.
        let start = ThreadTime::now();
        let stop = |_| {
            cancelled.load(Ordering::Relaxed)
                || arguments
                    .seconds
                    .is_some_and(|limit| start.elapsed() >= limit)
        };
        // An entry keeps the level that it builds, so a copy lets it go afterwards.
        let copy = entry.clone();
        let result = match copy.level() {
            Ok(level) => Ok(solve_until(level, &settings, stop)),
            Err(error) => Err(error.clone()),
        };
        Attempt {
            number,
            entry,
            result,
            cpu_time: start.elapsed(),
        }
    };
    let work = |sender: mpsc::Sender<_>| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= numbers.len() || sender.send((index, attempt(numbers[index]))).is_err() {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        let mut gather = || -> anyhow::Result<()> {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, jobs) {
                std::thread::Builder::new().spawn_scoped(scope, || work(sender))?;
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, attempt) in receiver {
                early.insert(index, attempt);
                while let Some(attempt) = early.remove(&due) {
                    print(attempt)?;
                    due += 1;
                }
            }
            Ok(())
        };
        gather().inspect_err(|_| cancelled.store(true, Ordering::Relaxed))
    })
}
