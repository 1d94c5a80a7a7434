//! Like judges, one to a thread, who share a list of questions.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use go_engine::{Engine, Stop};

use crate::Error;

pub(crate) struct Panel<'a> {
    pub(crate) judges: &'a mut [Box<dyn Engine>],
    pub(crate) stop: &'a Stop,
    pub(crate) progress: &'a (dyn Fn(f64) + Sync),
}

impl Panel<'_> {
    /// Answers each question, in order whichever thread took it, while the progress
    /// goes through `stage`.
    pub(crate) fn ask<Q: Sync, A: Send>(
        &mut self,
        questions: &[Q],
        stage: Range<f64>,
        answer: impl Fn(&mut dyn Engine, &Q) -> Result<A, Error> + Sync,
    ) -> Result<Vec<A>, Error> {
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let (failed, stop, progress) = (AtomicBool::new(false), self.stop, self.progress);
        let work = |judge: &mut Box<dyn Engine>| {
            let mut answers = Vec::new();
            while !stop.is_raised() && !failed.load(Ordering::Relaxed) {
                let index = taken.fetch_add(1, Ordering::Relaxed);
                let Some(question) = questions.get(index) else {
                    break;
                };
                let answer = answer(judge.as_mut(), question);
                failed.fetch_or(answer.is_err(), Ordering::Relaxed);
                answers.push((index, answer));
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                let share = done as f64 / questions.len() as f64;
                progress(stage.start + share * (stage.end - stage.start));
            }
            answers
        };
        let mut answers: Vec<_> = thread::scope(|scope| {
            let workers = self.judges.iter_mut();
            let workers: Vec<_> = workers.map(|judge| scope.spawn(|| work(judge))).collect();
            let finish = |worker: thread::ScopedJoinHandle<_>| {
                (worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            workers.into_iter().flat_map(finish).collect()
        });
        // A search that was cut short is no answer.
        if stop.is_raised() {
            return Err(Error::Stopped);
        }
        answers.sort_by_key(|&(index, _)| index);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }
}
