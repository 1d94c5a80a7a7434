//! `deiri info`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use go_board::{Color, Komi};
use go_file::Shown;
use go_sgf::{NodeId, Replay, Tree};
use serde_json::{Value, json};

use crate::games::{self, Origin};
use crate::output::Stdout;

/// Show a game's facts and final board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri info game.sgf
  deiri info games.sgf.gz --json")]
pub(crate) struct Args {
    /// Records, or zip files or folders of them; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

/// A faulty game is reported and makes the status 1, but the rest are still shown.
pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut out = BufWriter::new(Stdout);
    let (mut status, mut gap) = (ExitCode::SUCCESS, "");
    for file in &args.files {
        for (origin, tree) in games::each(file) {
            for warning in tree.iter().flat_map(Tree::warnings) {
                out.flush()?;
                tracing::warn!("{warning}");
            }
            let report = tree.and_then(|tree| {
                let mut replay = tree.line(NodeId::ROOT)?;
                replay.run_until_move(usize::MAX)?;
                Ok(if args.json {
                    origin.label("game", to_json(&tree, &replay)).to_string()
                } else {
                    gap.to_owned() + &to_text(&origin, &tree, &replay)
                })
            });
            match report {
                Ok(report) => {
                    writeln!(out, "{report}")?;
                    gap = "\n";
                }
                Err(error) => {
                    out.flush()?;
                    tracing::error!("{error}");
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    out.flush()?;
    Ok(status)
}

/// The lines besides the main one.
fn variations(tree: &Tree) -> usize {
    tree.nodes()
        .map(|node| node.children().skip(1).count())
        .sum()
}

fn to_json(tree: &Tree, replay: &Replay<'_>) -> Value {
    let (info, game) = (replay.info(), replay.game());
    let symbol = |point| match game.board().stone(point) {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    };
    let rows: Vec<String> = game
        .size()
        .rows()
        .map(|row| row.map(symbol).collect())
        .collect();
    json!({
        "size": game.size().lines(),
        "komi": info.komi().map(Komi::points),
        "handicap": info.handicap(),
        "rules": info.text("RU"),
        "assumptions": info.assumptions(None, None),
        "black": info.player(Color::Black),
        "black_rank": info.rank(Color::Black),
        "white": info.player(Color::White),
        "white_rank": info.rank(Color::White),
        "event": info.text("EV"),
        "date": info.date(),
        "result": info.text("RE"),
        "moves": replay.moves(),
        "variations": variations(tree),
        "black_stones": game.board().stones(Color::Black).len(),
        "white_stones": game.board().stones(Color::White).len(),
        "black_captures": game.prisoners(Color::Black),
        "white_captures": game.prisoners(Color::White),
        "to_move": game.to_move().letter(),
        "board": rows,
    })
}

fn to_text(origin: &Origin, tree: &Tree, replay: &Replay<'_>) -> String {
    let (info, game) = (replay.info(), replay.game());
    let player = |color| match (info.player(color), info.rank(color)) {
        (Some(name), Some(rank)) => Some(format!("{name} ({rank})")),
        (name, rank) => name.or(rank),
    };
    let both = |count: &dyn Fn(Color) -> usize| {
        Some(format!(
            "Black {}, White {}",
            count(Color::Black),
            count(Color::White)
        ))
    };
    let if_any = |count: usize| (count > 0).then(|| count.to_string());
    let last = game
        .last_move()
        .map(|(color, mv)| format!(", the last {color} {mv}"));
    let facts = [
        ("File", Some(origin.path().shown())),
        (
            "Game",
            (origin.number > 1).then(|| origin.number.to_string()),
        ),
        ("Black", player(Color::Black)),
        ("White", player(Color::White)),
        ("Event", info.text("EV")),
        ("Date", info.date()),
        ("Size", Some(format!("{0}x{0}", game.size().lines()))),
        ("Rules", info.text("RU")),
        ("Komi", info.komi().map(|komi| komi.to_string())),
        ("Handicap", if_any(info.handicap())),
        ("Result", info.text("RE")),
        (
            "Moves",
            Some(replay.moves().to_string() + &last.unwrap_or_default()),
        ),
        ("Variations", if_any(variations(tree))),
        ("Stones", both(&|color| game.board().stones(color).len())),
        ("Captures", both(&|color| game.prisoners(color))),
    ];
    let line = |(name, value): (&str, Option<String>)| {
        // A record must not be able to steer the terminal.
        Some(format!(
            "{name:<11}{}\n",
            value?.replace(char::is_control, "\u{fffd}")
        ))
    };
    let text: String = facts.into_iter().filter_map(line).collect();
    text + "\n" + &game.board().diagram(|_| None)
}
