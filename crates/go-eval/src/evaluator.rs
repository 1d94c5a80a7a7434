//! The trait, and the name that tells one evaluator from another.

use std::fmt;

use go_board::Size;
use sha2::{Digest, Sha256};

use crate::{Evaluation, Position};

/// Something that judges a position without searching it.
pub trait Evaluator: Send + Sync {
    /// Evaluators with one id must give the same answers, since they share a cache.
    fn id(&self) -> ModelId;

    /// Judges the position. The answer must depend on nothing else, or games will not replay:
    /// draw any randomness from [`Position::key`].
    fn evaluate(&self, position: &Position) -> Evaluation;

    /// Roughly the microseconds that one evaluation takes on an ordinary core. Default
    /// budgets follow from it, so it is a fixed estimate and never a measurement.
    fn cost(&self, size: Size) -> u64 {
        5 * size.area() as u64
    }
}

/// A SHA-256: for a network, that of its file. It prints in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModelId([u8; 32]);

impl ModelId {
    /// The id of these weights, or of this name.
    pub fn of(bytes: &[u8]) -> ModelId {
        ModelId(Sha256::digest(bytes).into())
    }
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
