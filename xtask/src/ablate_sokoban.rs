//! The cumulative table of the Sokoban solver's enhancements.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Each row's switch and heading, and the count that Rolling Stone's authors published.
const ROWS: [(&str, &str, Option<u32>); 15] = [
    ("ida", "IDA*", Some(0)),
    ("minmatching", "Minmatching", Some(0)),
    ("hash-table", "Hash table", Some(5)),
    ("move-ordering", "Move ordering", Some(4)),
    ("deadlock-tables", "Deadlock tables", Some(5)),
    ("tunnel-macros", "Tunnel macros", Some(6)),
    ("goal-macros", "Goal macros", Some(17)),
    ("goal-cuts", "Goal cuts", Some(24)),
    ("pattern-searches", "Pattern searches", Some(49)),
    ("relevance-cuts", "Relevance cuts", Some(51)),
    ("overestimation", "Overestimation", Some(54)),
    ("restarts", "Rapid random restarts", Some(57)),
    ("freeze", "Freeze deadlocks", None),
    ("pi-corrals", "PI-corrals", None),
    ("packing-order", "Packing order", None),
];

/// Print the cumulative table of the Sokoban solver's enhancements
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A collection of levels
    levels: PathBuf,
    /// Nodes for each level
    #[arg(long, default_value = "1M")]
    nodes: String,
    /// Only these levels, such as 1-20
    #[arg(long, value_name = "N|A-B")]
    level: Option<String>,
    /// Levels to solve at once
    #[arg(long, default_value_t = 1)]
    jobs: u16,
    /// Only these rows, counted from 1, such as 12,15
    #[arg(long, value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=ROWS.len() as i64))]
    rows: Vec<u8>,
}

#[derive(Debug, Default, PartialEq)]
struct Tally {
    levels: usize,
    solved: usize,
    cpu_seconds: f64,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    std::fs::metadata(&args.levels).with_context(|| args.levels.display().to_string())?;
    let solver = crate::cargo::build("sokoban", "sokoban", "release")?;
    let mut out = std::io::stdout();
    writeln!(
        out,
        "| Enhancement | Solved at {} nodes | CPU s | Rolling Stone on the standard 90 |",
        args.nodes
    )?;
    writeln!(out, "| --- | ---: | ---: | ---: |")?;
    for (number, (_, heading, published)) in (1..).zip(ROWS) {
        if args.rows.is_empty() || args.rows.contains(&number) {
            let Tally {
                levels,
                solved,
                cpu_seconds,
            } = measure(&solver, &args, number.into())?;
            let published = published.map_or("-".into(), |count| count.to_string());
            writeln!(
                out,
                "| {heading} | {solved} of {levels} | {cpu_seconds:.0} | {published} |"
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs the solver with the first `rows` enhancements on.
fn measure(solver: &Path, args: &Args, rows: usize) -> Result<Tally> {
    let output = Command::new(solver)
        .args([
            "--json",
            "--nodes",
            &args.nodes,
            "--jobs",
            &args.jobs.to_string(),
        ])
        .args(args.level.iter().flat_map(|level| ["--level", level]))
        .args(
            ROWS[rows..]
                .iter()
                .flat_map(|&(name, ..)| ["--without", name]),
        )
        .arg("--")
        .arg(&args.levels)
        .output()
        .context("cannot run the solver")?;
    // Status 1 may only mean that a level was left unsolved.
    ensure!(
        matches!(output.status.code(), Some(0 | 1)) && !output.stdout.is_empty(),
        "the solver failed ({}): {}",
        output.status,
        String::from_utf8_lossy(&output.stderr).trim()
    );
    tally(&String::from_utf8(output.stdout)?)
}

fn tally(json_lines: &str) -> Result<Tally> {
    let mut tally = Tally::default();
    for line in json_lines.lines() {
        let record: Value = serde_json::from_str(line)?;
        tally.levels += 1;
        tally.solved += usize::from(record["status"] == "solved");
        tally.cpu_seconds += record["cpu_seconds"]
            .as_f64()
            .context("the solver gave no time")?;
    }
    Ok(tally)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_solved_levels_count_but_all_time_does() {
        let lines = r#"{"status":"solved","cpu_seconds":0.5}
                       {"status":"out-of-nodes","cpu_seconds":2.0}"#;
        let expected = Tally {
            levels: 2,
            solved: 1,
            cpu_seconds: 2.5,
        };
        assert_eq!(tally(lines).unwrap(), expected);
    }
}
