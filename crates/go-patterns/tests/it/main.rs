//! Each kind of pattern, through the public interface.

mod fuseki;
mod joseki;
mod playout;
mod shapes;
mod tables;
mod values;

use go_board::{Board, Color, Game, Point, Size};
use go_engine::Seed;

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

/// A 19x19 game with these moves, Black first.
fn game(moves: &str) -> Game {
    let mut game = Game::new(Size::NINETEEN);
    for mv in moves.split_whitespace() {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game
}

/// Positions from random games on several boards, each with its moves.
fn random_games() -> Vec<Game> {
    let mut games = Vec::new();
    for lines in [2, 5, 8, 9, 13, 19] {
        let mut game = Game::new(Size::new(lines).unwrap());
        let mut stream = Seed::new("patterns").stream("test", Color::Black, lines);
        for turn in 0..lines * lines {
            let points: Vec<_> = game.playable(game.to_move()).iter().collect();
            let Some(&point) = stream.pick(&points) else {
                break;
            };
            game.play(game.to_move(), point.into()).unwrap();
            if turn % (2 * lines - 1) == 0 {
                games.push(game.clone());
            }
        }
    }
    games
}

#[test]
fn ryders_table_is_not_symmetric_under_transposition() {
    let mut board = Board::new(Size::new(7).unwrap());
    board.play(Color::Black, point("D4")).unwrap();
    let influence = go_patterns::ryder_influence(&board, Color::Black);
    let rows: Vec<Vec<_>> = board
        .size()
        .rows()
        .map(|row| row.map(|it| influence[it]).collect())
        .collect();
    assert_eq!(rows[0], [0, 0, 0, 1, 0, 0, 0]);
    assert_eq!(rows[1], [0, 1, 2, 5, 2, 1, 0]);
    assert_eq!(rows[2], [0, 1, 6, 13, 6, 1, 0]);
    assert_eq!(rows[3], [1, 5, 13, 60, 13, 5, 1]);
    assert!(rows.iter().eq(rows.iter().rev()));
    board.play(Color::White, point("D5")).unwrap();
    assert_eq!(
        go_patterns::ryder_influence(&board, Color::White)[point("D6")],
        13 - 5
    );
}
