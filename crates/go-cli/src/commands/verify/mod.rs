//! `deiri verify`.

mod ceiling;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use go_board::Color;
use go_engine::{Judged, Recipe, Seed, SpecError};
use go_mc::MonteCarlo;
use go_record::{Difference, Error, Record, Verdict};
use go_sgf::Tree;
use go_view::color_name;
use serde_json::{Value, json};

use crate::output::{self, print_if_read};
use crate::{engines, games, secret, weights};

/// Replay the bot's turns in a record from its seed, and name the first that differs
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri verify game.sgf
  deiri verify unfinished.sgf --seed S --json
  deiri verify game.sgf --weights NET.bin.gz")]
pub(crate) struct Args {
    /// Records written by Deiri
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The seed, if the record does not reveal it yet
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,

    /// A file with the seed [default: the variable DEIRI_SEED]
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    seed_file: Option<PathBuf>,

    /// A network that a record names by its SHA-256, if it is not installed; may be repeated
    #[arg(long, value_name = "FILE")]
    weights: Vec<PathBuf>,

    /// Threads to search with
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=256))]
    threads: Option<u64>,

    /// Replay a record however much work it asks for
    #[arg(long)]
    unlimited: bool,

    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    for file in &args.weights {
        weights::choose(file)?;
    }
    let mut all_verified = true;
    let seed = secret::given(args.seed.as_deref(), args.seed_file.as_deref())?;
    for (origin, tree) in args.files.iter().flat_map(|file| games::each(file)) {
        let checked = check(&args, seed.as_ref(), tree);
        let (status, message) = match &checked {
            Ok((record, verdict)) => describe(record, verdict),
            Err(error) => excuse(error),
        };
        all_verified &= status == "verified";
        if args.json {
            let verdict = checked.as_ref().ok().map(|(_, verdict)| verdict);
            print_if_read(origin.label("game", to_json(status, &message, verdict)))?;
        } else if status == "unreadable" {
            // The message names the file itself.
            print_if_read(message)?;
        } else {
            print_if_read(format_args!("{origin}: {message}"))?;
        }
    }
    Ok(output::status(all_verified))
}

fn check(
    args: &Args,
    seed: Option<&Seed>,
    tree: Result<Tree, go_sgf::Error>,
) -> Result<(Record, Verdict)> {
    let mut record = Record::from_trees(vec![tree.map_err(Error::from)?])?;
    let fallback = || secret::from_environment().filter(|_| record.seed().is_none());
    if let Some(seed) = seed.cloned().or_else(fallback) {
        record.set_seed(&seed)?;
    }
    ensure!(
        args.unlimited || !ceiling::is_exceeded(&record),
        "the record asks for more work than {} random playouts; --unlimited allows that",
        ceiling::MOST_WORK
    );
    let build = |recipe: &Recipe| {
        let threaded = (args.threads).and_then(|threads| recipe.with("threads", threads).ok());
        engines::build(threaded.as_ref().unwrap_or(recipe))
    };
    let mut verdict = record.verify_remaining(engines::registry(), build)?;
    // An engine with no judge of its own borrows one, and stored games may have had `mc`'s.
    if verdict
        .difference
        .as_ref()
        .is_some_and(Difference::is_marking)
    {
        let build =
            |it: &Recipe| Ok(Box::new(Judged::new(it.build()?, MonteCarlo::default())) as _);
        let again = record.verify_remaining(engines::registry(), build)?;
        verdict = if again.difference.is_none() {
            again
        } else {
            verdict
        };
    }
    Ok((record, verdict))
}

/// A word for programs, and a sentence for people.
fn describe(record: &Record, verdict: &Verdict) -> (&'static str, String) {
    if let Some(difference) = &verdict.difference {
        return ("differs", difference.to_string());
    }
    let part = |color: Color| {
        let turns = match verdict.agreed[color] {
            0 => return None,
            1 => "1 turn replays".to_owned(),
            turns => format!("{turns} turns replay"),
        };
        let engine = (record.seat(color)).map_or("an engine".to_owned(), ToString::to_string);
        let others = match verdict.by_others[color] {
            0 => String::new(),
            turns => format!(", and {turns} more that the record gives to no engine"),
        };
        Some(format!("{color} is {engine}: {turns} exactly{others}"))
    };
    let parts: Vec<String> = Color::BOTH.into_iter().filter_map(part).collect();
    match superseded(record, verdict) {
        Some(excuse) => ("missing-engine", [vec![excuse], parts].concat().join(". ")),
        None => ("verified", format!("verified. {}", parts.join(". "))),
    }
}

/// Why some turns were not replayed, if any were not.
fn superseded(record: &Record, verdict: &Verdict) -> Option<String> {
    let turns = verdict.superseded[Color::Black] + verdict.superseded[Color::White];
    let mut seats = record.searches().map(|(seat, _)| seat);
    let seat = seats.find(|seat| seat.successor(engines::registry()).is_some());
    let engine = seat.map_or("an engine".to_owned(), |seat| seat.spec().to_string());
    let moves = match verdict.unchecked[..] {
        [] => return None,
        [only] => format!("move {only}"),
        [first, .., last] => format!("from move {first} to {last}"),
    };
    Some(format!(
        "cannot verify: an older revision of {} took {turns} of the turns ({moves}), and this build \
             cannot replay them. That is no sign of a false record: the release of Deiri that \
             played them can check them",
        engine.escape_debug()
    ))
}

/// The same for a record that was not replayed.
fn excuse(error: &anyhow::Error) -> (&'static str, String) {
    match error.downcast_ref::<Error>() {
        Some(Error::WrongSeed) => ("wrong-seed", error.to_string()),
        Some(Error::SecretSeed) => (
            "secret-seed",
            format!("cannot verify: {error}; give it with --seed"),
        ),
        Some(Error::Spec(SpecError::MissingRevision { .. } | SpecError::UnknownEngine { .. })) => {
            ("missing-engine", format!("cannot verify: {error}"))
        }
        Some(Error::Spec(SpecError::MissingFile { .. })) => (
            "missing-weights",
            format!("cannot verify: {error}; give it with --weights"),
        ),
        Some(Error::Sgf(_)) => ("unreadable", error.to_string()),
        _ => ("unverifiable", format!("cannot verify: {error}")),
    }
}

fn to_json(status: &str, message: &str, verdict: Option<&Verdict>) -> Value {
    let difference = verdict.and_then(|verdict| verdict.difference.as_ref());
    json!({
        "status": status,
        "message": message,
        "turns": verdict.map(|verdict| verdict.agreed[Color::Black] + verdict.agreed[Color::White]),
        "unchecked": verdict.map(|verdict| &verdict.unchecked),
        "difference": difference.map(|difference| json!({
            "move": difference.move_number,
            "color": difference.color.map(color_name),
            "recorded": difference.recorded,
            "replayed": difference.replayed,
        })),
    })
}
