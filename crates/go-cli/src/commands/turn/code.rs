//! The stable names of what can go wrong, for sites.

use std::fmt::{self, Display};

use go_board::{IllegalAction, Phase};
use go_engine::{EngineError, SpecError};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::Usage;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Code {
    Usage,
    Unreadable,
    Unwritable,
    Exists,
    NoSeed,
    EmptySeed,
    WrongSeed,
    Illegal,
    GameOver,
    NothingToUndo,
    WrongEngine,
    MissingEngine,
    MissingWeights,
    EngineFailed,
    Failed,
}

/// An error whose type does not tell its code.
#[derive(Debug)]
struct Coded(Code, String);

impl Display for Coded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for Coded {}

impl Code {
    pub(super) fn error(self, message: impl Display) -> anyhow::Error {
        Coded(self, format!("{message:#}")).into()
    }

    pub(super) fn of(error: &anyhow::Error) -> Code {
        use go_record::Error as Record;
        let of_spec = |error: &SpecError| match error {
            SpecError::File { .. } | SpecError::MissingFile { .. } => Code::MissingWeights,
            _ => Code::MissingEngine,
        };
        if let Some(Coded(code, _)) = error.downcast_ref() {
            return *code;
        }
        match error.downcast_ref() {
            Some(Record::WrongSeed) => Code::WrongSeed,
            Some(Record::Illegal(IllegalAction::WrongPhase(Phase::Finished))) => Code::GameOver,
            Some(Record::Illegal(_)) => Code::Illegal,
            Some(Record::Spec(error)) => of_spec(error),
            Some(Record::OutsideEngine(_)) => Code::MissingEngine,
            _ if error.is::<Usage>() => Code::Usage,
            _ if error.is::<go_sgf::Error>() => Code::Unreadable,
            _ if error.is::<go_file::Error>() => Code::Unwritable,
            _ if error.is::<EngineError>() => Code::EngineFailed,
            _ => error.downcast_ref().map_or(Code::Failed, of_spec),
        }
    }

    /// Whether the call itself was wrong, which has its own exit status.
    pub(super) fn is_usage(self) -> bool {
        matches!(
            self,
            Code::Usage | Code::NoSeed | Code::EmptySeed | Code::WrongEngine
        )
    }

    pub(super) fn json(self, message: impl Display) -> Value {
        json!({"code": self, "error": format!("{message:#}")})
    }
}
