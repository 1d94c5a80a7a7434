use std::time::{Duration, Instant};

use go_board::Color::{Black, White};
use go_board::{Action, Color, Game, Move, PointSet};
use go_engine::{
    Assessment, Decision, Engine, EngineError, Judged, Request, Seed, Stop, take_turn,
};

/// Always passes, and calls these stones dead if it has an opinion.
struct Passer(Option<PointSet>);

impl Engine for Passer {
    fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
        Ok(Decision::play(Move::Pass))
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        Ok(self.0.map(|dead| Assessment::new(request.game(), dead)))
    }
}

fn points(names: &str) -> PointSet {
    names
        .split_whitespace()
        .map(|name| name.parse::<go_board::Point>().unwrap())
        .collect()
}

fn stopped() -> Game {
    let board = ". O X . .
                 O O X . .
                 . O X O .
                 X O X . .
                 O O X . .";
    let mut game = Game::from_position(&board.parse().unwrap(), Black);
    pass_twice(&mut game);
    game
}

fn pass_twice(game: &mut Game) {
    for _ in 0..2 {
        game.play(game.to_move(), Move::Pass).unwrap();
    }
}

fn turn(engine: &mut impl Engine, game: &Game, color: Color) -> Option<Action> {
    take_turn(engine, &Request::new(game, color, &Seed::new("")))
        .unwrap()
        .map(|step| step.action)
}

#[test]
fn a_mark_that_the_rules_would_refuse_is_never_proposed() {
    let mut greedy = Passer(Some(points("B5 D3 E1")));
    assert_eq!(
        turn(&mut greedy, &stopped(), Black),
        Some(Action::Propose(points("D3")))
    );
    assert_eq!(turn(&mut greedy, &stopped(), White), None);
}

#[test]
fn without_a_reading_only_provably_dead_stones_are_marked() {
    assert_eq!(
        turn(&mut Passer(None), &stopped(), Black),
        Some(Action::Propose(points("A2")))
    );
    let mut judged = Judged::new(Passer(None), Passer(Some(points("D3"))));
    assert_eq!(
        turn(&mut judged, &stopped(), Black),
        Some(Action::Propose(points("D3")))
    );
}

#[test]
fn the_bot_disputes_once_and_then_yields() {
    let (mut game, mut bot) = (stopped(), Passer(Some(points("A2 D3"))));
    game.act(Black, Action::Propose(points("A2 D3"))).unwrap();
    assert_eq!(turn(&mut bot, &game, White), Some(Action::Accept));
    game.undo();
    game.act(Black, Action::Propose(points("D3"))).unwrap();
    assert_eq!(turn(&mut bot, &game, White), Some(Action::Dispute));
    game.act(White, Action::Dispute).unwrap();
    pass_twice(&mut game);
    game.act(Black, Action::Propose(points("D3"))).unwrap();
    assert_eq!(turn(&mut bot, &game, White), Some(Action::Accept));
}

#[test]
fn a_deadline_belongs_to_one_copy_and_a_signal_to_all() {
    let stop = Stop::new();
    let (late, early) = (
        stop.at(Instant::now() + Duration::from_secs(3600)),
        stop.at(Instant::now()),
    );
    assert_eq!(
        [
            stop.is_raised(),
            late.is_raised(),
            early.is_raised(),
            early.is_interrupted()
        ],
        [false, false, true, false]
    );
    stop.raise();
    assert!(late.is_raised());
}
