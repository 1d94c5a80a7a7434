//! The client against programs that behave, and programs that do not.

use std::time::{Duration, Instant};

use go_board::{Board, Color, Game, Move, Rules, Size};
use go_engine::{Choice, Clock, Engine, Registry, Request, Seed, Stop, TimeControl};
use go_gtp::{Client, ClientError, Fault, Ranking};

use crate::mock;

fn client(arguments: &str) -> Client {
    Client::spawn(&mock::command_line(arguments)).unwrap()
}

/// Black and White play these in turn on 9x9.
fn game(moves: &str) -> Game {
    let mut game = Game::new(Size::NINE);
    for mv in moves.split_whitespace() {
        game.play(game.to_move(), mv.parse().unwrap()).unwrap();
    }
    game
}

fn genmove(client: &mut Client, game: &Game) -> Result<Choice, ClientError> {
    client.genmove(&Request::new(game, game.to_move(), &Seed::new("test")))
}

/// What a program is told for a move in each of these games.
fn transcript(arguments: &str, games: &[Game]) -> String {
    let mut client = client(&format!("genmove=pass {arguments}"));
    for game in games {
        genmove(&mut client, game).unwrap();
    }
    client.send("transcript").unwrap()
}

const NEW_GAME: &str = "boardsize 9; clear_board; komi 7.5";

#[test]
fn only_new_moves_are_sent() {
    assert_eq!(
        transcript("", &[game("E5"), game("E5 pass C3")]),
        format!("{NEW_GAME}; play b E5; genmove w; play b C3; genmove w")
    );
}

#[test]
fn another_line_is_reached_by_undo_or_else_by_replay() {
    let games = [game("E5 C3 G7"), game("E5 C3 G6")];
    let replay = format!("{NEW_GAME}; play b E5; play w C3; play b G6; genmove w");
    assert!(transcript("undo=", &games).ends_with("genmove w; undo; undo; play b G6; genmove w"));
    assert!(transcript("", &games).ends_with(&format!("genmove w; {replay}")));
    assert!(transcript("undo=?no", &games).ends_with(&format!("genmove w; undo; {replay}")));
}

#[test]
fn handicap_and_set_up_stones_go_by_the_best_command() {
    let mut handicap = game("");
    handicap
        .place_handicap(&["C3", "G7"].map(|point| point.parse().unwrap()))
        .unwrap();
    let board: Board = "O O . \n . . . \n X X .".parse().unwrap();
    let (handicap, set_up) = ([handicap], [Game::from_position(&board, Color::Black)]);
    let all = "set_free_handicap= gogui-setup=";
    assert!(transcript(all, &handicap).ends_with("; set_free_handicap C3 G7; genmove w"));
    assert!(transcript("", &handicap).ends_with("; play b C3; play b G7; genmove w"));
    assert!(transcript(all, &set_up).ends_with("; gogui-setup b A1 w A3 b B1 w B3; genmove b"));
    assert!(
        transcript("", &set_up)
            .ends_with("; play b A1; play w A3; play b B1; play w B3; genmove b")
    );
}

#[test]
fn rules_and_cleanup_are_passed_on() {
    let games = [game("").with_rules(Rules::TROMP_TAYLOR)];
    assert_eq!(
        transcript("kgs-rules=?no| kgs-genmove_cleanup=pass", &games),
        "boardsize 9; clear_board; kgs-rules tromp-taylor; kgs-rules new_zealand; komi 7.5; kgs-genmove_cleanup b"
    );
}

#[test]
fn clocks_go_in_terms_that_the_program_knows() {
    let (main, period) = (Duration::from_secs(60), Duration::from_secs(10));
    let byo_yomi = TimeControl::ByoYomi {
        main: Duration::ZERO,
        period,
        periods: 3,
    };
    let fischer = TimeControl::Fischer {
        main,
        increment: period,
        cap: None,
    };
    for (control, extension, expected) in [
        (
            TimeControl::Absolute { main },
            "",
            "time_settings 60 0 0; time_left b 60 0",
        ),
        (byo_yomi, "", "time_settings 0 10 1; time_left b 10 1"),
        (
            byo_yomi,
            "kgs-time_settings=",
            "kgs-time_settings byoyomi 0 10 3; time_left b 10 3",
        ),
        (fischer, "", "time_settings 50 10 1; time_left b 50 0"),
        (
            fischer,
            "kata-time_settings=",
            "kata-time_settings fischer-capped 60 10 -1 -1; time_left b 60 0",
        ),
    ] {
        let mut client = client(&format!(
            "genmove=pass time_settings= time_left= {extension}"
        ));
        let (game, seed) = (game(""), Seed::new("test"));
        // On a clock, a deadline that has passed is no reason to stop waiting.
        let request =
            Request::new(&game, Color::Black, &seed).with_stop(Stop::new().at(Instant::now()));
        client
            .genmove(&request.with_clock(Clock::new(control)))
            .unwrap();
        assert_eq!(
            client.send("transcript").unwrap(),
            format!("{NEW_GAME}; {expected}; genmove b")
        );
    }
}

#[test]
fn sloppy_but_clear_answers_are_taken() {
    let mut client = client("'genmove=!raw ~=  c3 ~ ~~|RESIGN'");
    assert_eq!(genmove(&mut client, &game("")).unwrap().to_string(), "C3");
    assert_eq!(genmove(&mut client, &game("")).unwrap(), Choice::Resign);
}

#[test]
fn an_endless_line_of_analysis_is_garbage_and_no_hang() {
    let mut client = client("lz-analyze=!flood").with_timeout(Duration::from_secs(30));
    let (game, seed) = (game(""), Seed::new("test"));
    let request = Request::new(&game, Color::Black, &seed).with_analysis();
    let message = client.decide(&request).unwrap_err().to_string();
    assert!(
        message.contains("not a valid response on `lz-analyze"),
        "{message}"
    );
}

#[test]
fn each_fault_names_the_program_and_the_command() {
    for (arguments, expected) in [
        (
            "'start=!raw Welcome~'",
            r#"printed "Welcome", which is not a valid response on `list_commands`"#,
        ),
        (
            "genmove=tengen",
            r#"printed "tengen", which is not a valid response on `genmove w`"#,
        ),
        (
            "genmove=!flood",
            "which is not a valid response on `genmove w`",
        ),
        ("genmove=E5", "chose the illegal move E5 ("),
        ("genmove=T19", "chose the illegal move T19 ("),
        ("boardsize=?no", r#"refused with "no" on `boardsize 9`"#),
        (
            "play=!crash",
            "3) on `play b E5`; its stderr ended with: noise | noise | noise | noise | out of cheese",
        ),
    ] {
        let message = genmove(&mut client(arguments), &game("E5"))
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with(&format!("`{}` ", mock::command_line(arguments))),
            "{message}"
        );
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_silent_program_is_given_up_on() {
    let (game, seed, soon) = (game(""), Seed::new("test"), Duration::from_millis(100));
    let request = Request::new(&game, Color::Black, &seed);
    let raised = Stop::new();
    raised.raise();
    let faults = [
        client("start=!hang").with_timeout(soon).genmove(&request),
        client("'genmove=!raw = E5~'")
            .with_timeout(soon)
            .genmove(&request),
        client("genmove=!hang").genmove(
            &request
                .clone()
                .with_stop(Stop::new().at(Instant::now() + soon)),
        ),
        client("genmove=!hang").genmove(&request.with_stop(raised)),
    ]
    .map(Result::unwrap_err);
    let faults = faults.each_ref().map(ClientError::fault);
    assert!(
        matches!(
            faults,
            [
                Fault::Hang(_),
                Fault::Hang(_),
                Fault::Hang(_),
                Fault::Interrupted
            ]
        ),
        "{faults:?}"
    );
}

#[test]
fn a_crashed_program_is_restarted_and_told_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut client = client(&format!(
        "'genmove=!once !crash {} C3'",
        folder.path().join("flag").display()
    ));
    assert!(matches!(
        genmove(&mut client, &game("E5")).unwrap_err().fault(),
        Fault::Crash(_)
    ));
    assert_eq!(genmove(&mut client, &game("E5")).unwrap().to_string(), "C3");
    assert_eq!(
        client.send("transcript").unwrap(),
        format!("{NEW_GAME}; play b E5; genmove w")
    );
}

#[test]
fn a_program_that_cannot_start_fails_to_build() {
    for spec in ["gtp:no-such-program-anywhere --gtp", "gtp:'unclosed", "gtp"] {
        let recipe = Registry::new(&[go_gtp::KIND])
            .resolve(&spec.parse().unwrap())
            .unwrap();
        assert!(
            recipe
                .build()
                .err()
                .unwrap()
                .to_string()
                .contains("cannot be started")
        );
    }
}

#[test]
fn dead_stones_come_from_final_status_list() {
    let (game, seed) = (game("E5 A1 C3 B1"), Seed::new("test"));
    let assess = |arguments| client(arguments).assess(&Request::new(&game, Color::Black, &seed));
    assert_eq!(
        assess("final_status_list=a1")
            .unwrap()
            .unwrap()
            .dead()
            .to_string(),
        "A1 B1"
    );
    assert_eq!(assess("final_status_list=?no").unwrap(), None);
    assert_eq!(assess("").unwrap(), None);
    assert!(assess("final_status_list=T19").is_err());
}

#[test]
fn moves_are_ranked_by_top_moves_or_else_lz_analyze() {
    let lz = "'lz-analyze=!stream info move D4 visits 90 order 1 pv D4 info move C3 visits 300 order 0 pv C3 D4'";
    let top = format!("{lz} top_moves_white= 'top_moves_black=E5 9.5 F6 3.0'");
    let (game, seed) = (game(""), Seed::new("test"));
    let request = Request::new(&game, Color::Black, &seed);
    for (arguments, ranking, moves) in [
        (top.as_str(), Ranking::TopMoves, "E5 F6"),
        (lz, Ranking::LzAnalyze, "C3 D4"),
        ("", Ranking::Genmove, ""),
    ] {
        let mut client = client(&format!("{arguments} name=mock"));
        let moves: Vec<Move> = moves
            .split_whitespace()
            .map(|mv| mv.parse().unwrap())
            .collect();
        assert_eq!(client.ranking(&request).unwrap(), ranking);
        assert_eq!(client.ranked_moves(&request).unwrap(), moves);
        assert_eq!(client.send("name").unwrap(), "mock");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::{env, fs, thread};

    use super::*;

    fn assert_ends(pid: &str) {
        let is_gone = || {
            fs::read_to_string(format!("/proc/{pid}/stat"))
                .map_or(true, |stat| stat.contains(") Z"))
        };
        let ends = (0..1000).any(|_| {
            is_gone() || {
                thread::sleep(Duration::from_millis(10));
                false
            }
        });
        assert!(ends, "process {pid} is still there");
    }

    #[test]
    fn cpu_time_needs_no_command_and_survives_wrappers_and_crashes() {
        let mock = mock::command_line("genmove=!burn\\|!crash");
        for command_line in [mock.clone(), format!("sh -c \"{mock}; exit\"")] {
            let mut client = Client::spawn(&command_line).unwrap();
            genmove(&mut client, &game("")).unwrap();
            let used = client.outside_cpu_time();
            assert!(!used.is_zero(), "{command_line}");
            genmove(&mut client, &game("")).unwrap_err();
            assert!(client.outside_cpu_time() >= used);
        }
    }

    #[test]
    fn dropping_a_client_ends_the_program_and_its_children() {
        let mut client = client("pid=!pid fork=!fork");
        let pids = ["pid", "fork"].map(|command| client.send(command).unwrap());
        drop(client);
        pids.iter().for_each(|pid| assert_ends(pid));
    }

    #[test]
    fn a_hung_program_ends_when_its_controller_is_killed() {
        const CONTROLLER: &str = "GO_GTP_TEST_CONTROLLER";
        if env::var_os(CONTROLLER).is_some() {
            let mut client = client("pid=!pid hang=!hang");
            eprintln!("{}", client.send("pid").unwrap());
            client.send("hang").unwrap();
        }
        let mut controller = Command::new(env::current_exe().unwrap())
            .args(["when_its_controller_is_killed", "--nocapture"])
            .env(CONTROLLER, "1")
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let pid = BufReader::new(controller.stderr.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        assert!(fs::exists(format!("/proc/{pid}")).unwrap());
        thread::sleep(Duration::from_millis(100));
        controller.kill().unwrap();
        controller.wait().unwrap();
        assert_ends(&pid);
    }
}

fn analysis(arguments: &str, game: &Game) -> go_engine::Decision {
    let seed = Seed::new("test");
    let request = Request::new(game, game.to_move(), &seed).with_analysis();
    client(arguments).decide(&request.with_budget(10)).unwrap()
}

#[test]
fn katago_s_analysis_gives_candidates_and_black_s_ownership() {
    let mut game = Game::new(Size::new(2).unwrap());
    game.play(Color::Black, "A1".parse().unwrap()).unwrap();
    let report = "info move B1 visits 3 winrate 0.25 scoreLead -1 order 1 pv B1 \
        info move A1 visits 1 winrate 0.1 order 2 pv A1 \
        info move B2 visits 9 winrate 0.75 scoreLead 2.5 prior 0.5 order 0 pv B2 pass pvVisits 9 2 \
        ownership 0.1 0.9 -0.5 0";
    let decision = analysis(&format!("'kata-analyze=!stream {report}'"), &game);
    let [best, second] = decision.candidates() else {
        panic!("the illegal move is left out: {decision:?}");
    };
    assert_eq!(best.variation, ["B2".parse().unwrap(), Move::Pass]);
    assert_eq!((best.win_permille, best.lead), (Some(750), Some(2.5)));
    assert_eq!(second.mv.to_string(), "B1");
    let owner = |point: &str| decision.ownership(point.parse().unwrap());
    assert_eq!((owner("B2"), owner("A1")), (Some(-900), Some(500)));
}

#[test]
fn other_programs_give_a_win_rate_or_only_a_move() {
    let numbers = |arguments| {
        let decision = analysis(arguments, &game("E5"));
        assert_eq!(decision.choice().to_string(), "C3");
        let best = decision.candidates().first();
        best.map(|best| (best.win_permille, best.lead))
    };
    assert_eq!(
        numbers("'lz-analyze=!stream info move C3 visits 20 winrate 4802 order 0 pv C3'"),
        Some((Some(480), None))
    );
    assert_eq!(
        numbers("genmove=C3 reg_genmove=C3 estimate_score=B+3.5"),
        None
    );
    assert_eq!(numbers("genmove=C3"), None);
}
