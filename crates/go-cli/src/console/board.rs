//! Drawing the board.

use anstyle::{Ansi256Color, Style};
use go_board::{Color, Game, Point, PointSet, Size, fixed_handicap};

use super::coords::Names;

const WOOD: Style = Style::new()
    .bg_color(Some(shade(179)))
    .fg_color(Some(shade(94)));
const BLACK: Style = WOOD.fg_color(Some(shade(16))).bold();
const WHITE: Style = WOOD.fg_color(Some(shade(231))).bold();
const MARK: Style = WOOD.fg_color(Some(shade(124))).bold();

const fn shade(index: u8) -> anstyle::Color {
    anstyle::Color::Ansi256(Ansi256Color(index))
}

pub(super) fn stone(color: Color) -> char {
    match color {
        Color::Black => '#',
        Color::White => 'O',
    }
}

/// Stones that stand out.
#[derive(Clone, Copy)]
pub(super) enum Marks {
    /// As `x` and `o`.
    Dead(PointSet),
    /// Those that a reason is about, as `%` and `@`.
    Subject(PointSet),
}

/// Wallyplus's board. On a terminal it
/// also has colour, star points, the last move and the prisoners.
pub(super) fn draw(game: &Game, names: Names, marks: Marks, terminal: bool) -> String {
    let (marked, signs) = match marks {
        Marks::Dead(stones) => (stones, ['x', 'o']),
        Marks::Subject(stones) => (stones, ['%', '@']),
    };
    let (board, size) = (game.board(), game.size());
    let stars = if terminal {
        star_points(size)
    } else {
        Vec::new()
    };
    let last = game
        .last_move()
        .and_then(|(_, mv)| mv.point())
        .filter(|_| terminal);
    let paint = |(sign, style): (char, Style)| match terminal {
        true => format!("{style}{sign}{style:#}"),
        false => sign.to_string(),
    };
    let cell = |point: Point| match board.stone(point) {
        Some(Color::Black) if marked.contains(point) => (signs[0], MARK),
        Some(Color::White) if marked.contains(point) => (signs[1], MARK),
        Some(color @ Color::Black) => (stone(color), BLACK),
        Some(color @ Color::White) => (stone(color), WHITE),
        None if board.ko(game.to_move()) == Some(point) => ('^', MARK),
        None if stars.contains(&point) => ('+', WOOD),
        None => ('.', WOOD),
    };
    let gap = |left: Option<Point>, right: Option<Point>| match last {
        Some(_) if right == last => ('(', MARK),
        Some(_) if left == last => (')', MARK),
        _ => (' ', WOOD),
    };
    let top = size.rows().next().into_iter().flatten();
    let letters: String = top
        .flat_map(|point| [' ', point.letter().to_ascii_lowercase()])
        .collect();
    let mut text = format!("  {letters}\n");
    for (row, number) in size.rows().zip((1..=size.lines()).rev()) {
        let (number, mut left) = (names.row(number), None);
        text += &format!("{number:>2}");
        for point in row {
            text.extend([gap(left, Some(point)), cell(point)].map(paint));
            left = Some(point);
        }
        text += &format!("{}{number}\n", paint(gap(left, None)));
    }
    text += &format!("  {letters}\n");
    if terminal {
        let [black, white] = Color::BOTH.map(|color| game.prisoners(color));
        text += &format!("Prisoners: Black has taken {black}, White {white}.\n");
    }
    text
}

/// The handicap points; below 15x15 boards mark only the corners and the centre.
fn star_points(size: Size) -> Vec<Point> {
    let most = if size.lines() >= 15 { 9 } else { 5 };
    fixed_handicap(size, most)
        .or(fixed_handicap(size, 4))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use go_board::{Board, Move};

    use super::super::coords::Coords;
    use super::*;

    /// The position in Wallyplus's manual, where White has just taken a ko.
    fn example(coords: Coords, terminal: bool) -> String {
        let before: Board = "
            . . . . . . . . .
            . . . . . O O . .
            . . O . . . X . .
            . . O . . . X . .
            O O X O . . . . .
            . X . X . X X . .
            . X X X . . . . .
            . . . . . . . . .
            . . . . . . . . ."
            .parse()
            .unwrap();
        let mut game = Game::from_position(&before, Color::White);
        game.play(Color::White, "C4".parse::<Move>().unwrap())
            .unwrap();
        draw(
            &game,
            Names {
                coords,
                size: Size::NINE,
            },
            Marks::Dead(PointSet::EMPTY),
            terminal,
        )
    }

    #[test]
    fn piped() {
        insta::assert_snapshot!(example(Coords::Wallyplus, false));
    }

    #[test]
    fn on_a_terminal_with_gtp_rows() {
        let coloured = example(Coords::Gtp, true);
        assert!(coloured.contains(&format!("{WHITE}O")));
        insta::assert_snapshot!(anstream::adapter::strip_str(&coloured));
    }
}
