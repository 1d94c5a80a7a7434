//! `deiri engines`.

use std::process::ExitCode;

use anyhow::Result;
use go_engine::{Kind, Setting};
use serde_json::{Value, json};

use crate::engines;
use crate::output::print;

/// List the engines with their options, levels and revisions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri engines
  deiri engines --json")]
pub(crate) struct Args {
    /// Print one line of JSON for each engine
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    for kind in engines::registry().kinds() {
        print(if args.json {
            to_json(kind).to_string()
        } else {
            to_text(kind)
        })?;
    }
    if !args.json {
        print("Name one as NAME[:key=value,...]. Every engine also takes revision=N.")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn to_json(kind: &Kind) -> Value {
    let option = |setting: &Setting| json!({"key": setting.key(), "values": setting.expected(), "default": setting.default(), "match_default": setting.match_default(), "help": setting.help()});
    json!({
        "name": kind.name(),
        "revision": kind.revision(),
        "summary": kind.summary(),
        "default": kind.name() == engines::default(),
        "options": kind.settings().iter().map(option).collect::<Vec<_>>(),
        "levels": kind.levels(),
        "ranks": go_view::names(kind.ranks()),
    })
}

fn to_text(kind: &Kind) -> String {
    let default = if kind.name() == engines::default() {
        ", the default"
    } else {
        ""
    };
    let mut text = format!(
        "{} (revision {}{default}): {}\n",
        kind.name(),
        kind.revision(),
        kind.summary()
    );
    for setting in kind.settings() {
        let default = setting
            .default()
            .map(|value| format!(", default {value}"))
            .unwrap_or_default();
        let in_matches = (setting.match_default())
            .map(|value| format!(", in matches {value}"))
            .unwrap_or_default();
        text += &format!(
            "  {:<10} {} ({}{default}{in_matches})\n",
            setting.key(),
            setting.help(),
            setting.expected()
        );
    }
    for (index, level) in kind.levels().iter().enumerate() {
        let rank = kind.ranks().get(index).map(|it| format!("about {it}: "));
        text += &format!(
            "  level {:<4} {}{level}\n",
            index + 1,
            rank.unwrap_or_default()
        );
    }
    text
}
