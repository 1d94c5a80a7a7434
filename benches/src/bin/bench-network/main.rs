//! `cargo xtask bench-network`.

mod games;
mod peer;

use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use cpu_time::ThreadTime;
use go_board::{Size, Symmetry};
use go_eval::{Evaluator, Position};
use go_net::{Instructions, Network};

use crate::games::Sample;
use crate::peer::Peer;

/// Time a network on positions from seeded games, under three rule sets and with handicaps
#[derive(Parser)]
#[command(name = "cargo xtask bench-network")]
struct Args {
    /// The network [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Board sizes
    #[arg(long, value_delimiter = ',', default_value = "9,19")]
    size: Vec<Size>,

    /// Games for each size; each gives ten positions
    #[arg(long, default_value_t = 12, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,

    /// Each figure is the best of this many, taken in turns, as other work only slows one
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// A GTP engine that has `kata-raw-nn` and loads {weights}, run without a shell
    #[arg(long, value_name = "COMMAND", requires = "weights")]
    peer: Option<String>,

    /// Print the games with the peer's answers instead, as go-net's tests read them
    #[arg(long, requires = "peer")]
    answers: bool,
}

fn main() -> Result<()> {
    let (args, started) = (Args::parse(), Instant::now());
    let network = match &args.weights {
        Some(path) => Network::open(path).with_context(|| format!("cannot load {path:?}"))?,
        None => Network::builtin(),
    };
    let (name, weights, seconds) = (network.name(), network.weights(), started.elapsed());
    eprintln!("{name}: {weights} weights, loaded in {seconds:.2?}");
    let peer = (args.peer.as_deref().zip(args.weights.as_deref())).map(Peer::new);
    let mut out = io::stdout();
    for &size in &args.size {
        let samples: Vec<Sample> = (0..args.games)
            .map(|it| Sample::new(size, it.into()))
            .collect();
        if let Some(peer) = peer.as_ref().filter(|_| args.answers) {
            for sample in &samples {
                let (answers, _) = peer.ask(std::slice::from_ref(sample))?;
                writeln!(out, "{}", sample.line(name, &answers))?;
            }
            continue;
        }
        let positions: Vec<Position> = samples.iter().flat_map(Sample::positions).collect();
        let mut ours: Vec<(Instructions, f64)> =
            Instructions::available().map(|it| (it, f64::MAX)).collect();
        let (mut answers, mut theirs) = (Vec::new(), None);
        for _ in 0..args.rounds {
            for (instructions, best) in &mut ours {
                *best = best.min(time(&network, &positions, *instructions));
            }
            if let Some(peer) = &peer {
                let seconds;
                (answers, seconds) = peer.ask(&samples)?;
                theirs = Some(seconds.min(theirs.unwrap_or(f64::MAX)));
            }
        }
        writeln!(
            out,
            "{size}x{size}, {} positions, CPU time for each:",
            positions.len()
        )?;
        for (instructions, seconds) in ours {
            let ratio = theirs.map(|it| format!("  {:.2}x the peer's speed", it / seconds));
            writeln!(
                out,
                "  {instructions:<9}{:9.3} ms{}",
                1e3 * seconds,
                ratio.unwrap_or_default()
            )?;
        }
        writeln!(
            out,
            "  {:<9}{:9.3} ms, which budgets go by",
            "estimate",
            network.cost(size) as f64 / 1e3
        )?;
        if let Some(seconds) = theirs {
            writeln!(out, "  {:<9}{:9.3} ms", "peer", 1e3 * seconds)?;
            writeln!(out, "  {}", peer::agreement(&network, &positions, &answers))?;
        }
    }
    Ok(())
}

/// The CPU seconds from a position to its outputs.
fn time(network: &Network, positions: &[Position], instructions: Instructions) -> f64 {
    // The portable path is slow, and a few positions are enough for it.
    let step = if instructions.to_string() == "portable" {
        7
    } else {
        1
    };
    let evaluate = |position| {
        black_box(network.logits(&network.inputs(position, Symmetry::ALL[0]), instructions));
    };
    positions.iter().take(1).for_each(evaluate);
    let started = ThreadTime::now();
    positions.iter().step_by(step).for_each(evaluate);
    started.elapsed().as_secs_f64() / positions.len().div_ceil(step) as f64
}
