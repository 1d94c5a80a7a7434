//! Several oracles at once, each restarted when it fails.

use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use go_board::Move;
use go_engine::{EngineError, Recipe};

use crate::Error;
use crate::oracle::Oracle;
use crate::task::{Finding, Root};

/// How often one task is tried before the oracle's failure is reported.
const ATTEMPTS: usize = 2;

pub(crate) type Task<'a> =
    dyn Fn(&mut Finding, &mut Oracle, &Root) -> Result<(), EngineError> + Sync + 'a;

/// What a task found, which is worth keeping even if it then failed.
pub(crate) type Attempt = (Finding, Result<(), Error>);

pub(crate) struct Pool {
    blueprint: Blueprint,
    workers: Vec<Worker>,
}

struct Blueprint {
    recipe: Recipe,
    timeout: Duration,
    announced: Once,
}

#[derive(Default)]
struct Worker {
    /// Built when it is first needed.
    oracle: Option<Oracle>,
    /// Of the worker's own threads, and of oracles that are gone.
    cpu_time: Duration,
}

impl Pool {
    /// Builds the first oracle now, so that a wrong one is reported before any game.
    pub(crate) fn new(recipe: Recipe, jobs: usize, timeout: Duration) -> Result<Pool, Error> {
        let blueprint = Blueprint {
            recipe,
            timeout,
            announced: Once::new(),
        };
        let mut workers: Vec<_> = (0..jobs.max(1)).map(|_| Worker::default()).collect();
        workers[0].oracle(&blueprint).map_err(Error::Oracle)?;
        Ok(Pool { blueprint, workers })
    }

    pub(crate) fn is_outside(&self) -> bool {
        Oracle::is_outside(&self.blueprint.recipe)
    }

    pub(crate) fn first(&mut self) -> Result<&mut Oracle, EngineError> {
        self.workers[0].oracle(&self.blueprint)
    }

    /// Does the task for one path, on the calling thread.
    pub(crate) fn run_one(&mut self, root: &Root, path: &[Move], task: &Task) -> Attempt {
        self.workers[0].attempt(&self.blueprint, root, path, task)
    }

    /// Does the task for each path, and answers in their order. After one that is
    /// incomplete, the rest may be missing.
    pub(crate) fn run(&mut self, root: &Root, paths: &[Vec<Move>], task: &Task) -> Vec<Attempt> {
        let (blueprint, next) = (&self.blueprint, AtomicUsize::new(0));
        let work = |worker: &mut Worker| {
            let mut done = Vec::new();
            loop {
                let number = next.fetch_add(1, Ordering::Relaxed);
                let Some(path) = paths.get(number) else {
                    return done;
                };
                let attempt = worker.attempt(blueprint, root, path, task);
                if !attempt.0.complete {
                    next.fetch_max(paths.len(), Ordering::Relaxed);
                }
                done.push((number, attempt));
            }
        };
        let work_aside = |worker: &mut Worker| {
            let done = work(worker);
            worker.cpu_time +=
                ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration());
            done
        };
        let (own, others) = self.workers.split_at_mut(1);
        let mut done = thread::scope(|scope| {
            // A thread that cannot be had leaves its share to the rest.
            let threads: Vec<_> = (others.iter_mut().take(paths.len().saturating_sub(1)))
                .filter_map(|worker| {
                    thread::Builder::new()
                        .spawn_scoped(scope, || work_aside(worker))
                        .ok()
                })
                .collect();
            let mut done = work(&mut own[0]);
            for thread in threads {
                done.extend(
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            done
        });
        done.sort_by_key(|&(number, _)| number);
        done.into_iter().map(|(_, attempt)| attempt).collect()
    }

    pub(crate) fn outside_cpu_time(&mut self) -> Duration {
        self.workers.iter_mut().map(Worker::outside_cpu_time).sum()
    }
}

impl Worker {
    fn oracle(&mut self, blueprint: &Blueprint) -> Result<&mut Oracle, EngineError> {
        let built = self
            .oracle
            .take()
            .map_or_else(|| Oracle::build(&blueprint.recipe, blueprint.timeout), Ok);
        Ok(self.oracle.insert(built?))
    }

    fn outside_cpu_time(&mut self) -> Duration {
        let present = self
            .oracle
            .as_mut()
            .map(|oracle| oracle.engine().outside_cpu_time());
        self.cpu_time + present.unwrap_or_default()
    }

    /// A second try begins at the task's start, so that a crash changes no result.
    fn attempt(
        &mut self,
        blueprint: &Blueprint,
        root: &Root,
        path: &[Move],
        task: &Task,
    ) -> Attempt {
        let mut attempts = 0;
        loop {
            let mut finding = Finding {
                path: path.to_vec(),
                ..Finding::default()
            };
            let outcome = self.oracle(blueprint).and_then(|oracle| {
                let (game, color) = root.follow(path);
                if let Some(ranking) = oracle.start_afresh(&root.request(&game, color))? {
                    let announce =
                        || tracing::info!("meta asks its oracle for moves with {ranking}");
                    blueprint.announced.call_once(announce);
                }
                task(&mut finding, oracle, root)
            });
            attempts += 1;
            match outcome {
                Ok(()) => return (finding, Ok(())),
                Err(error @ EngineError::Unsupported(_)) => {
                    return (finding, Err(Error::Oracle(error)));
                }
                Err(error) => {
                    (self.cpu_time, self.oracle) = (self.outside_cpu_time(), None);
                    if root.stop.is_raised() && !root.must_answer {
                        return (finding, Ok(()));
                    } else if attempts == ATTEMPTS {
                        return (finding, Err(Error::Breakdown(error)));
                    }
                    tracing::warn!("meta restarts its oracle: {error}");
                }
            }
        }
    }
}
