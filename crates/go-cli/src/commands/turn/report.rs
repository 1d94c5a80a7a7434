//! What a call did, in words or as JSON.

use go_board::{Action, Color, Move, Phase};
use go_engine::{Decision, Step};
use go_explain::Explanation;
use go_mc::LastSearch;
use go_record::Record;
use go_view::{color_name, names};
use serde_json::{Value, json};

use crate::console::resignation;

pub(super) struct Report {
    pub(super) color: Color,
    pub(super) step: Option<Step>,
    /// What the bot's move does.
    pub(super) why: Option<Explanation>,
    /// Whether the engine's work is playouts.
    pub(super) has_playouts: bool,
    /// That a later revision of the engine has taken over.
    pub(super) upgrade: Option<String>,
    pub(super) assumptions: Vec<String>,
}

impl Report {
    fn decision(&self) -> Option<&Decision> {
        self.step.as_ref()?.decision.as_ref()
    }

    pub(super) fn text(&self, record: &Record) -> String {
        let mut lines = Vec::new();
        if let Some(step) = &self.step {
            lines.push(format!("{}: {}", self.color, step.action));
        }
        if let Some(decision) = self.decision() {
            lines.extend(self.why.as_ref().map(Explanation::to_string));
            let is_told = decision.has_words() || self.why.is_none();
            lines.extend(is_told.then(|| decision.reason().to_owned()));
            lines.extend(resignation(decision));
        }
        lines.extend(self.upgrade.clone());
        lines.extend(self.assumptions.iter().map(|it| format!("Assumed: {it}")));
        lines.push(match (record.to_act(), record.game().phase()) {
            (None, _) => format!(
                "The game is over: {}",
                record.result().unwrap_or_default().escape_debug()
            ),
            (Some(next), Phase::Proposing) => format!("{next} to propose the dead stones"),
            (Some(next), Phase::Answering) => format!("{next} to accept or dispute"),
            (Some(next), _) => format!("{next} to play"),
        });
        lines.join("\n")
    }

    pub(super) fn json(&self, record: &Record) -> Value {
        let (action, point, dead) = match self.step.as_ref().map(|step| step.action) {
            None => (None, None, None),
            Some(Action::Move(Move::Play(point))) => {
                (Some("play".to_owned()), Some(point.to_string()), None)
            }
            Some(Action::Propose(dead)) => (Some("propose".to_owned()), None, Some(names(dead))),
            Some(other) => (Some(other.to_string()), None, None),
        };
        let decision = self.decision();
        json!({
            "color": color_name(self.color),
            "action": action,
            "point": point,
            "dead": dead,
            "reason": self.why.as_ref().map(Explanation::to_string).or(decision.map(|it| it.reason().to_owned())),
            "stones": self.why.as_ref().map(|it| names(it.stones())),
            "engine_reason": decision.map(Decision::reason),
            "value": decision.and_then(Decision::value).map(|value| json!({
                "win_permille": value.win_permille(),
                "lead": (value.lead() * 10.0).round() / 10.0,
            })),
            "last_search": decision.map(|it| self.last_search(it)),
            "phase": match (record.to_act(), record.game().phase()) {
                (None, _) => "finished",
                (_, Phase::Proposing) => "proposing",
                (_, Phase::Answering) => "answering",
                _ => "playing",
            },
            "to_act": record.to_act().map(color_name),
            "result": record.result(),
            "assumptions": self.assumptions,
            "upgrade": self.upgrade,
        })
    }

    fn last_search(&self, decision: &Decision) -> Value {
        let (search, best) = (LastSearch::from(decision), decision.candidates().first());
        json!({
            "point": search.point.map(|point| point.to_string()),
            "playouts": self.has_playouts.then_some(search.playouts),
            "visits": self.has_playouts.then_some(search.visits),
            "win_permille": best.and_then(|best| best.win_permille),
            "capped": decision.counter("capped"),
            "root_moves": decision.counter("root_moves"),
        })
    }
}
