//! The search alone: with evaluators that know nothing, or that mislead it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use go_board::{Game, KoRule, Komi, Move, Point, Rules, Size};
use go_engine::{Decision, Engine, Request, Seed};
use go_eval::{Cache, Evaluation, Evaluator, Forecast, ModelId, Position};
use go_mcts::TreeSearch;

use crate::{decide, engine, game};

/// Calls every game even, likes a few moves, and notes what it is asked.
#[derive(Default)]
struct Ignorant {
    liked: Vec<Point>,
    asked: Mutex<Vec<Position>>,
}

impl Evaluator for Ignorant {
    fn id(&self) -> ModelId {
        ModelId::of(b"ignorant")
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        self.asked.lock().unwrap().push(position.clone());
        let odds = |mv: Move| match mv.point() {
            Some(point) if self.liked.contains(&point) => 1000.0,
            _ => 1.0,
        };
        Evaluation::new(position, Forecast::new(position, 0.5, 0.0), odds)
    }
}

fn liking(points: &[&str]) -> Arc<Ignorant> {
    Arc::new(Ignorant {
        liked: points.iter().map(|it| it.parse().unwrap()).collect(),
        ..Ignorant::default()
    })
}

fn searcher(evaluator: &Arc<Ignorant>, playouts: u64) -> TreeSearch {
    (engine(playouts).with_evaluator(Arc::clone(evaluator) as _))
        .with_cache(Arc::new(Cache::new(0)))
}

fn analyse(evaluator: &Arc<Ignorant>, game: &Game, playouts: u64) -> Decision {
    let seed = Seed::new("graph");
    let request = Request::new(game, game.to_move(), &seed).with_analysis();
    (searcher(evaluator, 1).decide(&request.with_budget(playouts))).unwrap()
}

#[test]
fn a_position_is_evaluated_once_whatever_the_order_of_its_moves() {
    let evaluator = liking(&["C3", "C7", "G3", "G7"]);
    analyse(&evaluator, &Game::new(Size::NINE), 100);
    let asked = evaluator.asked.lock().unwrap();
    let is_full = |it: &&Position| {
        it.recent().len() == 4 && (evaluator.liked.iter()).all(|&at| it.board().stone(at).is_some())
    };
    // There are 24 orders of the four moves, and six ways of sharing them.
    let full: Vec<_> = (asked.iter().filter(is_full))
        .map(|it| it.board().situation_hash(it.to_move()))
        .collect();
    assert_eq!((full.len(), HashSet::<_>::from_iter(&full).len()), (6, 6));
}

#[test]
fn counted_endings_alone_decide_a_small_fight() {
    let fight = game(
        ". X O
         X X .
         . X X",
    );
    // Only the whole board beats this komi, so the stone must be taken before a pass.
    let fight = (fight.with_rules(Rules::TROMP_TAYLOR)).with_komi(Komi::from_halves(17));
    let decision = analyse(&liking(&[]), &fight, 300);
    assert_eq!(decision.choice().to_string(), "C2");
    assert!(
        decision.candidates()[0].win_permille > Some(900),
        "{decision:?}"
    );
}

#[test]
fn under_superko_no_line_repeats_a_position() {
    let repeats = |ko| {
        let mut rules = Rules::TROMP_TAYLOR;
        rules.ko = ko;
        let start = Game::new(Size::new(2).unwrap()).with_rules(rules);
        let evaluator = liking(&["A1", "A2", "B1", "B2"]);
        let decision = analyse(&evaluator, &start, 500);
        for candidate in decision.candidates() {
            let mut game = start.clone();
            // Past the first capture, a line may have been reached in another order.
            for &mv in candidate.variation.iter().take(5) {
                game.play(game.to_move(), mv).unwrap();
            }
        }
        let asked = evaluator.asked.lock().unwrap();
        asked.iter().any(|it| !it.banned().is_empty())
    };
    assert!(repeats(KoRule::Positional));
    assert!(!repeats(KoRule::Simple));
}

#[test]
fn a_lost_ladder_is_not_run_however_good_it_looks() {
    let chase = |breaker| {
        game(&format!(
            ". . . . . . . . .
             . . . . . . . . .
             . . . . . . {breaker} . .
             . . . . . . . . .
             . . . . . . . . .
             . O . . . . . . .
             . O X O . . . . .
             . . O . . . . . .
             . . . . . . . . ."
        ))
    };
    for playouts in [1, 5, 50] {
        let runs = |breaker| {
            let decision = decide(searcher(&liking(&["C4"]), playouts), &chase(breaker));
            decision.choice().to_string() == "C4"
        };
        assert_eq!((runs('.'), runs('X')), (false, true), "{playouts}");
    }
}
