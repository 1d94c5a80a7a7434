//! The rules, shown on diagrams and compared with a plain board.

mod benson;
mod counting;
mod handicap;
mod marking;
mod names;
mod plain;
mod random_games;
mod rules;

use go_board::{Color, Game, IllegalMove, Point, PointSet};

fn at(name: &str) -> Point {
    name.parse().unwrap()
}

fn points(names: &str) -> PointSet {
    names.split_whitespace().map(at).collect()
}

fn game(diagram: &str) -> Game {
    Game::from_position(&diagram.parse().unwrap(), Color::Black)
}

/// Plays moves such as "b A1, w pass", up to the first that is refused.
fn play(game: &mut Game, moves: &str) -> Result<(), IllegalMove> {
    moves.split(',').try_for_each(|text| {
        let (color, mv) = text.trim().split_once(' ').unwrap();
        game.play(color.parse().unwrap(), mv.parse().unwrap())
    })
}
