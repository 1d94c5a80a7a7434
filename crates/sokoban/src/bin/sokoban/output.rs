//! Results as text, TSV or JSON, under a progress bar.

use std::io::{self, Write};
use std::time::Duration;

use go_file::Shown;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use sokoban::{Solution, Verdict};

use crate::arguments::Arguments;
use crate::batch::Attempt;
use crate::show;

/// One level's result. This is the JSON format.
#[derive(Serialize)]
struct Record<'a> {
    version: u32,
    level: usize,
    title: Option<&'a str>,
    status: &'static str,
    /// Why there is no solution.
    message: Option<String>,
    solution: Option<&'a str>,
    pushes: Option<usize>,
    moves: Option<usize>,
    optimal: Option<bool>,
    nodes: u64,
    side_nodes: u64,
    cpu_seconds: f64,
}

impl<'a> Record<'a> {
    fn new(attempt: &'a Attempt) -> Self {
        let report = attempt.result.as_ref();
        let failure = |status, message: &str| (status, Some(message.to_owned()), None);
        let (status, message, solution) = match report.map(|report| &report.verdict) {
            Ok(Verdict::Solved(solution)) => ("solved", None, Some(solution)),
            Ok(Verdict::Unsolvable) => failure("unsolvable", "proved unsolvable"),
            Ok(Verdict::OutOfNodes) => {
                failure("out-of-nodes", "not solved: the node budget ran out")
            }
            Ok(Verdict::Stopped) => failure("out-of-time", "not solved: the time ran out"),
            Ok(_) => failure(
                "fault",
                "not solved: the solver's line failed its replay, which is a bug",
            ),
            Err(error) => failure("malformed", &error.to_string()),
        };
        Self {
            version: 1,
            level: attempt.number,
            title: attempt.entry.title(),
            status,
            message,
            solution: solution.map(Solution::lurd),
            pushes: solution.map(Solution::pushes),
            moves: solution.map(Solution::moves),
            optimal: solution.map(Solution::is_optimal),
            nodes: report.map_or(0, |report| report.nodes),
            side_nodes: report.map_or(0, |report| report.side_nodes),
            cpu_seconds: attempt.cpu_time.as_micros() as f64 / 1e6,
        }
    }

    fn headline(&self) -> String {
        let title = self
            .title
            .filter(|title| title.trim_start_matches("Level ") != self.level.to_string());
        let title = title.map_or(String::new(), |title| format!(" ({title})"));
        let result = self.message.clone().unwrap_or_else(|| {
            let optimal = if self.optimal == Some(true) {
                " (optimal)"
            } else {
                ""
            };
            let pushes = counted(self.pushes.unwrap_or(0) as u64, "push", "pushes");
            format!(
                "{pushes}{optimal}, {}",
                counted(self.moves.unwrap_or(0) as u64, "move", "moves")
            )
        });
        let work = match self.status {
            "malformed" => String::new(),
            _ => format!(
                ", {}, {:.2} s",
                counted(self.nodes, "node", "nodes"),
                self.cpu_seconds
            ),
        };
        format!("Level {}{title}: {result}{work}", self.level)
    }
}

fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub(crate) struct Printer<'a> {
    arguments: &'a Arguments,
    /// Draws only on a terminal.
    bar: ProgressBar,
    levels: usize,
    solved: usize,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(arguments: &'a Arguments, levels: usize) -> Self {
        let bar = if levels > 1 {
            ProgressBar::new(levels as u64)
        } else {
            ProgressBar::hidden()
        };
        if let Ok(style) =
            ProgressStyle::with_template("{bar:30} {pos}/{len} levels, {msg} solved, {elapsed}")
        {
            bar.set_style(style);
        }
        bar.set_message("0");
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(500));
        }
        Self {
            arguments,
            bar,
            levels,
            solved: 0,
        }
    }

    pub(crate) fn print(&mut self, attempt: &Attempt) -> io::Result<()> {
        let record = Record::new(attempt);
        self.bar.suspend(|| self.write(attempt, &record))?;
        self.solved += usize::from(record.solution.is_some());
        self.bar.set_message(self.solved.to_string());
        self.bar.inc(1);
        Ok(())
    }

    fn write(&self, attempt: &Attempt, record: &Record) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if attempt.result.is_err() || (self.arguments.tsv && record.solution.is_none()) {
            let _ = writeln!(
                io::stderr(),
                "{}: {}",
                self.arguments.file.shown(),
                record.headline()
            );
        }
        match (&attempt.result, record.solution) {
            _ if self.arguments.json => writeln!(out, "{}", serde_json::to_string(record)?),
            (_, Some(lurd)) if self.arguments.tsv => writeln!(out, "{}\t{lurd}", record.level),
            (Ok(_), Some(lurd)) => {
                writeln!(out, "{}\n{lurd}", record.headline())?;
                if self.arguments.show
                    && let Ok(level) = attempt.entry.level()
                {
                    show::replay(level, lurd)?;
                }
                Ok(())
            }
            (Ok(_), None) if !self.arguments.tsv => writeln!(out, "{}", record.headline()),
            _ => Ok(()),
        }
    }

    /// Returns whether every level was solved.
    pub(crate) fn finish(self) -> bool {
        self.bar.finish_and_clear();
        if self.levels > 1 {
            let _ = writeln!(
                io::stderr(),
                "Solved {} of {} levels.",
                self.solved,
                self.levels
            );
        }
        self.solved == self.levels
    }
}
