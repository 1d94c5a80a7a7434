//! `deiri match`.

mod config;
mod options;
mod page;
mod progress;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use go_arena::{Error, Match, Report, Shard};
use go_engine::Stop;

use crate::engines;
use crate::output::{self, Usage};
use crate::signals::on_interrupt;
use options::Options;
use page::Page;
use progress::Meter;

/// Play engines against each other
#[derive(clap::Args)]
#[command(arg_required_else_help = true)]
#[command(after_help = "Examples:
  deiri match mc:level=2 mc:level=1 --games 200 --jobs 2 --out levels
  deiri match mc 'gtp:gnugo --mode gtp --chinese-rules --seed {seed}'
  deiri match --config experiment.toml --shard 1/3 --out part1
  deiri match --report part1 part2 part3")]
pub(crate) struct Args {
    #[command(flatten)]
    options: Box<Options>,

    /// A TOML file with any of the options above; flags override it
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    config: Option<PathBuf>,

    /// Play nothing: merge these folders into one report
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["Options", "config"], help_heading = "Reporting")]
    report: Vec<PathBuf>,

    /// Where the report's web page goes [default: report.html in --out, or in the first folder of --report]
    #[arg(long, value_name = "FILE", help_heading = "Reporting")]
    html: Option<PathBuf>,

    /// Replace files that are not this match's or an earlier report
    #[arg(long, help_heading = "Reporting")]
    force: bool,

    /// Print the report as JSON
    #[arg(long, help_heading = "Reporting")]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let page = |folder| Page::new(args.html.as_ref(), folder, args.force);
    let save = |page: Option<Page>, report: &Report| page.map_or(Ok(()), |it| it.save(report));
    if !args.report.is_empty() {
        page(None).map(|it| it.check(None)).transpose()?;
        let report = go_arena::merge(&args.report)?;
        let printed = print(&report, args.json);
        match save(page(args.report.first()), &report) {
            // The folder may be someone else's, and no page was asked for.
            Err(error) if args.html.is_none() => {
                tracing::warn!("{error:#}; --html FILE puts the page elsewhere");
            }
            saved => saved?,
        }
        return printed.map(|()| ExitCode::SUCCESS);
    }
    let options = match &args.config {
        Some(path) => args.options.or(Options::read(path)?),
        None => *args.options,
    };
    let page = page(options.out.as_ref());
    (page.as_ref())
        .map(|it| it.check(options.out.as_ref()))
        .transpose()?;
    let stop = Stop::new();
    crate::signals::handle(on_interrupt(&stop));
    let mut arena = Match::new(engines::registry(), options.settings()?)
        .map_err(classify)?
        .with_jobs(options.jobs.map_or(1, NonZeroUsize::get))
        .with_shard(options.shard.unwrap_or(Shard::WHOLE))
        .with_force(args.force)
        .with_stop(stop);
    if let Some(folder) = &options.out {
        arena = arena.with_folder(folder);
    }
    let mut meter = Meter::new();
    let report = arena
        .run(move |progress| meter.show(progress))
        .map_err(classify)?;
    // Either is done even if the other fails.
    let printed = print(&report, args.json);
    save(page, &report).and(printed)?;
    if report.missing.count == 0 {
        return Ok(ExitCode::SUCCESS);
    }
    match options.out {
        Some(_) => tracing::warn!("interrupted; the same command resumes the match"),
        None => tracing::warn!("interrupted; with --out DIR a match can be resumed"),
    }
    Ok(ExitCode::FAILURE)
}

fn classify(error: Error) -> anyhow::Error {
    match error {
        Error::Setting(_) | Error::Spec(_) => Usage::new(error).into(),
        error => error.into(),
    }
}

fn print(report: &Report, json: bool) -> Result<()> {
    Ok(match json {
        true => output::print_if_read(serde_json::to_string_pretty(report)?),
        false => output::print_if_read(report.to_string().trim_end()),
    }?)
}
