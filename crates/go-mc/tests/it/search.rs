use std::sync::Mutex;

use go_board::{Color, Game, Move, Size};
use go_engine::{Choice, Decision, Engine, Request, Seed, Stop};
use go_mc::{Bot, Level, MonteCarlo};

use crate::{decide, game, level};

#[test]
fn levels_are_the_playouts_that_they_say() {
    for (level, text) in Bot::levels().zip(go_mc::KIND.levels()) {
        let [nine, thirteen, nineteen] =
            [Size::NINE, Size::THIRTEEN, Size::NINETEEN].map(|size| level.budget(size));
        assert_eq!(
            *text,
            format!("{nine} playouts on 9x9, {thirteen} on 13x13, {nineteen} on 19x19")
        );
        assert_eq!(
            decide(MonteCarlo::new(level), &Game::new(Size::NINE)).work(),
            nine
        );
    }
    assert_eq!(Bot::levels().count(), 5);
    assert!(Level::new(0).is_err() && Level::new(6).is_err());
}

#[test]
fn it_wins_a_capturing_race_and_spends_most_on_that_move() {
    let game = game(
        ". . . . . . .
         O O O X X X X
         X X X O O O O
         . X X O O O O
         O O O X X X .
         . . O X . . X
         . . O X . . .",
        Color::Black,
    );
    let mut bot = Bot::new(level(4), Seed::new("race"));
    assert_eq!(bot.choose(&game, Color::Black), Some("G3".parse().unwrap()));
    let search = bot.last_search().unwrap();
    assert_eq!(search.point, "G3".parse().ok());
    assert!(
        search.visits * search.root_moves > 2 * search.playouts && search.win_permille > 700,
        "{search:?}"
    );
}

#[test]
fn a_stopped_search_replays_from_its_work_on_any_threads() {
    let (game, seed) = (Game::new(Size::NINE), Seed::new("clock"));
    let engine = |threads| {
        MonteCarlo::default()
            .with_playouts(1_000_000)
            .with_threads(threads)
    };
    for reports in [1, 3, 12] {
        let (stop, seen) = (Stop::new(), Mutex::new(0));
        let observer = |_: &Decision| {
            let mut seen = seen.lock().unwrap();
            *seen += 1;
            if *seen == reports {
                stop.raise();
            }
        };
        let request = Request::new(&game, Color::Black, &seed);
        let stopped = engine(3)
            .decide(
                &request
                    .clone()
                    .with_stop(stop.clone())
                    .with_observer(&observer),
            )
            .unwrap();
        assert!((1..1_000_000).contains(&stopped.work()));
        assert_eq!(
            engine(1)
                .decide(&request.with_budget(stopped.work()))
                .unwrap(),
            stopped
        );
    }
}

#[test]
fn a_budget_only_lowers_the_work() {
    let (game, seed) = (Game::new(Size::NINE), Seed::new("budget"));
    let work = |budget| {
        MonteCarlo::new(level(3))
            .decide(&Request::new(&game, Color::Black, &seed).with_budget(budget))
            .unwrap()
            .work()
    };
    assert_eq!([0, 100, u64::MAX].map(work), [1, 100, 972]);
}

#[test]
fn choose_has_nothing_to_say_out_of_turn_without_a_move_or_after_the_end() {
    let mut bot = Bot::new(level(1), Seed::new(""));
    let mut game = game(
        ". X .
         X X X
         X X X",
        Color::White,
    );
    assert_eq!(
        [
            bot.choose(&game, Color::White),
            bot.choose(&game, Color::Black),
            bot.mark(&game, Color::White)
        ],
        [None; 3]
    );
    assert_eq!(
        decide(MonteCarlo::default(), &game).choice(),
        Choice::Move(Move::Pass)
    );
    game.act(Color::White, go_board::Action::Resign).unwrap();
    assert_eq!(bot.choose(&game, Color::Black), None);
    assert_eq!(bot.last_search(), None);
}
