//! Life and death, through the public interface.

mod enclosed;
mod eyes;
mod open;
mod problems;
mod semeai;
mod twin;

use go_board::{Board, Point};

/// A board of `lines` lines with the diagram in its lower left corner.
fn corner(lines: usize, diagram: &str) -> Board {
    let rows: Vec<String> = diagram.lines().map(|row| row.replace(' ', "")).collect();
    let blank = std::iter::repeat_n(String::new(), lines - rows.len());
    let padded = blank.chain(rows).map(|row| format!("{row:.<lines$}\n"));
    padded.collect::<String>().parse().unwrap()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}
