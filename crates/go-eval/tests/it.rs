//! Positions, evaluations and the cache.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use go_board::{Board, Color, Game, Komi, Move, Point, PointSet, Rules, Size};
use go_eval::{Cache, Evaluation, Evaluator, Forecast, ModelId, Position};

fn played(mut game: Game, moves: &str) -> Game {
    for mv in moves.split_whitespace() {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game
}

fn after(moves: &str) -> Game {
    played(Game::new(Size::NINE), moves)
}

fn position(game: &Game) -> Position {
    Position::new(game, game.to_move())
}

#[derive(Default)]
struct Counted(&'static str, AtomicUsize);

impl Evaluator for Counted {
    fn id(&self) -> ModelId {
        ModelId::of(self.0.as_bytes())
    }

    fn evaluate(&self, position: &Position) -> Evaluation {
        self.1.fetch_add(1, Relaxed);
        Evaluation::new(position, Forecast::new(position, 0.5, 0.0), |_| 1.0)
    }
}

#[test]
fn whatever_an_evaluator_sees_changes_the_key() {
    let mut handicap = after("C3 G7 G3");
    handicap.set_handicap(2);
    let games = [
        after("C3 G7 G3"),
        after("G3 G7 C3"),
        after("C3 G7 G3 pass"),
        after("C3 G7 G3 pass pass"),
        after("C3 G7 G3").with_komi(Komi::ZERO),
        after("C3 G7 G3").with_rules(Rules::JAPANESE),
        after("C3 G7 G3").with_rules(Rules::AGA),
        after("C3 G7 G3").with_rules(Rules::NEW_ZEALAND),
        after("C3 G7 G3").with_rules(Rules::TROMP_TAYLOR),
        played(Game::new(Size::THIRTEEN), "C3 G7 G3"),
        handicap,
    ];
    let keys: HashSet<u64> = games.iter().map(|game| position(game).key()).collect();
    assert_eq!(keys.len(), games.len());
    let [one, other] = ["A1 A9 B1 B9", "B1 B9 A1 A9"].map(|it| played(after(it), "C3 D3 E3 F3 G3"));
    assert_eq!(position(&one).key(), position(&other).key());
}

#[test]
fn a_ko_is_banned_and_the_past_is_kept() {
    let board: Board = ". X O .
                        X O . O
                        . X O .
                        . . . ."
        .parse()
        .unwrap();
    let game = played(Game::from_position(&board, Color::Black), "C3");
    let seen = position(&game);
    let ko: Point = "B3".parse().unwrap();
    assert_eq!(seen.banned(), PointSet::from(ko));
    assert!(!seen.legal().contains(ko));
    assert_eq!(seen.earlier(), [&board, &board]);
    assert_eq!(seen.prisoners(Color::Black), 0);
    let japanese = position(&game.clone().with_rules(Rules::JAPANESE));
    assert_eq!(japanese.prisoners(Color::Black), 1);
    assert_eq!(Position::new(&game, Color::Black).recent(), []);
}

#[test]
fn faulty_numbers_become_harmless() {
    let seen = position(&after(""));
    let forecast = Forecast::new(&seen, f32::NAN, f32::INFINITY);
    let odds = |mv: Move| mv.point().map_or(f32::INFINITY, |_| f32::NAN);
    let view = Evaluation::new(&seen, forecast, odds).with_ownership(&seen, |_| -7.0);
    assert_eq!((view.pass(), forecast.win(Color::White)), (1.0, 0.5));
    assert!(forecast.lead(Color::Black).is_finite());
    assert_eq!(view.ownership("E5".parse().unwrap()), -1.0);
}

#[test]
fn less_komi_helps_black() {
    let forecast = Forecast::new(&position(&after("E5")), 0.75, 2.0);
    assert!((forecast.black_wins(7.5) - 0.25).abs() < 1e-6);
    assert!(forecast.black_wins(0.5) > 0.5);
}

#[test]
fn the_cache_keeps_what_is_used_and_tells_evaluators_apart() {
    let (cache, one, other) = (
        Cache::new(20_000),
        Counted::default(),
        Counted("b", 0.into()),
    );
    let [busy, idle] = ["", "pass"].map(|moves| position(&after(moves)));
    cache.evaluate(&one, &idle);
    for point in Size::NINE.points() {
        cache.evaluate(&one, &busy);
        cache.evaluate(&other, &position(&after(&point.to_string())));
    }
    assert_eq!(one.1.load(Relaxed), 2);
    cache.evaluate(&one, &idle);
    cache.evaluate(&other, &busy);
    assert_eq!((one.1.load(Relaxed), other.1.load(Relaxed)), (3, 82));
}
