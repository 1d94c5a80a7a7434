//! Tuning `mcts`'s constants by SPSA over arena matches.
//!
//! Each round moves every constant up or down at random, plays that engine against its
//! opposite, and steps towards the winner. Constants move by factors, so stay positive.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use go_board::Color;
use go_engine::Seed;

use crate::deiri::{Binary, Deiri};

/// Tune mcts's constants by playing it against itself
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The constants with their first values, such as exploration:0.7
    #[arg(required = true, value_parser = constant)]
    constants: Vec<(String, f64)>,
    /// The engine, without `tune`
    #[arg(long, default_value = "mcts:playouts=100")]
    engine: String,
    /// Lines on the board
    #[arg(long, default_value_t = 9)]
    size: u8,
    /// Rounds of two games
    #[arg(long, default_value_t = 500)]
    rounds: usize,
    /// The factor by which a round tries each constant higher and lower
    #[arg(long, default_value_t = 1.5)]
    factor: f64,
    /// The share of that by which two wins move each constant
    #[arg(long, default_value_t = 0.06)]
    step: f64,
    /// Where each round's result is kept; the same command resumes
    #[arg(long, value_name = "FILE")]
    log: PathBuf,
    #[command(flatten)]
    binary: Binary,
}

fn constant(text: &str) -> Result<(String, f64)> {
    let (name, value) = text.split_once(':').context("write it as name:value")?;
    let value: f64 = value.parse()?;
    ensure!(value > 0.0, "the value must be above 0");
    Ok((name.to_owned(), value))
}

/// The constants as they stand.
struct Guess(Vec<(String, f64)>);

impl Guess {
    /// Each constant times `factor` or over it, as this round's draw says.
    fn moved(&self, round: usize, factor: f64) -> Guess {
        let mut stream = Seed::new("tune").stream("directions", Color::Black, round);
        let mut moved = |value: f64| [value * factor, value / factor][stream.below(2)];
        Guess(
            self.0
                .iter()
                .map(|(name, value)| (name.clone(), moved(*value)))
                .collect(),
        )
    }

    /// Steps by a round's result: from 1 if the higher side won both games to -1.
    fn learn(&mut self, round: usize, result: f64, args: &Args) {
        *self = self.moved(round, libm::pow(args.factor, args.step * result));
    }

    fn text(&self) -> String {
        let pairs: Vec<String> = self
            .0
            .iter()
            .map(|(name, value)| format!("{name}:{value:.4}"))
            .collect();
        pairs.join("/")
    }
}

fn play(deiri: &Deiri, round: usize, guess: &Guess, args: &Args) -> Result<f64> {
    let joint = if args.engine.contains(':') { ',' } else { ':' };
    let spec = |factor| {
        format!(
            "{}{joint}tune={}",
            args.engine,
            guess.moved(round, factor).text()
        )
    };
    let report = deiri.json(&[
        "match",
        &spec(args.factor),
        &spec(1.0 / args.factor),
        "--games=2",
        &format!("--size={}", args.size),
        &format!("--seed=tune {round}"),
    ])?;
    let report = report.first().context("there is no report")?;
    let count = |name: &str| {
        report["pairings"][0][name]
            .as_f64()
            .context("the report has no results")
    };
    Ok((count("wins")? - count("losses")?) / 2.0)
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let deiri = args.binary.or_build("release")?;
    let name = args.log.display();
    let mut log = File::options()
        .create(true)
        .append(true)
        .open(&args.log)
        .with_context(|| name.to_string())?;
    let earlier = fs::read_to_string(&args.log)?;
    let (mut guess, mut earlier) = (Guess(args.constants.clone()), earlier.lines());
    for round in 0..args.rounds {
        let result = match earlier.next() {
            Some(line) => {
                let (result, _) = line
                    .split_once(' ')
                    .filter(|(_, tried)| *tried == guess.text())
                    .with_context(|| {
                        format!("{name}:{}: another command wrote this line", round + 1)
                    })?;
                result
                    .parse()
                    .with_context(|| format!("{name}:{}", round + 1))?
            }
            None => {
                let result = play(&deiri, round, &guess, &args)?;
                log.write_all(format!("{result} {}\n", guess.text()).as_bytes())?;
                result
            }
        };
        guess.learn(round, result, &args);
    }
    println!("tune={}", guess.text());
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Task;

    #[test]
    fn it_climbs_to_the_better_constants() {
        let Task::Tune(args) = Task::parse_from(["xtask", "tune", "a:1", "b:1", "--log=x"]) else {
            panic!("not the tune task");
        };
        let fault = |guess: Guess| {
            libm::log(guess.0[0].1 / 4.0).abs() + libm::log(guess.0[1].1 / 0.5).abs()
        };
        let mut guess = Guess(args.constants.clone());
        for round in 0..500 {
            let [higher, lower] =
                [args.factor, 1.0 / args.factor].map(|factor| fault(guess.moved(round, factor)));
            guess.learn(round, (lower - higher).clamp(-1.0, 1.0), &args);
        }
        assert!(fault(guess) < 0.1);
    }
}
