//! Evaluations remembered by position.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use crate::{Evaluation, Evaluator, ModelId, Position};

type Key = (ModelId, u64);

/// The latest answers of any number of evaluators, for any number of threads.
/// A hit saves time and changes nothing else.
#[derive(Debug)]
pub struct Cache {
    bytes: usize,
    generations: Mutex<Generations>,
}

/// When the young fill half the room they become the old, and the old are dropped.
#[derive(Debug, Default)]
struct Generations {
    young: HashMap<Key, Arc<Evaluation>>,
    young_bytes: usize,
    old: HashMap<Key, Arc<Evaluation>>,
}

impl Cache {
    /// The size of the [shared](Cache::shared) cache: about 15,000 positions of 19x19.
    pub const USUAL_BYTES: usize = 48 << 20;

    /// An empty cache that grows to about this size.
    pub fn new(bytes: usize) -> Cache {
        Cache {
            bytes,
            generations: Mutex::default(),
        }
    }

    /// The one cache that play, reviews, hints and scoring in this process have in common.
    pub fn shared() -> Arc<Cache> {
        static SHARED: LazyLock<Arc<Cache>> =
            LazyLock::new(|| Arc::new(Cache::new(Cache::USUAL_BYTES)));
        Arc::clone(&SHARED)
    }

    /// The evaluator's answer, from memory if it is there.
    pub fn evaluate(&self, evaluator: &dyn Evaluator, position: &Position) -> Arc<Evaluation> {
        let key = (evaluator.id(), position.key());
        if let Some(known) = self.lock().young.get(&key) {
            return Arc::clone(known);
        }
        let old = self.lock().old.remove(&key);
        let evaluation = old.unwrap_or_else(|| Arc::new(evaluator.evaluate(position)));
        let mut generations = self.lock();
        if generations.young_bytes >= self.bytes / 2 {
            generations.old = std::mem::take(&mut generations.young);
            generations.young_bytes = 0;
        }
        generations.young_bytes += evaluation.bytes();
        generations.young.insert(key, Arc::clone(&evaluation));
        evaluation
    }

    /// Whether [`evaluate`](Cache::evaluate) would answer from memory just now.
    pub fn holds(&self, evaluator: &dyn Evaluator, position: &Position) -> bool {
        let (key, generations) = ((evaluator.id(), position.key()), self.lock());
        generations.young.contains_key(&key) || generations.old.contains_key(&key)
    }

    /// Forgets everything.
    pub fn clear(&self) {
        *self.lock() = Generations::default();
    }

    fn lock(&self) -> MutexGuard<'_, Generations> {
        (self.generations.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}
