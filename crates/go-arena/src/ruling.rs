//! How a game was decided, and how its record says so.

use go_board::{Color, Margin, Outcome, PointSet};
use go_record::Record;

use crate::entry::{Ending, Entry, Fault, FaultKind};

#[derive(Clone, Debug)]
pub(crate) enum Ruling {
    /// By the players themselves.
    Outcome(Ending, Outcome),
    /// By a count that they did not agree on.
    Count(Ending, Margin, PointSet),
    /// Against this player.
    Forfeit(Color, Fault),
}

impl Ruling {
    pub(crate) fn ending(&self) -> Ending {
        match self {
            Ruling::Outcome(ending, _) | Ruling::Count(ending, ..) => *ending,
            Ruling::Forfeit(..) => Ending::Fault,
        }
    }

    pub(crate) fn winner(&self) -> Option<Color> {
        match self {
            Ruling::Outcome(_, outcome) => outcome.winner(),
            Ruling::Count(_, margin, _) => margin.winner(),
            Ruling::Forfeit(loser, _) => Some(!*loser),
        }
    }

    /// As SGF writes a result.
    pub(crate) fn result(&self) -> String {
        match self {
            Ruling::Outcome(_, outcome) => outcome.to_string(),
            Ruling::Count(_, margin, _) => margin.to_string(),
            Ruling::Forfeit(loser, fault) => {
                let how = if fault.kind == FaultKind::Time {
                    'T'
                } else {
                    'F'
                };
                format!("{}+{how}", loser.opponent().letter())
            }
        }
    }

    /// Completes the record. It gets no date or CPU time, so that the same game
    /// is the same file wherever it was played.
    pub(crate) fn write(&self, record: &mut Record, entry: &Entry) {
        record.set_info("GN", &format!("Game {}", entry.game));
        record.set_info("RO", &entry.round.to_string());
        record.set_info("PB", &entry.black.engine);
        record.set_info("PW", &entry.white.engine);
        let comment = match self {
            Ruling::Outcome(..) => return,
            Ruling::Forfeit(loser, fault) => format!("{loser} {}: {}", fault.kind, fault.message),
            Ruling::Count(ending, _, dead) => {
                let when = match ending {
                    Ending::Refereed => "by the referee",
                    Ending::MoveLimit => "at the move limit",
                    _ => "after a dispute was played out",
                };
                let dead = if dead.is_empty() {
                    "none".to_owned()
                } else {
                    dead.to_string()
                };
                format!("Counted {when}. Dead stones: {dead}.")
            }
        };
        record.comment(&comment);
        record.end(&entry.result);
    }
}
