use go_board::{Game, Rules, Size};
use go_engine::{Choice, Engine, Request, Seed, Stop, take_turn};
use go_haruka::Haruka;

use crate::engine;

#[test]
fn games_on_small_boards_end_under_any_rules() {
    let rules = [Rules::CHINESE, Rules::JAPANESE, Rules::TROMP_TAYLOR];
    for (lines, rules) in [2, 3, 4, 5, 7, 9]
        .into_iter()
        .zip(rules.into_iter().cycle())
    {
        let mut game = Game::new(Size::new(lines).unwrap()).with_rules(rules);
        let (mut engine, seed) = (engine("haruka:level=1,resign=false"), Seed::new("ends"));
        while let Some(color) = game.to_act() {
            let step = take_turn(&mut engine, &Request::new(&game, color, &seed));
            let step = step.unwrap().unwrap();
            assert!(step.decision.is_none_or(|it| !it.reason().is_empty()));
            game.act(color, step.action).unwrap();
            assert!(
                game.move_count() < 40 + 4 * lines * lines,
                "{lines}x{lines}"
            );
        }
    }
}

#[test]
fn stored_searches_spare_nodes_and_change_no_decision() {
    let (mut game, seed) = (Game::new(Size::NINETEEN), Seed::new("stored"));
    let mut kept = Haruka::new(2);
    for _ in 0..40 {
        let color = game.to_move();
        let request = Request::new(&game, color, &seed);
        let decision = kept.decide(&request).unwrap();
        assert!(decision == Haruka::new(2).decide(&request).unwrap());
        game.act(color, decision.choice().into()).unwrap();
    }
    assert!(kept.nodes_spared() > 0);
}

#[test]
fn a_stopped_search_answers_and_replays_from_its_work() {
    let (mut game, seed) = (Game::new(Size::NINE), Seed::new("stopped"));
    let mut engine = Haruka::default();
    for number in 0..24 {
        let color = game.to_move();
        let request = Request::new(&game, color, &seed);
        let wait = std::time::Duration::from_millis(number % 6 * 2);
        let stop = Stop::new().at(std::time::Instant::now() + wait);
        let stopped = engine.decide(&request.clone().with_stop(stop)).unwrap();
        assert!(matches!(stopped.choice(), Choice::Move(_)));
        assert!(stopped == engine.decide(&request.with_budget(stopped.work())).unwrap());
        game.act(color, stopped.choice().into()).unwrap();
    }
}
