//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};
use go_file::Shown;
use sokoban::{Enhancement, Level, MAX_FILE_BYTES, Settings};

/// The least memory worth giving to one job.
const JOB_MEGABYTES: usize = 16;

/// Solves Sokoban levels, and prints each solution in LURD notation.
#[derive(Debug, Parser)]
#[command(name = "sokoban", version, after_help = after_help())]
pub(crate) struct Arguments {
    /// A collection as XSB text (.xsb, .sok, .txt) or XML (.slc), or - for standard input
    #[arg(value_name = "LEVELS")]
    pub(crate) file: PathBuf,

    /// Only these levels, counted from 1 in the file: 7, 1-20 or 3,5,9-12
    #[arg(long, value_name = "N|A-B", value_delimiter = ',', value_parser = parse_range)]
    level: Vec<(usize, usize)>,

    /// Nodes for each level, such as 500000 or 20M [default: 20M, or no limit with --seconds]
    #[arg(long, value_name = "N", value_parser = parse_nodes)]
    nodes: Option<u64>,

    /// CPU seconds for each level
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    pub(crate) seconds: Option<Duration>,

    /// Levels to solve at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    jobs: u16,

    /// Megabytes for tables and caches, shared among the jobs [default: 512 for each job]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(JOB_MEGABYTES as i64..))]
    memory: Option<u32>,

    /// Find the fewest pushes, using only what cannot miss them
    #[arg(long)]
    optimal: bool,

    /// Switch these enhancements off
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = enhancement_parser())]
    without: Vec<Enhancement>,

    /// The seed from which restarts scramble their choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Print only the level number, a tab and the solution
    #[arg(long, group = "format")]
    pub(crate) tsv: bool,

    /// Print one JSON object a line, for every level
    #[arg(long, group = "format")]
    pub(crate) json: bool,

    /// Replay each solution on the terminal
    #[arg(long, group = "format")]
    pub(crate) show: bool,
}

impl Arguments {
    /// The numbers of the chosen levels, in rising order.
    pub(crate) fn numbers(&self, count: usize) -> Result<Vec<usize>, String> {
        if let Some((_, last)) = self.level.iter().find(|&&(_, last)| last > count) {
            return Err(format!(
                "there is no level {last}: the last in {} is {count}",
                self.file.shown()
            ));
        }
        let chosen = |number: &usize| {
            self.level
                .iter()
                .any(|(first, last)| (first..=last).contains(&number))
        };
        Ok((1..=count)
            .filter(|number| self.level.is_empty() || chosen(number))
            .collect())
    }

    /// The threads for this many levels. A small `--memory` allows fewer than `--jobs`.
    pub(crate) fn jobs(&self, levels: usize) -> usize {
        let fed = self
            .memory
            .map_or(usize::MAX, |total| total as usize / JOB_MEGABYTES);
        usize::from(self.jobs).min(levels).min(fed).max(1)
    }

    pub(crate) fn settings(&self, jobs: usize) -> Settings {
        let unstated = if self.seconds.is_some() {
            u64::MAX
        } else {
            Settings::DEFAULT_NODES
        };
        let settings = Settings::default()
            .optimal(self.optimal)
            .nodes(self.nodes.unwrap_or(unstated))
            .megabytes(
                self.memory
                    .map_or(Settings::DEFAULT_MEGABYTES, |total| total as usize / jobs),
            )
            .seed(self.seed);
        self.without
            .iter()
            .fold(settings, |settings, &enhancement| {
                settings.with(enhancement, false)
            })
    }
}

fn after_help() -> String {
    format!(
        "Examples:\n  \
         sokoban levels.xsb --level 1-20 --jobs 2\n  \
         sokoban levels.xsb --level 3 --optimal --show\n\n\
         Limits: boards of {0} by {0} squares, {1} boxes, files of {2} MB.\n\
         Exit status: 0 if every level was solved, 1 if not, 2 for wrong usage.",
        Level::MAX_SIDE,
        Level::MAX_BOXES,
        MAX_FILE_BYTES >> 20
    )
}

fn enhancement_parser() -> impl TypedValueParser<Value = Enhancement> {
    let all = || Enhancement::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Enhancement::name)).try_map(move |name| {
        all()
            .find(|enhancement| enhancement.name() == name)
            .ok_or("no such enhancement")
    })
}

fn parse_range(text: &str) -> Result<(usize, usize), &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(0), _) => Err("levels are counted from 1"),
        (Ok(first), Ok(last)) if first <= last => Ok((first, last)),
        (Ok(_), Ok(_)) => Err("the range runs backwards"),
        _ => Err("expected a number such as 7, or a range such as 1-20"),
    }
}

fn parse_nodes(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let suffixed = |&(suffix, unit): &(char, u64)| Some((text.strip_suffix(suffix)?, unit));
    let (digits, unit) = [('k', 1_000), ('m', 1_000_000), ('g', 1_000_000_000)]
        .iter()
        .find_map(suffixed)
        .unwrap_or((&text, 1));
    let nodes = digits
        .parse::<u64>()
        .ok()
        .and_then(|count| count.checked_mul(unit));
    nodes
        .filter(|&nodes| nodes > 0)
        .ok_or("expected a positive whole number, such as 500000 or 20M")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a positive number of seconds, such as 3 or 0.5")
}
