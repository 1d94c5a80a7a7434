//! The search's moves, its reproducibility and its endings.

mod conduct;
mod endings;
mod graph;
mod turns;

use std::sync::Mutex;

use go_board::{Color, Game, Komi, Move, PointSet, Rules, Size};
use go_engine::{Choice, Decision, Engine, Registry, Request, Seed, Stop, take_turn};
use go_mcts::TreeSearch;

fn game(diagram: &str) -> Game {
    Game::from_position(&diagram.parse().unwrap(), Color::Black)
}

fn engine(playouts: u64) -> TreeSearch {
    TreeSearch::default().with_playouts(playouts)
}

fn decide(mut engine: TreeSearch, game: &Game) -> Decision {
    engine
        .decide(&Request::new(game, game.to_move(), &Seed::new("test")))
        .unwrap()
}

fn finish(mut game: Game, mut engine: TreeSearch) -> Game {
    let seed = Seed::new("finish");
    while let Some(color) = game.to_act() {
        assert!(
            game.turns().len() < 20 * game.size().area(),
            "{:?}",
            game.board()
        );
        let step = take_turn(&mut engine, &Request::new(&game, color, &seed))
            .unwrap()
            .unwrap();
        game.act(color, step.action).unwrap();
    }
    game
}

#[test]
fn threads_change_nothing() {
    for (size, playouts) in [(Size::NINE, 600), (Size::NINETEEN, 120)] {
        let [one, two, seven] = [1, 2, 7]
            .map(|threads| decide(engine(playouts).with_threads(threads), &Game::new(size)));
        assert_eq!([&two, &seven], [&one, &one]);
    }
}

#[test]
fn a_stopped_search_replays_from_its_work() {
    let (game, seed) = (Game::new(Size::NINE), Seed::new("clock"));
    let request = Request::new(&game, Color::Black, &seed);
    for reports in [0, 2] {
        let (stop, seen) = (Stop::new(), Mutex::new(0));
        let tick = || {
            let mut seen = seen.lock().unwrap();
            if *seen == reports {
                stop.raise();
            }
            *seen += 1;
        };
        tick();
        let observer = |_: &Decision| tick();
        let stopped = engine(100_000)
            .with_threads(2)
            .decide(
                &request
                    .clone()
                    .with_stop(stop.clone())
                    .with_observer(&observer),
            )
            .unwrap();
        assert!(stopped.work() < 1000);
        assert_eq!(
            engine(100_000)
                .decide(&request.clone().with_budget(stopped.work()))
                .unwrap(),
            stopped
        );
    }
    for budget in [1, 2, 9, 17, 49, 50, 77] {
        assert_eq!(
            engine(100_000)
                .decide(&request.clone().with_budget(budget))
                .unwrap()
                .work(),
            budget
        );
    }
}

#[test]
fn it_searches_on_at_the_memory_cap() {
    let (game, seed) = (Game::new(Size::NINE), Seed::new("memory"));
    let request = Request::new(&game, Color::Black, &seed)
        .with_analysis()
        .with_budget(1500);
    let [capped, free] =
        [1, 128].map(|megabytes| engine(1).with_memory(megabytes).decide(&request).unwrap());
    assert_eq!(capped.work(), 1500);
    assert_ne!(capped, free);
}

#[test]
fn it_finds_the_vital_point() {
    let game = game(
        ". X . X . X .
         X X X X X X X
         X X X X X X X
         O O O O O X X
         O O O O O X X
         . . O O O X X
         . . . O O X X",
    )
    .with_komi(Komi::from_halves(61));
    let decision = decide(engine(400), &game);
    assert_eq!(decision.choice().to_string(), "B1");
    let (mut game, seed) = (game, Seed::new("test"));
    game.play(Color::Black, "B1".parse().unwrap()).unwrap();
    let request = Request::new(&game, Color::White, &seed);
    let assessment = engine(1).assess(&request).unwrap().unwrap();
    assert!(assessment.ownership("A4".parse().unwrap()).unwrap() > 0);
}

#[test]
fn analysis_keeps_to_the_allowed_points() {
    let (game, seed) = (Game::new(Size::NINE), Seed::new("allowed"));
    let corners: PointSet = ["A1", "J9"]
        .iter()
        .map(|name| name.parse::<go_board::Point>().unwrap())
        .collect();
    let request = Request::new(&game, Color::Black, &seed)
        .with_analysis()
        .with_budget(200)
        .with_allowed(corners);
    let decision = engine(1).decide(&request).unwrap();
    assert!(decision.candidates().iter().all(|it| {
        it.mv.point().is_none_or(|point| corners.contains(point)) && it.variation[0] == it.mv
    }));
    assert_eq!(decision.work(), 200);
}

#[test]
fn it_passes_in_a_settled_game_and_cleans_up_under_tromp_taylor() {
    let settled = game(
        ". . X O . . .
         . . X O . X .
         . O X O . . .
         . . X O O O O
         X X X O . . .
         . . X O . O .
         . . X O . . .",
    );
    assert_eq!(
        decide(engine(300), &settled.clone().with_rules(Rules::JAPANESE)).choice(),
        Choice::Move(Move::Pass)
    );
    let played_out = finish(
        settled.with_rules(Rules::TROMP_TAYLOR),
        engine(300).with_resignation(false),
    );
    assert_eq!(played_out.outcome().unwrap().to_string(), "W+14.5");
}

#[test]
fn games_end_on_small_boards_under_every_rule_set() {
    let presets = [
        Rules::CHINESE,
        Rules::JAPANESE,
        Rules::AGA,
        Rules::NEW_ZEALAND,
        Rules::TROMP_TAYLOR,
    ];
    for (lines, rules) in (2..=7).zip(presets.into_iter().cycle()) {
        for player in [TreeSearch::new(1), engine(40)] {
            assert!(
                finish(
                    Game::new(Size::new(lines).unwrap()).with_rules(rules),
                    player
                )
                .outcome()
                .is_some()
            );
        }
    }
}

#[test]
fn a_wrong_constant_is_named() {
    let build = |spec: &str| {
        Registry::new(&[go_mcts::KIND])
            .resolve(&spec.parse().unwrap())
            .unwrap()
            .build()
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(build("mcts:tune=exploration:0.8/caution:4"), None);
    assert!(
        build("mcts:tune=far:10")
            .unwrap()
            .starts_with("tune has no \"far\"")
    );
    assert!(
        build("mcts:tune=caution:-1")
            .unwrap()
            .contains("caution takes a number")
    );
}
