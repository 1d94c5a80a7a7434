//! `deiri review`.

mod destination;
mod exercises;
mod judge;

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use go_board::{Komi, Rules, Size};
use go_engine::Seed;
use go_file::Shown;
use go_review::Error;
use go_sgf::Tree;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::args::PlayerArgs;
use crate::files::check_apart;
use crate::games::{self, Origin};
use crate::output;
use destination::Destination;
use exercises::Exercises;
pub(crate) use judge::{Judge, advising, threads};

/// The progress bar's steps for one game.
const STEPS: u64 = 1000;

/// Find each player's worst moves, and say why they are bad
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("outputs").multiple(true))]
#[command(after_help = "Examples:
  deiri review game.sgf -o game.html
  deiri review game.sgf -o annotated.sgf
  deiri review *.sgf -o reviews/
  deiri review *.sgf --problems mine.sgf --player Ann
  deiri review game.sgf --weights NET.bin.gz
  deiri review game.sgf --engine 'gtp:katago gtp -model NET.bin.gz' --visits 200 --json")]
pub(crate) struct Args {
    /// Games, or collections of them
    #[arg(required = true, value_name = "GAME.sgf")]
    files: Vec<PathBuf>,

    /// Write a page (.html), an annotated record (.sgf), or a page for each game (FOLDER/)
    #[arg(short, long, value_name = "FILE", group = "outputs")]
    output: Option<PathBuf>,

    /// Write the mistakes as a collection of problems
    #[arg(long, value_name = "FILE.sgf", group = "outputs")]
    problems: Option<PathBuf>,

    /// Whose mistakes become problems: black, white or a player's name [default: both]
    #[arg(long, value_name = "WHO", requires = "problems")]
    player: Option<String>,

    /// Replace an output even if it is not an earlier one
    #[arg(long, requires = "outputs")]
    force: bool,

    #[command(flatten)]
    judge: PlayerArgs,

    /// The judge's playouts or visits for each position; suspect moves get more
    #[arg(long, value_name = "N", conflicts_with_all = ["level", "rank"], value_parser = clap::value_parser!(u64).range(1..))]
    visits: Option<u64>,

    /// The most mistakes to list for each player
    #[arg(long, value_name = "N", default_value_t = go_review::WORST)]
    worst: usize,

    /// Judge by these rules [default: the record's, or else chinese]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,

    /// Judge with this komi [default: the record's, or else none]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,

    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl Args {
    /// A reader that leaves early does not cut the output file short.
    fn print(&self, line: impl Display) -> io::Result<()> {
        match self.output.as_ref().or(self.problems.as_ref()) {
            Some(_) => output::print_if_read(line),
            None => output::print(line),
        }
    }
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let judge = Judge::new(&args.judge, args.visits)?;
    let (games, mut complete) = read_games(&args)?;
    let files: Vec<&Path> = games.iter().map(|(origin, _)| origin.path()).collect();
    if args.output.is_some() && args.output == args.problems {
        return Err(output::Usage::new("--output and --problems need a file each").into());
    }
    for output in args
        .output
        .iter()
        .chain(&args.problems)
        .filter(|it| !args.force && !it.is_dir())
    {
        let given = args.files.iter().map(PathBuf::as_path);
        check_apart(output, given.chain(files.iter().copied()), "game")?;
    }
    let mut destination = Destination::new(args.output.as_deref(), &files, args.force)?;
    let exercises = |path| Exercises::new(path, args.player.as_deref(), &games, args.force);
    let mut exercises = args.problems.as_deref().map(exercises).transpose()?;
    let seed = args.judge.seed().unwrap_or_else(|| Seed::new("review"));
    let mut reviewer = judge.reviewer()?;
    judge.announce();
    reviewer.set_worst(args.worst);
    if let Some(rules) = args.rules {
        reviewer.set_rules(rules);
    }
    if let Some(komi) = args.komi {
        reviewer.set_komi(komi);
    }
    let style = ProgressStyle::with_template("{bar:30} {percent}% {wide_msg}")?;
    let progress = ProgressBar::new(games.len() as u64 * STEPS).with_style(style);
    for (done, (game, tree)) in (0..).zip(&games) {
        progress.set_message(game.to_string());
        let bar = progress.clone();
        reviewer.set_progress(move |share| {
            bar.set_position(done * STEPS + (share * STEPS as f64) as u64);
        });
        let size = tree.info().map_or(Size::MAX, |info| info.size());
        judge.prepare(&mut reviewer, size);
        let outcome = reviewer.review(tree, &seed);
        complete &= outcome.is_ok();
        progress.suspend(|| match outcome {
            Ok(review) => {
                let written = destination.write(done as usize, &review)?;
                if let Some(exercises) = &mut exercises {
                    exercises.add(tree, &review)?;
                }
                report(&args, &judge, game, &review, written)
            }
            // No other game would fare better.
            Err(error @ Error::NoNumbers) => Err(error.into()),
            Err(Error::Sgf(error)) => fail(&args, game, &error.to_string()),
            Err(error) => fail(&args, game, &format!("{game}: {error}")),
        })?;
    }
    progress.finish_and_clear();
    exercises.iter().for_each(Exercises::announce);
    Ok(output::status(complete))
}

/// Every game that can be read, and whether that is all of them.
fn read_games(args: &Args) -> Result<(Vec<(Origin<'_>, Tree)>, bool)> {
    let (mut games, mut complete) = (Vec::new(), true);
    for (origin, tree) in args.files.iter().flat_map(|file| games::held(file)) {
        match tree.inspect(games::warn) {
            Ok(tree) => games.push((origin, tree)),
            Err(error) => {
                complete = false;
                fail(args, &origin, &error.to_string())?;
            }
        }
    }
    Ok((games, complete))
}

fn report(
    args: &Args,
    judge: &Judge,
    game: &Origin,
    review: &go_review::Review,
    written: Option<&Path>,
) -> Result<()> {
    if args.json {
        let mut value = game.label("game", review.to_json());
        value["weights"] = judge.weights().map(|it| it.to_string()).into();
        return Ok(args.print(value)?);
    }
    args.print(format_args!("{game}: {review}"))?;
    if let Some(path) = written {
        args.print(format_args!("  Written to {}", path.shown()))?;
    }
    Ok(())
}

/// Reports a game that has no review, so that the others still get theirs.
fn fail(args: &Args, game: &Origin, message: &str) -> Result<()> {
    tracing::error!("{message}");
    if args.json {
        args.print(game.label("game", json!({"error": message})))?;
    }
    Ok(())
}
