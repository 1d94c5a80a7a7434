use go_board::{Action, Color, Game, Komi, Move, Rules};
use go_engine::{Choice, Seed};
use go_mc::{Bot, MonteCarlo};

use crate::{decide, game, level};

const PASS: Choice = Choice::Move(Move::Pass);

const SETTLED: &str = ". . X O . . .
                       . . X O . X .
                       . O X O . . .
                       . . X O O O O
                       X X X O . . .
                       . . X O . O .
                       . . X O . . .";

/// D4 is the one neutral point.
const ONE_LEFT: &str = ". . X X O . .
                        . . X X O . .
                        X X X X O O O
                        . . X . O . .
                        X X X O O O O
                        . . X O . . .
                        . . X O . . .";

fn finish(mut game: Game) -> Game {
    let mut bot = Bot::with_engine(
        MonteCarlo::new(level(3)).with_resignation(false),
        Seed::new("finish"),
    );
    while let Some(color) = game.to_act() {
        game.act(
            color,
            bot.choose(&game, color).unwrap_or(Action::Move(Move::Pass)),
        )
        .unwrap();
    }
    game
}

#[test]
fn it_passes_when_the_game_is_settled_won_or_lost() {
    for (color, rules) in [
        (Color::Black, Rules::JAPANESE),
        (Color::White, Rules::CHINESE),
    ] {
        assert_eq!(
            decide(
                MonteCarlo::new(level(1)),
                &game(SETTLED, color).with_rules(rules)
            )
            .choice(),
            PASS
        );
    }
    let game = finish(game(SETTLED, Color::Black));
    let turns: Vec<String> = game
        .turns()
        .iter()
        .map(|turn| turn.action().to_string())
        .collect();
    assert_eq!(turns, ["pass", "pass", "propose B5 F6", "accept"]);
}

#[test]
fn it_fills_the_last_neutral_point_and_never_its_territory() {
    let game = game(ONE_LEFT, Color::Black).with_komi(Komi::ZERO);
    assert_eq!(
        decide(MonteCarlo::new(level(1)), &game).choice(),
        Choice::Move("D4".parse().unwrap())
    );
}

#[test]
fn it_answers_a_pass_with_a_pass_only_if_that_wins() {
    for (komi, expected) in [(-10, PASS), (0, Choice::Move("D4".parse().unwrap()))] {
        let mut game = game(ONE_LEFT, Color::White).with_komi(Komi::from_halves(komi));
        game.play(Color::White, Move::Pass).unwrap();
        assert_eq!(
            decide(MonteCarlo::new(level(3)), &game).choice(),
            expected,
            "{}",
            game.score(Default::default())
        );
    }
}

#[test]
fn under_tromp_taylor_it_captures_dead_stones_before_passing() {
    let agreed = finish(game(SETTLED, Color::Black))
        .outcome()
        .unwrap()
        .to_string();
    let game = finish(game(SETTLED, Color::Black).with_rules(Rules::TROMP_TAYLOR));
    assert_eq!(game.outcome().unwrap().to_string(), agreed);
    assert!(game.prisoners(Color::Black) > 0 && game.prisoners(Color::White) > 0);
}

#[test]
fn it_resigns_a_hopeless_game_unless_told_not_to() {
    let game = game(ONE_LEFT, Color::Black).with_komi(Komi::from_halves(81));
    assert_eq!(
        decide(MonteCarlo::new(level(3)), &game).choice(),
        Choice::Resign
    );
    assert_ne!(
        decide(MonteCarlo::new(level(3)).with_resignation(false), &game).choice(),
        Choice::Resign
    );
}
