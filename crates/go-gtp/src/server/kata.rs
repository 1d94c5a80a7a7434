//! KataGo's commands for rules and settings, which its clients send to any engine of that name.

use std::time::Duration;

use go_board::{Counting, DeadStones, Rules};

use super::{Call, Command, Failure, Reply};

/// Those that clients set unasked. They are remembered, and change nothing.
const IDLE: [&str; 3] = [
    "analysisWideRootNoise",
    "playoutDoublingAdvantage",
    "numSearchThreads",
];
const CEILINGS: [&str; 3] = ["maxVisits", "maxPlayouts", "maxTime"];
/// What KataGo shows for no ceiling.
const UNLIMITED: f64 = 1e15;

/// The values of `kata-set-param`, by name.
#[derive(Default)]
pub(super) struct Params(std::collections::BTreeMap<&'static str, f64>);

impl Params {
    pub(super) fn budget(&self) -> Option<u64> {
        let ceilings = CEILINGS[..2].iter().filter_map(|name| self.0.get(name));
        ceilings.map(|&it| (it as u64).max(1)).min()
    }

    pub(super) fn time(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(*self.0.get("maxTime")?).ok()
    }
}

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::new("kata-get-rules", |call| Ok(call.game().rules().to_katago())),
        Command::silent("kata-set-rules", |call| {
            let text = call.rest("a rule set")?;
            set_rules(call, text)
        }),
        Command::silent("kata-set-rule", |call| {
            // The last word on a rule stands.
            let (key, value) = (call.word("a rule")?, call.word("a value")?);
            set_rules(
                call,
                &format!("{} {key} {value}", call.game().rules().to_katago()),
            )
        }),
        Command::new("kata-list-params", |_| {
            Ok([CEILINGS, IDLE].concat().join(" "))
        }),
        Command::new("kata-get-param", get_param),
        Command::silent("kata-set-param", |call| {
            let name = param(call)?;
            let value = call.read("a number", |it| {
                it.parse().ok().filter(|it: &f64| it.is_finite())
            })?;
            call.session.params.0.insert(name, value);
            Ok(())
        }),
        Command::new("get_komi", |call| Ok(call.game().komi().to_string())),
        // Any command ends an analysis.
        Command::silent("stop", |_| Ok(())),
    ]
}

fn set_rules(call: &mut Call, text: &str) -> Result<(), Failure> {
    let unknown = || Failure::new(format!("unknown rules \"{text:.200}\""));
    let (mut rules, is_exact) = Rules::nearest(text).ok_or_else(unknown)?;
    if !is_exact {
        tracing::warn!("those rules are not all known here; the game goes on under {rules}");
    }
    let last_word = text
        .rsplit_once("friendlyPassOk")
        .map(|it| it.1.trim_start_matches(['"', ':', ' ']));
    if rules.counting == Counting::Area && last_word.is_some_and(|it| it.starts_with("false")) {
        rules.dead_stones = DeadStones::Captured;
    }
    call.session.set_rules(rules);
    Ok(())
}

fn param(call: &mut Call) -> Result<&'static str, Failure> {
    let known = |word: &str| CEILINGS.into_iter().chain(IDLE).find(|&it| it == word);
    call.read("a known parameter", known)
}

fn get_param(call: &mut Call) -> Reply {
    let name = param(call)?;
    let usual = if CEILINGS.contains(&name) {
        UNLIMITED
    } else {
        0.0
    };
    Ok(call
        .session
        .params
        .0
        .get(name)
        .unwrap_or(&usual)
        .to_string())
}
