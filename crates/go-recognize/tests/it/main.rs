//! Each feature on a diagram, and the kept searches against fresh ones.

mod groups;
mod kept;
mod shapes;

use go_board::{Board, Color, Point};
use go_recognize::{Recognition, Recognizer};

fn recognize(diagram: &str, to_move: Color) -> Recognition {
    let board: Board = diagram.parse().unwrap();
    Recognizer::new().recognize(&board, to_move)
}

fn at(name: &str) -> Point {
    name.parse().unwrap()
}
