//! What any engine's tests should show: it is legal, it ends games, it repeats.

use go_board::{Action, Board, Color, Game, Move, Rules, Size};
use go_engine::{Choice, Engine, Registry, Request, Seed, take_turn};

fn engine() -> Box<dyn Engine> {
    let recipe = Registry::new(&[go_random::KIND]).resolve(&"random".parse().unwrap());
    recipe.unwrap().build().unwrap()
}

fn self_play(mut game: Game, seed: &str) -> Game {
    let (mut engine, seed) = (engine(), Seed::new(seed));
    while let Some(color) = game.to_act() {
        let step = take_turn(&mut engine, &Request::new(&game, color, &seed));
        let action = step.unwrap().unwrap().action;
        if let Action::Move(Move::Play(point)) = action {
            assert!(!game.board().is_eye(color, point));
        }
        game.act(color, action).unwrap();
    }
    game
}

#[test]
fn finishes_legal_games_on_every_board() {
    for lines in 2..=19 {
        for rules in [Rules::CHINESE, Rules::JAPANESE, Rules::TROMP_TAYLOR] {
            let start = Game::new(Size::new(lines).unwrap()).with_rules(rules);
            assert!(self_play(start, "legal").outcome().is_some());
        }
    }
}

#[test]
fn the_seed_decides_the_game() {
    let game = |seed| self_play(Game::new(Size::NINE), seed);
    assert_eq!(game("one").turns(), game("one").turns());
    assert_ne!(game("one").turns(), game("two").turns());
}

#[test]
fn passes_rather_than_fill_an_eye() {
    let board: Board = ". X X
                        X X X
                        X X ."
        .parse()
        .unwrap();
    let (game, seed) = (Game::from_position(&board, Color::Black), Seed::new(""));
    let decision = engine().decide(&Request::new(&game, Color::Black, &seed));
    assert_eq!(decision.unwrap().choice(), Choice::Move(Move::Pass));
}
