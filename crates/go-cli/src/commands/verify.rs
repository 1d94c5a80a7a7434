//! `deiri verify`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use go_board::Color;
use go_engine::{Recipe, Seed, SpecError};
use go_record::{Error, Record, Verdict};
use serde_json::json;

use crate::engines::{self, REGISTRY};
use crate::output::{self, print_if_read};

/// Replay the bot's turns in a record from its seed, and name the first that differs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri verify game.sgf
  deiri verify unfinished.sgf --seed S --json")]
pub(crate) struct Args {
    /// Records written by Deiri
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The seed, if the record does not reveal it yet
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,

    /// Threads to search with
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=256))]
    threads: Option<u64>,

    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut all_verified = true;
    for file in &args.files {
        let checked = check(&args, file);
        let (status, message) = describe(&checked);
        all_verified &= status == "verified";
        if args.json {
            let verdict = checked.as_ref().ok().map(|(_, verdict)| verdict);
            let difference = verdict.and_then(|verdict| verdict.difference.as_ref()).map(|difference| {
                let color = difference.color.map(|color| color.to_string().to_lowercase());
                json!({"move": difference.move_number, "color": color, "recorded": difference.recorded, "replayed": difference.replayed})
            });
            let turns =
                verdict.map(|verdict| verdict.agreed[Color::Black] + verdict.agreed[Color::White]);
            print_if_read(
                json!({"file": file.to_string_lossy(), "status": status, "message": message, "turns": turns, "difference": difference}),
            )?;
        } else if matches!(checked, Err(Error::Sgf(_))) {
            print_if_read(message)?;
        } else {
            print_if_read(format_args!("{}: {message}", file.display()))?;
        }
    }
    Ok(output::status(all_verified))
}

fn check(args: &Args, file: &Path) -> Result<(Record, Verdict), Error> {
    let mut record = Record::read(file)?;
    if let Some(seed) = &args.seed {
        record.set_seed(&Seed::new(seed))?;
    }
    let build = |recipe: &Recipe| {
        let spec = args.threads.map(|threads| {
            recipe
                .spec()
                .with("revision", recipe.kind().revision())
                .with("threads", threads)
        });
        engines::build(
            &spec
                .and_then(|spec| REGISTRY.resolve(&spec).ok())
                .unwrap_or_else(|| recipe.clone()),
        )
    };
    let verdict = record.verify(REGISTRY, build)?;
    Ok((record, verdict))
}

/// A word for programs, and a sentence for people.
fn describe(checked: &Result<(Record, Verdict), Error>) -> (&'static str, String) {
    match checked {
        Ok((
            _,
            Verdict {
                difference: Some(difference),
                ..
            },
        )) => ("differs", difference.to_string()),
        Ok((record, verdict)) => {
            let part = |color: Color| {
                let engine = record
                    .seat(color)
                    .map_or("an engine".to_owned(), ToString::to_string);
                let others = match verdict.by_others[color] {
                    0 => String::new(),
                    turns => format!(", and {turns} more that the record gives to no engine"),
                };
                (verdict.agreed[color] > 0).then(|| {
                    format!(
                        "{color} is {engine}: {} turns replay exactly{others}",
                        verdict.agreed[color]
                    )
                })
            };
            (
                "verified",
                format!(
                    "verified. {}",
                    Color::BOTH
                        .into_iter()
                        .filter_map(part)
                        .collect::<Vec<_>>()
                        .join(". ")
                ),
            )
        }
        Err(error @ Error::WrongSeed) => ("wrong-seed", error.to_string()),
        Err(error @ Error::SecretSeed) => (
            "secret-seed",
            format!("cannot verify: {error}; give it with --seed"),
        ),
        Err(
            error
            @ Error::Spec(SpecError::MissingRevision { .. } | SpecError::UnknownEngine { .. }),
        ) => ("missing-engine", format!("cannot verify: {error}")),
        Err(error @ Error::Sgf(_)) => ("unreadable", error.to_string()),
        Err(error) => ("unverifiable", format!("cannot verify: {error}")),
    }
}
