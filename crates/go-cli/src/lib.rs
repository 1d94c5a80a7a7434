//! The `deiri` binary: arguments, the console, and the only list of engines.

mod args;
mod commands;
mod console;
mod engines;
mod files;
mod gtp;
mod output;
mod reading;
mod signals;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::args::{Cli, Command};

fn main() -> ExitCode {
    signals::survive_file_size_limit();
    output::start_logging();
    output::exit_status(run())
}

fn run() -> Result<ExitCode> {
    let cli = match Cli::try_parse_from(console::translate_flags(std::env::args_os())) {
        Ok(cli) => cli,
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // Left to clap, help that could not be written would still count as a success.
        Err(help) => {
            help.print().map_err(output::on_stdout)?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    match cli.command {
        Some(Command::Completions(args)) => commands::completions::run(args),
        Some(Command::Engines(args)) => commands::engines::run(args),
        Some(Command::Info(args)) => commands::info::run(args),
        Some(Command::Man(args)) => commands::man::run(args),
        Some(Command::Match(args)) => commands::matches::run(args),
        Some(Command::Move(args)) => commands::turn::run(args),
        Some(Command::Review(args)) => commands::review::run(args),
        Some(Command::Score(args)) => commands::score::run(args),
        Some(Command::Serve(args)) => commands::serve::run(args),
        Some(Command::Solve(args)) => commands::solve::run(args),
        Some(Command::Verify(args)) => commands::verify::run(args),
        None if cli.gtp => gtp::run(&cli.player, &cli.game, cli.server),
        None => console::run(&cli.player, &cli.game, cli.console),
    }
}
