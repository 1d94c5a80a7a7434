//! What time commands tell the engine.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use go_board::Move;
use go_engine::{Clock, Request, TimeControl};
use go_gtp::Server;

use crate::engines::{Scripted, run};

const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// The clock and the time to think that Black's next move gets after these commands.
fn next_move(commands: &str) -> Option<(Clock, Duration)> {
    let (sender, seen) = mpsc::channel();
    let engine = Scripted(move |request: &Request| {
        let deadline = request.stop().and_then(|stop| stop.deadline());
        let allowance = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        sender.send(request.clock().zip(allowance)).unwrap();
        Move::Pass
    });
    run(
        &mut Server::new(engine).with_lag(secs(100)),
        &format!("{commands}; genmove b"),
    );
    seen.try_iter().last().unwrap()
}

#[test]
fn some_settings_mean_no_limit() {
    for commands in [
        "name",
        "time_settings 0 1 0; time_left b 0 0",
        "time_settings 0 0 0",
        "kgs-time_settings none",
    ] {
        assert_eq!(next_move(commands), None, "{commands}");
    }
}

#[test]
fn each_system_sets_its_control_and_outlives_a_new_board() {
    let (main, period) = (secs(600), secs(30));
    for (command, control) in [
        ("time_settings 600 0 0", TimeControl::Absolute { main }),
        (
            "kgs-time_settings absolute 600",
            TimeControl::Absolute { main },
        ),
        (
            "time_settings 600 30 5",
            TimeControl::Canadian {
                main,
                period,
                stones: 5,
            },
        ),
        (
            "kgs-time_settings byoyomi 600 30 5",
            TimeControl::ByoYomi {
                main,
                period,
                periods: 5,
            },
        ),
        (
            "kata-time_settings fischer 600.0 30",
            TimeControl::Fischer {
                main,
                increment: period,
                cap: None,
            },
        ),
        (
            "kata-time_settings fischer-capped 600 30 900 -1",
            TimeControl::Fischer {
                main,
                increment: period,
                cap: Some(secs(900)),
            },
        ),
    ] {
        let (clock, _) =
            next_move(&format!("{command}; genmove b; boardsize 9; clear_board")).unwrap();
        assert_eq!(clock, Clock::new(control), "{command}");
    }
}

#[test]
fn the_lag_comes_off_the_allowance_and_the_servers_own_clock() {
    let (_, allowance) = next_move("time_settings 0 1000 1").unwrap();
    assert!((secs(700)..=secs(800)).contains(&allowance));
    let (clock, _) = next_move("time_settings 1000 0 0; genmove b; genmove w").unwrap();
    assert!((secs(801)..=secs(900)).contains(&clock.left().0));
}

#[test]
fn time_left_overrides_the_clock_even_without_settings() {
    for settings in ["name", "time_settings 3600 60 10"] {
        let (clock, _) =
            next_move(&format!("{settings}; time_left b 7 2; time_left w 9 0")).unwrap();
        assert_eq!(clock.left(), (secs(7), 2));
    }
}

#[test]
fn a_cap_on_each_move_lowers_the_allowance() {
    let (_, allowance) = next_move("kata-time_settings fischer-capped 1000000 0 -1 200").unwrap();
    assert!(allowance <= secs(80));
}

#[test]
fn an_engine_that_overruns_is_stopped_sooner() {
    let (sender, seen) = mpsc::channel();
    let engine = Scripted(move |request: &Request| {
        sender
            .send(request.stop().unwrap().deadline().unwrap())
            .unwrap();
        Move::Pass
    });
    let mut server = Server::new(engine).with_overrun(|size| secs(100 * size.lines() as u64));
    run(
        &mut server,
        "boardsize 5; time_settings 0 1000 1; genmove b",
    );
    let allowance = seen.recv().unwrap() - Instant::now();
    assert!((secs(350)..secs(400)).contains(&allowance), "{allowance:?}");
}
