//! Wally's promises, one by one.

use go_board::{Board, Color, Game, Move, Phase, Point, Size};
use go_engine::{Choice, Decision, Engine, Registry, Request, Seed};
use go_patterns::ryder_influence;
use go_wally::{KIND, Wally};

fn position(diagram: &str) -> Game {
    Game::from_position(&diagram.parse::<Board>().unwrap(), Color::Black)
}

fn ask(engine: &mut dyn Engine, game: &Game, cleanup: bool) -> (Move, Decision) {
    let seed = Seed::new("test");
    let request = Request::new(game, game.to_move(), &seed).with_cleanup(cleanup);
    let decision = engine.decide(&request).unwrap();
    let Choice::Move(mv) = decision.choice() else {
        panic!("wally never resigns")
    };
    (mv, decision)
}

/// Black is to move.
#[track_caller]
fn check(diagram: &str, cleanup: bool, expected: &str) {
    let (mv, decision) = ask(&mut Wally::default(), &position(diagram), cleanup);
    assert_eq!(format!("{mv}: {}", decision.reason()), expected);
}

#[test]
fn atari_is_answered_even_in_the_opening() {
    check(
        ". . . . . . .
         . . . . . . .
         . . . O . . .
         . . O X O . .
         . . . . . . .
         . . . . . . .
         . . . . . . .",
        false,
        "D3: escape from atari",
    );
}

#[test]
fn a_stone_in_a_ladder_is_given_up() {
    let game = position(
        ". . . . . . .
         . . . . . . .
         . . . O . . .
         . . O X O . .
         . . O . . . .
         . . . . . . .
         . . . . . . .",
    );
    assert_ne!(ask(&mut Wally::default(), &game, false).0.to_string(), "D3");
}

const FINISHED: &str = ". X X O .
                        X X O O O
                        . X O . O
                        O X O O O
                        X X X O .";

#[test]
fn it_passes_when_everything_is_settled() {
    check(FINISHED, false, "pass: no useful move is left");
}

#[test]
fn it_captures_dead_stones_when_it_must() {
    check(FINISHED, true, "A3: capture");
}

#[test]
fn whole_games_keep_every_promise() {
    for (lines, cleanup) in [
        (2, true),
        (5, false),
        (9, false),
        (9, true),
        (13, false),
        (19, false),
    ] {
        let (mut game, mut wally) = (Game::new(Size::new(lines).unwrap()), Wally::default());
        while game.phase() == Phase::Playing {
            let (color, (mv, decision)) = (game.to_move(), ask(&mut wally, &game, cleanup));
            assert!(!mv.point().is_some_and(|it| game.board().is_eye(color, it)));
            assert!(!decision.reason().is_empty());
            assert!(
                game.move_count() < 20 * lines * lines,
                "the game does not end"
            );
            game.play(color, mv).unwrap();
        }
    }
}

#[test]
fn the_opening_is_fifteen_moves_where_influence_is_least() {
    let (mut game, mut wally) = (Game::new(Size::NINETEEN), Wally::default());
    for _ in 0..30 {
        let (color, (mv, _)) = (game.to_move(), ask(&mut wally, &game, false));
        let influence = ryder_influence(game.board(), color);
        let inner = |point: &Point| game.size().line(*point) >= 3;
        let all = game.board().empty_points().iter().filter(inner);
        let chosen = mv.point().filter(inner).map(|it| influence[it].abs());
        assert_eq!(chosen, all.map(|it| influence[it].abs()).min());
        game.play(color, mv).unwrap();
    }
    assert!(
        !ask(&mut wally, &game, false)
            .1
            .reason()
            .contains("influence")
    );
}

#[test]
fn a_users_shapes_are_played_and_their_faults_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.txt");
    let build = |text: &str| {
        std::fs::write(&path, text).unwrap();
        let spec = format!("wally:shapes={}", path.display());
        Registry::new(&[KIND])
            .resolve(&spec.parse().unwrap())
            .unwrap()
            .build()
    };
    let mut engine = build("shape my jump\nvalue 255\nX . *").unwrap();
    let (_, decision) = ask(&mut *engine, &position("X...\n....\n....\n...O"), false);
    assert_eq!(decision.reason(), "my jump");
    let error = build("shape mine\nX !").err().unwrap();
    assert!(format!("{error}").contains("mine.txt:2: "), "{error}");
}
