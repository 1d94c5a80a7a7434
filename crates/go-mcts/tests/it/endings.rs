//! The last moves of a game.

use go_board::{Color, Komi, Move, Rules};
use go_engine::{Choice, Engine, Request, Seed, Stop};

use crate::{decide, engine, game};

/// Black has 21 points of territory and White 14, with no dame.
const WALLS: &str = "
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .
    . . . X O . .";

#[test]
fn a_half_point_lead_is_kept_whether_or_not_the_opponent_has_passed() {
    let mut game = (game(WALLS).with_rules(Rules::JAPANESE)).with_komi(Komi::from_halves(13));
    for _ in 0..2 {
        for playouts in [1, 30, 300] {
            assert_eq!(
                decide(engine(playouts), &game).choice(),
                Choice::Move(Move::Pass)
            );
        }
        game.play(Color::White, Move::Pass).unwrap();
    }
}

#[test]
fn it_connects_before_it_passes() {
    let mut game = game(
        ". . . X O . .
         . . . X O . .
         . . . X O . .
         . . . X O . .
         . . . X O . .
         . . X O O O .
         . . . X O . .",
    )
    .with_rules(Rules::JAPANESE);
    game.play(Color::White, Move::Pass).unwrap();
    let decision = decide(engine(30).with_resignation(false), &game);
    assert!(
        ["C1", "C3"].contains(&&*decision.choice().to_string()),
        "{decision:?}"
    );
}

#[test]
fn a_ko_is_waited_out_where_dead_stones_must_be_captured() {
    let mut game = game(
        ". O . O O O O
         O O O O O O O
         X X X X X X X
         X . X . X . X
         X X X X X X X
         O O O O O X X
         . O O O X . X",
    )
    .with_rules(Rules::TROMP_TAYLOR);
    game.play(Color::White, "F1".parse().unwrap()).unwrap();
    let choice = decide(engine(100).with_resignation(false), &game).choice();
    assert_ne!(choice, Choice::Move(Move::Pass));
}

#[test]
fn a_turn_with_no_time_for_proofs_replays_from_its_work() {
    let (game, seed, stop) = (game(WALLS), Seed::new("late"), Stop::new());
    let request = Request::new(&game, Color::Black, &seed);
    stop.raise();
    let hurried = engine(100)
        .decide(&request.clone().with_stop(stop))
        .unwrap();
    assert_eq!(hurried.work(), 1);
    assert_eq!(
        engine(100).decide(&request.clone().with_budget(1)).unwrap(),
        hurried
    );
    let calm = engine(1).decide(&request).unwrap();
    assert_eq!(
        engine(1).decide(&request.with_budget(calm.work())).unwrap(),
        calm
    );
}
