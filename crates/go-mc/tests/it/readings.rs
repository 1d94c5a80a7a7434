use go_board::{Color, Game, Move, Point, PointSet, Rules, Size};
use go_mc::Reading;

fn game(diagram: &str) -> Game {
    Game::from_position(&diagram.parse().unwrap(), Color::Black)
}

fn points(names: &str) -> PointSet {
    names
        .split_whitespace()
        .map(|name| name.parse::<Point>().unwrap())
        .collect()
}

/// Checks the dead stones with either colour in each part, and that passes change nothing.
fn check(diagram: &str, dead: &str, has_seki: bool) {
    let board = game(diagram).board().clone();
    for board in [board.inverted(), board] {
        let mut game = Game::from_position(&board, Color::Black).with_rules(Rules::JAPANESE);
        let reading = Reading::new(&game);
        let assessment = reading.assessment();
        assert_eq!(
            (assessment.dead(), !assessment.seki().is_empty()),
            (points(dead), has_seki),
            "{board:?}"
        );
        assert_eq!(reading.unsettled(), PointSet::EMPTY);
        for color in Color::BOTH {
            game.play(color, Move::Pass).unwrap();
        }
        assert_eq!(Reading::new(&game).assessment(), assessment);
    }
}

#[test]
fn stones_inside_territory_are_dead() {
    check(
        ". . X O . . .
         . . X O . X .
         . O X O . . .
         . . X O O O O
         X X X O . . .
         . . X O . O .
         . . X O . . .",
        "B5 F6",
        false,
    );
}

#[test]
fn a_group_with_a_bulky_five_eye_is_dead() {
    check(
        ". . . . . . .
         . O . O . O .
         . . . . . . .
         O O O O O . .
         X X X X O . .
         . O X X O . .
         . O . X O . .",
        "A3 B3 C3 D3 C2 D2 D1",
        false,
    );
}

#[test]
fn a_seki_without_eyes_stays() {
    check(
        ". . . . . . .
         . X . X . X .
         . . . . . . .
         X X X X X X X
         X X X X X X X
         O O O O O O X
         . X X X . O X",
        "",
        true,
    );
}

#[test]
fn a_seki_is_not_thrown_away_by_a_sacrifice_or_by_filling_its_eye() {
    check(
        ". O . O . O .
         . . . . . . .
         O O O O O O O
         X X X O O . .
         . X X X X O .
         O O X X X O .
         . X . X O O .",
        "",
        true,
    );
}

#[test]
fn an_open_board_is_not_settled() {
    assert_eq!(
        Reading::glance(&Game::new(Size::NINE)).unsettled().len(),
        81
    );
}
