//! Outside programs as oracles: mocks, and the real GNU Go, which `GNUGO` names.

use std::time::{Duration, Instant};

use go_board::{Color, Game, Size};
use go_engine::{Clock, Decision, Engine, EngineError, Request, Seed, Stop, TimeControl};

use crate::mock;
use crate::oracles::{KO, build, decide, game};

fn over_mock(options: &str, arguments: &str) -> go_meta::Meta {
    build(&format!(
        "{options}oracle=gtp:{}",
        mock::command_line(arguments)
    ))
    .unwrap()
}

/// The candidates, in the alphabet's order.
fn candidates(decision: Result<Decision, EngineError>) -> String {
    let mut moves: Vec<_> = decision
        .unwrap()
        .candidates()
        .iter()
        .map(|candidate| candidate.mv.to_string())
        .collect();
    moves.sort();
    moves.join(" ")
}

#[test]
fn ko_captures_in_top_moves_are_dropped() {
    let lists = "top_moves_black= 'top_moves_white=B3 20.0 C3 9.0 E5 5.0 T19 4.0 E4 3.0 E3 2.0|'";
    assert_eq!(
        candidates(decide(&mut over_mock("", lists), &game(KO))),
        "E4 E5"
    );
    let only_ko = "top_moves_black= 'top_moves_white=B3 20.0|' genmove=A5";
    assert_eq!(
        candidates(decide(&mut over_mock("", only_ko), &game(KO))),
        "A5"
    );
}

#[test]
fn lz_analyze_adds_rivals_to_genmove() {
    let analysis = "'lz-analyze=!stream info move E5 visits 500 pv E5 info move E4 visits 9 pv E4'";
    let mut meta = over_mock("top=3,", &format!("{analysis} genmove=A5|pass"));
    assert_eq!(candidates(decide(&mut meta, &game(KO))), "A5 E4 E5");
}

#[test]
fn genmove_alone_gives_one_candidate() {
    assert_eq!(
        candidates(decide(&mut over_mock("", "genmove=A5|pass"), &game(KO))),
        "A5"
    );
    assert_eq!(
        candidates(decide(&mut over_mock("", "genmove=B3"), &game(KO))),
        "pass"
    );
}

#[test]
fn a_program_that_crashes_or_hangs_is_restarted() {
    for fault in ["!crash", "!hang"] {
        let folder = tempfile::tempdir().unwrap();
        let flag = folder.path().join("flag");
        let mut meta = over_mock(
            "timeout=2,",
            &format!("'genmove=!once {fault} {} pass'", flag.display()),
        );
        assert_eq!(candidates(decide(&mut meta, &game(KO))), "pass");
        assert!(flag.exists());
    }
}

#[test]
fn a_program_that_keeps_failing_is_reported() {
    for (options, fault, cause) in [
        ("", "!crash", "out of cheese"),
        ("timeout=1,", "!hang", "gave no answer within 1.0s"),
    ] {
        let error = decide(
            &mut over_mock(options, &format!("genmove={fault}")),
            &game(KO),
        )
        .unwrap_err();
        assert!(
            error.to_string().contains("after a restart") && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn on_a_clock_a_hung_play_out_leaves_the_oracles_move() {
    let (mut meta, game, seed) = (
        over_mock("", "genmove=A5|!hang"),
        game(KO),
        Seed::new("test"),
    );
    let request = Request::new(&game, Color::White, &seed)
        .with_clock(Clock::new(TimeControl::Absolute {
            main: Duration::from_secs(600),
        }))
        .with_stop(Stop::new().at(Instant::now() + Duration::from_millis(300)));
    let decision = meta.decide(&request).unwrap();
    assert_eq!(
        (decision.choice().to_string(), decision.work()),
        ("A5".to_owned(), 0)
    );
}

#[test]
fn a_missing_program_is_reported_at_the_start() {
    let error = build("oracle=gtp:no-such-program-anywhere").err().unwrap();
    assert!(error.to_string().contains("cannot be started"));
}

#[test]
#[ignore = "needs GNU Go"]
fn gnugo_gives_the_same_values_with_any_jobs_and_from_a_saved_tree() {
    let program = std::env::var("GNUGO").unwrap_or("gnugo".to_owned());
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(Size::NINE);
    for mv in "E5 C3 E3 G3 G5 E2 F2 F3 D2 C5 H4 G7 E7 C7 F8 C2 D8 C8 E4 D9".split(' ') {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    let search = |options: &str| {
        let mut meta = build(&format!(
            "top=3,depth=2,{options},oracle=gtp:'{program}' --mode gtp --level 1"
        ))
        .unwrap();
        decide(&mut meta, &game).unwrap()
    };
    let tree = format!("tree={}", folder.path().join("tree.sgf").display());
    let (first, parallel, saved) = (search(&tree), search("jobs=3"), search(&tree));
    assert!(
        first.work() > 3
            && first
                .candidates()
                .iter()
                .all(|candidate| candidate.lead.is_some())
    );
    assert_eq!(parallel, first);
    assert_eq!((saved.candidates(), saved.work()), (first.candidates(), 0));
}
