//! `cargo xtask bench-playouts`.

mod measure;

use std::io::{self, Write};
use std::num::NonZero;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use go_board::Size;
use go_playout::Instructions;
use serde_json::json;

use crate::measure::Bench;

/// Other work on the machine only ever slows a measurement, so each figure, the
/// peer's too, is the best of this many, taken in turns.
const ROUNDS: u32 = 3;

/// Measure playouts from the empty board
#[derive(Parser)]
#[command(name = "cargo xtask bench-playouts")]
struct Args {
    /// Board sizes
    #[arg(long, value_delimiter = ',', default_value = "9,13,19")]
    size: Vec<Size>,

    /// Time the learned policy of `mcts:network=false` instead of uniform playouts
    #[arg(long, conflicts_with = "instructions")]
    learned: bool,

    /// Seconds for each measurement
    #[arg(long, default_value_t = 1.5)]
    seconds: f64,

    /// Use avx512, avx2, sse2, neon or plain instead of the fastest
    #[arg(long, value_name = "NAME")]
    instructions: Option<String>,

    /// A peer's benchmark, run without a shell. It must play {playouts} games on a
    /// board of {size} lines; its speed is taken from its CPU time
    #[arg(long, value_name = "COMMAND")]
    peer: Option<String>,

    /// The games that the peer is asked for
    #[arg(long, default_value_t = 50_000, value_name = "N")]
    peer_playouts: u32,

    /// Print one line of JSON for each size
    #[arg(long)]
    json: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let time = Duration::try_from_secs_f64(args.seconds).context("--seconds")?;
    let instructions = match &args.instructions {
        Some(name) => Instructions::available()
            .find(|found| found.to_string() == *name)
            .with_context(|| format!("this processor has no {name} instructions"))?,
        None => Instructions::best(),
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let mut out = io::stdout();
    if !args.json {
        match args.learned {
            true => writeln!(out, "Learned playouts, komi 6.5")?,
            false => writeln!(
                out,
                "Uniform playouts on {instructions} instructions, komi 6.5"
            )?,
        }
        let (scaling, peer) = (
            format!("{threads} threads"),
            if args.peer.is_some() {
                "      peer/s  over peer"
            } else {
                ""
            },
        );
        writeln!(
            out,
            "size  playouts/CPU s {scaling:>11}  mean moves  Black wins         signature{peer}"
        )?;
    }
    for &size in &args.size {
        let bench = Bench::new(size, (!args.learned).then_some(instructions));
        let sample = bench.sample();
        let (mut rate, mut alone, mut together, mut peer) =
            (0.0_f64, 0.0_f64, 0.0_f64, None::<f64>);
        for _ in 0..ROUNDS {
            let (per_cpu_second, per_wall_second) = bench.play_for(time / ROUNDS);
            rate = rate.max(per_cpu_second);
            alone = alone.max(per_wall_second);
            together = together.max(bench.play_together(time / ROUNDS, threads));
            if let Some(command) = &args.peer {
                let fill = [
                    ("size", size.to_string()),
                    ("playouts", args.peer_playouts.to_string()),
                ];
                let (_, spent) = benches::run_peer(command, &fill, "")?;
                let measured = f64::from(args.peer_playouts) / spent.as_secs_f64();
                peer = Some(peer.map_or(measured, |best| best.max(measured)));
            }
        }
        let scaling = together / alone;
        let signature = format!("{:016x}", sample.signature);
        if args.json {
            let line = json!({
                "size": size.lines(),
                "playouts_per_second": rate.round(),
                "mean_moves": sample.mean_moves,
                "black_wins": sample.black_wins,
                "signature": signature,
                "policy": if args.learned { "learned" } else { "uniform" },
            "instructions": (!args.learned).then(|| instructions.to_string()),
                "threads": threads,
                "scaling": scaling,
                "peer_playouts_per_second": peer.map(f64::round),
                "over_peer": peer.map(|peer| rate / peer),
            });
            writeln!(out, "{line}")?;
        } else {
            let peer = peer
                .map(|peer| format!(" {peer:>11.0} {:>9.1}x", rate / peer))
                .unwrap_or_default();
            writeln!(
                out,
                "{size:>4} {rate:>15.0} {scaling:>10.2}x {:>11} {:>10.1}%  {signature}{peer}",
                sample
                    .mean_moves
                    .map_or("-".to_owned(), |it| format!("{it:.1}")),
                100.0 * sample.black_wins
            )?;
        }
    }
    Ok(())
}
