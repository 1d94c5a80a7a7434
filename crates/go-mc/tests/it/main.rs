//! The bot's moves, endings and records.

mod endings;
mod golden;
mod readings;
mod search;
mod stubborn;

use go_board::{Color, Game};
use go_engine::{Decision, Engine, Request, Seed};
use go_mc::{Level, MonteCarlo};

fn level(number: u64) -> Level {
    Level::new(number).unwrap()
}

fn game(diagram: &str, to_move: Color) -> Game {
    Game::from_position(&diagram.parse().unwrap(), to_move)
}

fn decide(mut engine: MonteCarlo, game: &Game) -> Decision {
    engine
        .decide(&Request::new(game, game.to_move(), &Seed::new("test")))
        .unwrap()
}
