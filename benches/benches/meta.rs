//! What a large tree costs the metamachine: loading it, searching it and saving a move.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use go_board::{Game, Move, Size};
use go_engine::{Decision, Engine, Registry, Request, Seed, Spec};
use go_meta::Meta;

const SIZES: [u64; 2] = [10_000, 1_000_000];
/// New positions over which the cost of a move is averaged.
const MOVES: u32 = 200;
/// Given to a process of its own, so that its peak memory is that of one tree.
const MEASURE: &str = "--measure";

fn open(path: &Path) -> Result<Meta> {
    let registry = Registry::new(&[go_meta::KIND, go_random::KIND]);
    let spec = Spec::new("meta")
        .with("tree", path.display())
        .with("oracle", "random");
    Ok(Meta::new(&registry.resolve(&spec)?)?)
}

/// Searches the position after some random moves on 9x9.
fn search(meta: &mut Meta, seed: &Seed, opening: usize) -> Result<Decision> {
    let mut game = Game::new(Size::NINE);
    for _ in 0..opening {
        let color = game.to_move();
        let points: Vec<_> = game.playable(color).iter().map(Move::Play).collect();
        let mv = seed
            .stream("opening", color, game.move_count())
            .pick(&points)
            .copied();
        game.play(color, mv.unwrap_or(Move::Pass))?;
    }
    Ok(meta.decide(&Request::new(&game, game.to_move(), seed))?)
}

fn tree_moves(decision: &Decision) -> u64 {
    let counter = decision
        .counters()
        .iter()
        .find(|counter| counter.0 == "tree_moves");
    counter.map_or(u64::MAX, |counter| counter.1)
}

fn grow(path: &Path, moves: u64) -> Result<()> {
    let mut meta = open(path)?;
    for number in 0.. {
        if tree_moves(&search(
            &mut meta,
            &Seed::new("grow").child("position", number),
            20,
        )?) >= moves
        {
            break;
        }
    }
    Ok(())
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
    let kilobytes: f64 = line.split_whitespace().nth(1)?.parse().ok()?;
    Some(format!("{:.0} MB", kilobytes * 1024.0 / 1e6))
}

fn measure(path: &Path) -> Result<()> {
    let (bytes, start) = (fs::metadata(path)?.len(), ProcessTime::now());
    let mut meta = open(path)?;
    let (load, memory) = (start.elapsed(), peak_memory());

    let (start, wall, mut moves) = (ProcessTime::now(), Instant::now(), Vec::new());
    for number in 0..MOVES {
        moves.push(tree_moves(&search(
            &mut meta,
            &Seed::new("new").child("position", number.into()),
            20,
        )?));
    }
    let (cpu, wall) = (start.elapsed() / MOVES, wall.elapsed() / MOVES);

    let start = ProcessTime::now();
    search(&mut meta, &Seed::new("root"), 0)?;
    println!(
        "{} moves in {:.1} MB: load {load:.2?} and {}; a move with its save {cpu:.2?} ({wall:.2?} wall); \
         a search from the empty board {:.2?}",
        moves[0],
        bytes as f64 / 1e6,
        memory.as_deref().unwrap_or("unknown memory"),
        start.elapsed(),
    );
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match &arguments[..] {
        [flag, path] if flag == MEASURE => return measure(Path::new(path)),
        // `cargo test` runs benchmarks too, without this flag.
        _ if !arguments.iter().any(|argument| argument == "--bench") => return Ok(()),
        _ => {}
    }
    for moves in SIZES {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("tree.sgf");
        grow(&path, moves)?;
        let status = Command::new(env::current_exe()?)
            .arg(MEASURE)
            .arg(&path)
            .status()?;
        ensure!(status.success(), "measuring failed");
    }
    Ok(())
}
