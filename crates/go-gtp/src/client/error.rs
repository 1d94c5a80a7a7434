//! How an outside program fails.

use std::time::Duration;
use std::{fmt, io};

use go_board::{IllegalMove, Move};
use go_engine::EngineError;

/// What an outside program did wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It could not be run.
    #[error("cannot be started: {0}")]
    Start(io::Error),
    /// It ended, in this way, or closed its output.
    #[error("crashed ({0})")]
    Crash(String),
    /// It was silent for this long.
    #[error("gave no answer within {0:.1?}")]
    Hang(Duration),
    /// It printed this, which is no GTP or does not answer the command.
    #[error("printed {0:?}, which is not a valid response")]
    Garbage(String),
    /// It answered `?` with this message.
    #[error("refused with {0:?}")]
    Refusal(String),
    /// It chose a move that the rules refuse.
    #[error("chose the illegal move {0} ({1})")]
    Illegal(Move, IllegalMove),
    /// The request was stopped before it answered.
    #[error("was interrupted")]
    Interrupted,
}

impl Fault {
    pub(super) fn garbage(text: &str) -> Fault {
        Fault::Garbage(format!("{text:.200}"))
    }
}

/// A fault, with the program, the command and the end of the program's stderr.
#[derive(Debug)]
pub struct ClientError {
    pub(super) program: String,
    pub(super) command: String,
    pub(super) fault: Fault,
    pub(super) stderr: String,
}

impl ClientError {
    /// What went wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The command that it went wrong on; empty if the program did not start.
    pub fn command(&self) -> &str {
        &self.command
    }
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.program, self.fault)?;
        if !self.command.is_empty() {
            write!(f, " on `{:.80}`", self.command)?;
        }
        if !self.stderr.is_empty() {
            write!(f, "; its stderr ended with: {}", self.stderr)?;
        }
        Ok(())
    }
}

impl std::error::Error for ClientError {}

impl From<ClientError> for EngineError {
    fn from(error: ClientError) -> EngineError {
        EngineError::failed(error)
    }
}
