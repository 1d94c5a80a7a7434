//! Handicaps, counting, and the weak levels.

use go_board::{Color, Game, Komi, Move, Rules, Size, Symmetry, free_handicap};
use go_engine::{Engine, Request, Seed};
use go_mcts::TreeSearch;

use crate::{decide, engine, finish, game};

#[test]
fn a_large_handicap_brings_neither_resignation_nor_slack_moves() {
    let size = Size::NINETEEN;
    let mut game = Game::new(size).with_komi(Komi::from_halves(1));
    game.place_handicap(&free_handicap(size, 9).unwrap())
        .unwrap();
    for _ in 0..6 {
        let choice = decide(engine(40), &game).choice();
        let point = choice.to_string().parse().expect("a stone is played");
        assert!(size.line(point) >= 2, "{point}");
        game.act(game.to_move(), choice.into()).unwrap();
    }
}

#[test]
fn a_copier_is_expected_to_copy_only_while_that_would_win() {
    let mirrored = game(
        ". . . . . . . . .
         . . . . . . . . .
         . . O . O . O . .
         . . . . . . . . .
         . . O . X . X . .
         . . . . . . . . .
         . . X . X . X . .
         . . . . . . . . .
         . . . . . . . . .",
    );
    let expects_copies = |halves| {
        let (game, seed) = (
            mirrored.clone().with_komi(Komi::from_halves(halves)),
            Seed::new("a"),
        );
        let decision = engine(100)
            .decide(&Request::new(&game, Color::White, &seed))
            .unwrap();
        let twin = |mv: Move| Some(Symmetry::ALL[3].apply(game.size(), mv.point()?));
        let mut lines = decision
            .candidates()
            .iter()
            .map(|it| &it.variation)
            .filter(|it| it.len() > 1)
            .peekable();
        lines.peek().is_some() && lines.all(|line| twin(line[0]) == line[1].point())
    };
    assert!(expects_copies(1));
    assert!(!expects_copies(15));
}

#[test]
fn half_a_point_is_counted_by_the_rules_in_force() {
    // Black has 14 points to White's 14, but one stone more once D4 is filled.
    let ending = game(
        ". . X X O . .
         . . X O O . .
         . . X X O . .
         . . X . O . .
         . . X O O . .
         . . X X O . .
         . . X O O . .",
    )
    .with_komi(Komi::from_halves(1));
    for (rules, result) in [(Rules::JAPANESE, "W+0.5"), (Rules::CHINESE, "B+0.5")] {
        let ending = ending.clone().with_rules(rules);
        let hope = decide(engine(200), &ending).candidates()[0]
            .win_permille
            .unwrap();
        assert_eq!(hope > 500, result.starts_with('B'), "{hope}");
        assert_eq!(
            finish(ending, engine(100).with_resignation(false))
                .outcome()
                .unwrap()
                .to_string(),
            result
        );
    }
}

#[test]
fn the_lowest_level_always_answers_a_plain_atari() {
    let threatened = game(
        ". . . . . . . . .
         . . . . . . . . .
         . . . . . . X . .
         . . . O O . . . .
         . . O X X . . . .
         . . . O O X X . .
         . . . . . . . . .
         . . . . . . . . .
         . . . . . . . . .",
    );
    let escapes = |number: &u32| {
        let seed = Seed::new(number.to_string());
        let decision = TreeSearch::new(1).decide(&Request::new(&threatened, Color::Black, &seed));
        decision.unwrap().choice().to_string() == "F5"
    };
    assert_eq!((0..100).filter(escapes).count(), 100);
}
