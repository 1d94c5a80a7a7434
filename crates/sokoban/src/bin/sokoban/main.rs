//! The `sokoban` command.

mod arguments;
mod batch;
mod output;
mod show;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use go_file::Shown;
use sokoban::{Entry, MAX_FILE_BYTES, read_collection};

use crate::arguments::Arguments;
use crate::output::Printer;

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With stderr closed too, the exit status is all that is left.
            let _ = writeln!(io::stderr(), "sokoban: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Returns whether every level asked for was solved.
fn run(arguments: &Arguments) -> anyhow::Result<bool> {
    let entries = read(&arguments.file).with_context(|| arguments.file.shown())?;
    let numbers = arguments.numbers(entries.len()).unwrap_or_else(|message| {
        Arguments::command()
            .error(ErrorKind::ValueValidation, message)
            .exit()
    });
    let mut printer = Printer::new(arguments, numbers.len());
    batch::solve_all(arguments, &entries, &numbers, |attempt| {
        printer.print(&attempt).context("cannot write the results")
    })?;
    Ok(printer.finish())
}

fn read(path: &Path) -> anyhow::Result<Vec<Entry>> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(read_collection(&bytes)?)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
