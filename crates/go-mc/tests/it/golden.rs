//! Whole games that pin revision 1. Records name the revision and must verify for
//! ever, so these snapshots never change: other play is a new revision beside it.

use go_board::{Game, Size};
use go_engine::Seed;
use go_mc::{Bot, MonteCarlo};

/// Every turn of a game, or of its first `turns`.
fn self_play(size: Size, engine: MonteCarlo, turns: usize) -> String {
    let (mut game, mut bot) = (
        Game::new(size),
        Bot::with_engine(engine.with_resignation(false), Seed::new("golden")),
    );
    while let Some(color) = game.to_act().filter(|_| game.turns().len() < turns) {
        let action = bot.choose(&game, color).unwrap_or("pass".parse().unwrap());
        game.act(color, action).unwrap();
    }
    let actions: Vec<String> = game
        .turns()
        .iter()
        .map(|turn| turn.action().to_string())
        .collect();
    let lines: Vec<String> = actions.chunks(20).map(|line| line.join(" ")).collect();
    format!(
        "{}\n{}",
        lines.join("\n"),
        game.outcome()
            .map(|outcome| outcome.to_string())
            .unwrap_or_default()
    )
}

fn on_any_threads(size: Size, playouts: u64, turns: usize) -> String {
    let play = |threads| {
        self_play(
            size,
            MonteCarlo::default()
                .with_playouts(playouts)
                .with_threads(threads),
            turns,
        )
    };
    let game = play(1);
    assert_eq!([play(2), play(7)], [game.clone(), game.clone()]);
    game
}

#[test]
fn nine() {
    insta::assert_snapshot!(on_any_threads(Size::NINE, 45_000, usize::MAX));
}

#[test]
fn thirteen() {
    insta::assert_snapshot!(on_any_threads(Size::THIRTEEN, 4500, usize::MAX));
}

#[test]
fn nineteen() {
    // A whole game takes long, so other thread counts play only its opening.
    on_any_threads(Size::NINETEEN, 900, 30);
    let engine = MonteCarlo::default().with_playouts(900).with_threads(2);
    insta::assert_snapshot!(self_play(Size::NINETEEN, engine, usize::MAX));
}

#[test]
fn every_other_size() {
    let sizes = (2..19)
        .filter(|lines| ![9, 13].contains(lines))
        .map(|lines| Size::new(lines).unwrap());
    let games: Vec<String> = sizes
        .map(|size| {
            format!(
                "{size}x{size}\n{}",
                on_any_threads(size, 1500, 240 / size.lines())
            )
        })
        .collect();
    insta::assert_snapshot!(games.join("\n"));
}
