//! The trait that every engine implements.

use std::error::Error;
use std::time::Duration;

use crate::{Assessment, Decision, Request};

/// Why an engine gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// It cannot play this game, for the reason given.
    #[error("{0}")]
    Unsupported(String),
    /// It broke down. The cause can be downcast to the engine's own error type.
    #[error(transparent)]
    Failed(Box<dyn Error + Send + Sync>),
}

impl EngineError {
    /// Wraps an engine's own error.
    pub fn failed(cause: impl Into<Box<dyn Error + Send + Sync>>) -> EngineError {
        EngineError::Failed(cause.into())
    }
}

/// Something that plays Go.
pub trait Engine: Send {
    /// Chooses a move for the request's colour, in any phase of the game.
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError>;

    /// Reads the position for dead stones; `None` if this engine cannot.
    fn assess(&mut self, _request: &Request) -> Result<Option<Assessment>, EngineError> {
        Ok(None)
    }

    /// Whether it honours [`Request::is_analysis`] and [`Request::allowed`], and
    /// reports candidates with visits and win rates as it goes.
    fn can_analyse(&self) -> bool {
        false
    }

    /// The CPU time used so far outside the calling thread, by worker threads or
    /// child processes. Matches add it to what they measure.
    fn outside_cpu_time(&mut self) -> Duration {
        Duration::ZERO
    }
}

impl<E: Engine + ?Sized> Engine for Box<E> {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        (**self).decide(request)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        (**self).assess(request)
    }

    fn can_analyse(&self) -> bool {
        (**self).can_analyse()
    }

    fn outside_cpu_time(&mut self) -> Duration {
        (**self).outside_cpu_time()
    }
}

/// An engine with a second one to read positions when it cannot.
pub struct Judged<E, J> {
    player: E,
    judge: J,
}

impl<E: Engine, J: Engine> Judged<E, J> {
    /// `player` chooses every move; `judge` is asked only if `player` has no assessment.
    pub fn new(player: E, judge: J) -> Judged<E, J> {
        Judged { player, judge }
    }
}

impl<E: Engine, J: Engine> Engine for Judged<E, J> {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        self.player.decide(request)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        match self.player.assess(request)? {
            None => self.judge.assess(request),
            own => Ok(own),
        }
    }

    fn can_analyse(&self) -> bool {
        self.player.can_analyse()
    }

    fn outside_cpu_time(&mut self) -> Duration {
        // An outside program may report any figure.
        let player = self.player.outside_cpu_time();
        player.saturating_add(self.judge.outside_cpu_time())
    }
}
