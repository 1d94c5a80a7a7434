//! Running batches side by side.

use std::time::Duration;
use std::{panic, thread};

use cpu_time::ThreadTime;

/// Does each job on a thread of its own, the first on the caller's, and returns the
/// results in order. The other threads' CPU time is added to `cpu`.
pub(crate) fn run<J: Sync, R: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
    cpu: &mut Duration,
) -> Vec<R> {
    let Some((first, others)) = jobs.split_first() else {
        return Vec::new();
    };
    let timed = |job| {
        (
            work(job),
            ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration()),
        )
    };
    thread::scope(|scope| {
        let spawn = |job| thread::Builder::new().spawn_scoped(scope, move || timed(job));
        let threads: Vec<_> = others.iter().map(spawn).collect();
        let mut results = vec![work(first)];
        for (thread, job) in threads.into_iter().zip(others) {
            // A system that is out of threads only makes the search slower.
            let (result, time) = match thread {
                Ok(thread) => thread
                    .join()
                    .unwrap_or_else(|payload| panic::resume_unwind(payload)),
                Err(_) => (work(job), Duration::ZERO),
            };
            *cpu += time;
            results.push(result);
        }
        results
    })
}
