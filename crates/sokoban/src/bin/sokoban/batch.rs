//! Solving many levels on several threads, with the results kept in order.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use cpu_time::ThreadTime;
use sokoban::{Entry, Level, LevelError, Report, solve_until};

use crate::arguments::Arguments;

/// What became of one level.
pub(crate) struct Attempt<'a> {
    pub(crate) number: usize,
    pub(crate) title: Option<&'a str>,
    pub(crate) result: Result<(&'a Level, Report), &'a LevelError>,
    pub(crate) cpu_time: Duration,
}

/// Solves the numbered levels and hands each to `print`. Its first error stops them all.
pub(crate) fn solve_all<'a>(
    arguments: &Arguments,
    entries: &'a [Entry],
    numbers: &[usize],
    mut print: impl FnMut(Attempt<'a>) -> io::Result<()>,
) -> io::Result<()> {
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
        let result = entry
            .level()
            .map(|level| (level, solve_until(level, &settings, stop)));
        Attempt {
            number,
            title: entry.title(),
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
        let mut gather = || {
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
