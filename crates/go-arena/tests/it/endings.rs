//! Faults, disputes and limits.

use std::fs;
use std::time::Duration;

use go_arena::{FaultKind, Match, Openings, Report, Settings, parse_time_control};
use go_board::{Rules, Size};
use go_engine::{Decision, Engine, EngineError, Kind, Registry, Request};

use crate::{arena, run, settings};

fn check_forfeits(settings: &Settings, kind: FaultKind, message: &str) {
    let report = run(arena(settings));
    assert_eq!(
        (report.engines[0].results.losses, report.engines[0].faults),
        (2, 2)
    );
    assert_eq!((report.engines[1].faults, report.endings.fault), (0, 2));
    for fault in &report.faults {
        assert_eq!((fault.engine, fault.kind), (0, kind));
        assert!(fault.message.contains(message), "{}", fault.message);
    }
}

#[test]
fn a_fault_loses_that_game_and_the_match_goes_on() {
    let against_random = |spec| settings(&[spec, "random"], 2);
    check_forfeits(
        &against_random("mock:habit=crash"),
        FaultKind::Failure,
        "of memory",
    );
    check_forfeits(
        &against_random("mock:habit=panic"),
        FaultKind::Failure,
        "lost my place",
    );
    check_forfeits(
        &against_random("mock:habit=cheat"),
        FaultKind::Illegal,
        "occupied",
    );

    let mut hanging = against_random("mock:habit=hang");
    hanging.timeout = Some(Duration::from_millis(20));
    check_forfeits(&hanging, FaultKind::Timeout, "no answer");
}

#[test]
fn a_slow_engine_loses_on_time() {
    let mut settings = settings(&["mock:habit=slow", "random"], 1);
    settings.time = parse_time_control("100ms").unwrap();
    let report = run(arena(&settings));
    assert_eq!(
        (report.faults[0].engine, report.faults[0].kind),
        (0, FaultKind::Time)
    );
}

#[test]
fn a_resignation_is_no_fault() {
    let report = run(arena(&settings(&["mock:habit=resign", "random"], 2)));
    assert_eq!((report.endings.resigned, report.engines[0].faults), (2, 0));
}

#[test]
fn an_engine_that_cannot_start_stops_the_match() {
    let error = arena(&settings(&["random", "mock:habit=absent"], 2)).run(|_| {});
    assert_eq!(
        error.unwrap_err().to_string(),
        "cannot start mock:habit=absent: no such program"
    );
}

#[test]
fn an_endless_game_is_counted_at_the_move_limit() {
    let mut settings = settings(&["random", "random"], 2);
    settings.max_moves = Some(10);
    let report = run(arena(&settings));
    assert_eq!(
        (report.endings.move_limit, report.engines[0].moves),
        (2, 10)
    );
}

/// Plays one game from this position, where White's stone on A3 is dead, and
/// returns the report and the result. Black has 21 points of area to White's
/// 28, or 14 of territory and a prisoner to White's 21.
///
/// ```text
/// . . X O . . .
/// . . X O . . .
/// . . X O . . .
/// . . X O . . .
/// O . X O . . .
/// . . X O . . .
/// . . X O . . .
/// ```
fn ending(black: &str, white: &str, rules: Rules, referee: Option<&str>) -> (Report, String) {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("ending.sgf");
    fs::write(&book, "(;SZ[7]AB[ca:cg]AW[da:dg][ae]PL[B])").unwrap();
    let spec = |habit| format!("mock:habit={habit}");
    let mut settings = settings(&[&spec(black), &spec(white)], 1);
    (settings.size, settings.rules) = (Size::new(7).unwrap(), rules);
    settings.komi = "0.5".parse().ok();
    settings.openings = Openings::read(&book, None).unwrap();
    settings.referee = referee.map(|habit| spec(habit).parse().unwrap());
    let report = run(arena(&settings).with_folder(folder.path()));
    let record = go_sgf::Tree::read(folder.path().join("sgf/000001.sgf")).unwrap();
    (report, record.root().text("RE").unwrap().into_owned())
}

#[test]
fn agreed_dead_stones_are_lifted() {
    let (report, result) = ending("honest", "honest", Rules::CHINESE, None);
    assert_eq!((report.endings.counted, result.as_str()), (1, "W+7.5"));
}

#[test]
fn a_lie_gains_nothing_when_the_dispute_is_played_out() {
    for (black, white) in [("honest", "liar"), ("liar", "honest"), ("liar", "liar")] {
        let (report, result) = ending(black, white, Rules::CHINESE, None);
        assert_eq!((report.endings.played_out, result.as_str()), (1, "W+7.5"));
    }
}

#[test]
fn capturing_disputed_stones_costs_no_territory() {
    let (_, agreed) = ending("honest", "honest", Rules::JAPANESE, None);
    let (report, disputed) = ending("honest", "liar", Rules::JAPANESE, None);
    assert_eq!((agreed.as_str(), disputed.as_str()), ("W+6.5", "W+6.5"));
    assert_eq!(report.endings.played_out, 1);
}

#[test]
fn a_referee_settles_a_dispute_at_once() {
    let (report, result) = ending("liar", "liar", Rules::CHINESE, Some("honest"));
    assert_eq!((report.endings.refereed, result.as_str()), (1, "W+7.5"));
    assert_eq!(report.engines[0].moves, 1);
}

#[test]
fn a_referee_with_no_opinion_is_reported_and_the_dispute_played_out() {
    let (report, result) = ending("honest", "liar", Rules::CHINESE, Some("silent"));
    assert_eq!((report.endings.played_out, report.referee_faults), (1, 1));
    assert_eq!(result, "W+7.5");
}

#[test]
fn an_engine_whose_work_comes_in_slow_units_is_stopped_in_time() {
    /// Once it is told to stop, it passes.
    struct Ponderous;

    impl Engine for Ponderous {
        fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
            assert!(request.is_spent(0), "it has no time for a unit of work");
            Ok(Decision::play(go_board::Move::Pass))
        }
    }

    const KINDS: &[Kind] = &[Kind::new("slow", "", |_| Ok(Box::new(Ponderous)))
        .with_cost(|_, _| Some(Duration::from_secs(60)))];
    let mut settings = settings(&["slow", "slow"], 1);
    settings.time = parse_time_control("0s+60sx1").unwrap();
    let report = run(Match::new(Registry::new(KINDS), settings).unwrap());
    assert_eq!((report.games, report.endings.fault), (1, 0), "{report}");
}
