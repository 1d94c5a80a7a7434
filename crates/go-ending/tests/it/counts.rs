//! Diagrams with known dead stones and counts.

use go_board::{Board, Color, Game, Komi, Move, Rules, Size};
use go_ending::Judge;
use go_engine::Assessment;
use go_net::Network;

fn game(diagram: &str, rules: Rules) -> Game {
    let board: Board = diagram.parse().unwrap();
    (Game::from_position(&board, Color::Black).with_rules(rules)).with_komi(Komi::ZERO)
}

fn assess(game: &Game) -> Assessment {
    Judge::new(Network::builtin()).assess(game)
}

fn stopped(mut game: Game) -> Game {
    for color in Color::BOTH {
        game.play(color, Move::Pass).unwrap();
    }
    game
}

#[test]
fn a_bent_four_in_the_corner_is_dead() {
    let diagram = "
        . . . . . . . . .
        O O O O O O O O O
        X X X X X X X X X
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . X X X
        . . . X X X X O O
        . . . X O O O O .
        . . . X O . X X X";
    let assessment = assess(&stopped(game(diagram, Rules::JAPANESE)));
    assert_eq!(assessment.dead().len(), 7);
    assert!(assessment.unsettled().is_empty());
}

#[test]
fn a_group_that_the_next_move_decides_is_unsettled() {
    let diagram = "
        . . . . . . . . .
        O O O O O O O O O
        X X X X X X X X X
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        X X X X X . . . .
        O O O O X . . . .
        . . . O X . . . .";
    let assessment = assess(&stopped(game(diagram, Rules::JAPANESE)));
    let [group] = assessment.unsettled() else {
        panic!("{assessment:?}");
    };
    assert_eq!((group.stones.len(), group.stake), (5, 16));
}

const LAST_DAME: &str = "
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . . X O . . . .
    . . X X X O . . .
    . . X . O . . . .";

#[test]
fn a_connection_that_the_last_dame_forces_costs_a_point() {
    let game = game(
        &LAST_DAME.replace("X . O . . . .", "X . O . O . ."),
        Rules::JAPANESE,
    );
    let assessment = assess(&game);
    assert!(!assessment.is_estimate() && assessment.dead().is_empty());
    assert!(
        assessment
            .finish(Color::White)
            .contains("F1".parse().unwrap())
    );
    let territory = |score: &go_board::Score| score.territory(Color::White).len();
    assert!(territory(assessment.score()) < territory(&game.score(assessment.dead())));
}

#[test]
fn one_open_point_does_not_void_a_territory() {
    let diagram = "
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . . . .
        . . . X O O . . .
        . . . . X O . . .
        . . . X X O . . .
        . . . X O O . . .
        . . . X O . . . .
        . . . X . O . . .";
    let game = game(diagram, Rules::JAPANESE);
    assert_eq!(
        game.score(go_board::PointSet::EMPTY)
            .territory(Color::Black)
            .len(),
        28
    );
    let leaking = diagram.replace(". . . X . O . . .", ". . . . . O . . .");
    let assessment = assess(&self::game(&leaking, Rules::JAPANESE));
    assert!(
        assessment.margin().lead(Color::Black).abs() <= 6.0,
        "{}",
        assessment.margin()
    );
}

#[test]
fn dame_are_shared_out_by_area_unless_the_players_passed_them_up() {
    let diagram = "
        . . X O . . .
        . . X O . . .
        . . X O O . .
        . . X . O . .
        . . X O O . .
        . . X O . . .
        . . X O . . .";
    let game = game(diagram, Rules::CHINESE);
    assert_eq!(assess(&game).margin().to_string(), "W+5");
    assert_eq!(assess(&stopped(game)).margin().to_string(), "W+6");
}

#[test]
fn one_stone_does_not_own_the_board() {
    let mut game = Game::new(Size::NINETEEN);
    game.play(Color::Black, "Q16".parse().unwrap()).unwrap();
    for game in [game.clone(), stopped(game)] {
        let assessment = assess(&game);
        assert!(assessment.is_estimate());
        assert!(assessment.margin().lead(Color::Black).abs() < 40.0);
    }
}

#[test]
fn stones_inside_a_seki_borrow_no_life_from_the_wall_outside() {
    let diagram = "
        . . O X X . O X .
        . O O O X X O O O
        O . O X X . X X X
        X O O O X X X O O
        X X X O O X O O .
        . . X X O O O . .
        . . . X X X O O .
        . . . . X . X O O
        . . . . X X X X O";
    let assessment = assess(&stopped(game(diagram, Rules::JAPANESE)));
    assert_eq!(assessment.dead().to_string(), "H9");
}
