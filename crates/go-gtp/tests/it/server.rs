//! What commands do to the game.

use go_board::{Move, Rules, Size};
use go_engine::{Decision, Engine, EngineError, Request, Seed, Stream};
use go_gtp::{Command, Failure, Server};

use crate::engines::{Scripted, random_server, run};

/// White's next stone at B1 would bring back the position before White's C1.
const SENDING_TWO: &str = "boardsize 5; gogui-setup w A2 b B2 b C2 w B1 b D1; play w C1; play b A1";

fn transcript(mut server: Server, commands: &str) -> String {
    let exchange = |command: &str| match server.execute(command) {
        Ok(text) => format!("{command}\n= {text}\n").replace(" \n", "\n"),
        Err(failure) => format!("{command}\n? {failure}\n"),
    };
    commands.split(';').map(str::trim).map(exchange).collect()
}

#[test]
fn a_short_game() {
    insta::assert_snapshot!(transcript(
        random_server().with_seed(Seed::new("test")),
        "komi 2.5; boardsize 5; clear_board; set_free_handicap C2 C4; undo; play w C2; play w A1;
         play b C1; play b C3; play b C5; play b A2; genmove w; undo; play w pass; showboard;
         final_status_list dead; final_status_list alive; final_status_list seki; final_score;
         komi 30; deiri-score; deiri-ownership; gogui-analyze_commands; list_commands"
    ));
}

#[test]
fn refusals_name_their_cause() {
    insta::assert_snapshot!(transcript(
        random_server(),
        "boardsize 25; boardsize 99999999999999999999999; boardsize 9 13; boardsize -9; boardsize 9 9;
         komi nan; play; play red A1; play b I5; play b K1; genmove; fixed_handicap 10;
         place_free_handicap 81; set_free_handicap C3 C3; set_free_handicap C3 pass; kgs-rules ing;
         final_status_list asleep; time_settings -1 0 0; time_left b 5; kgs-time_settings hourglass;
         gogui-setup b A1 w A2 w B1; play b A1; fixed_handicap 2"
    ));
}

#[test]
fn superko_binds_play_only_when_rules_were_named() {
    let illegal = Err(Failure::new("illegal move"));
    for (mut server, first, refused) in [
        (random_server(), "name", false),
        (random_server(), "kgs-rules japanese", false),
        (random_server(), "kgs-rules chinese", true),
        (random_server().with_rules(Rules::CHINESE), "name", true),
    ] {
        run(&mut server, &format!("{first}; {SENDING_TWO}"));
        assert_eq!(server.execute("play w B1") == illegal, refused, "{first}");
    }
}

#[test]
fn an_engines_illegal_move_is_a_failure() {
    let mut server = Server::new(Scripted(|_: &Request| "A1".parse().unwrap()));
    assert_eq!(run(&mut server, "reg_genmove b; genmove b"), "A1");
    let failure = server.execute("genmove w").unwrap_err();
    assert!(
        failure
            .message()
            .starts_with("the engine chose A1, which is illegal")
    );
}

#[test]
fn cleanup_reaches_the_engine() {
    let engine = Scripted(|request: &Request| {
        if request.cleanup() { "A1" } else { "pass" }
            .parse()
            .unwrap()
    });
    let mut server = Server::new(engine);
    assert_eq!(run(&mut server, "genmove b"), "pass");
    assert_eq!(run(&mut server, "kgs-genmove_cleanup b"), "A1");
}

#[test]
fn an_engine_that_cannot_assess_cannot_score() {
    struct Passer;
    impl Engine for Passer {
        fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
            Ok(Decision::play(Move::Pass))
        }
    }
    assert_eq!(
        Server::new(Passer).execute("final_score"),
        Err(Failure::new("cannot score"))
    );
}

#[test]
fn every_stone_lives_once_a_tromp_taylor_game_is_over() {
    let mut server = random_server().with_rules(Rules::TROMP_TAYLOR);
    assert_eq!(
        run(&mut server, "play w A1; play b A2; final_status_list dead"),
        "A1"
    );
    assert_eq!(
        run(
            &mut server,
            "play w pass; play b pass; final_status_list dead"
        ),
        ""
    );
}

#[test]
fn games_repeat_only_with_a_seed() {
    let opening = |server: &mut Server| {
        run(
            server,
            &format!("clear_board; {} showboard", "genmove b;".repeat(12)),
        )
    };
    let (mut seeded, mut unseeded) = (random_server().with_seed(Seed::new("1")), random_server());
    assert_eq!(opening(&mut seeded), opening(&mut seeded));
    assert_ne!(opening(&mut unseeded), opening(&mut unseeded));
    assert_eq!(
        run(&mut random_server(), "reg_genmove b"),
        run(&mut random_server(), "reg_genmove b")
    );
}

#[test]
fn an_extra_command_is_listed_and_keeps_state() {
    let mut calls = 0;
    let count = Command::new("count", move |call| {
        let point = call.stone()?;
        calls += 1;
        Ok(format!("{point} {calls}"))
    });
    let mut server = random_server().with_command(count.in_gogui("string", "Count", "%p"));
    assert_eq!(run(&mut server, "known_command count"), "true");
    assert!(run(&mut server, "gogui-analyze_commands").ends_with("\nstring/Count/count %p"));
    assert_eq!(
        server.execute("count A1"),
        Err(Failure::new("there is no stone on A1"))
    );
    assert_eq!(run(&mut server, "play b A1; count a1; count A1"), "A1 2");
}

#[test]
fn no_command_panics_and_a_failed_one_changes_nothing() {
    const WORDS: &str = "b w b w b w A1 B1 A2 B2 C3 E5 T19 Z25 pass 0 1 2 3 5 5 -1 0.5 1e308 4294967295 \
        inf é dead alive none absolute byoyomi canadian fischer fischer-capped japanese new_zealand";
    let words: Vec<_> = WORDS.split_whitespace().collect();
    let dump = Command::new("dump", |call| {
        let game = call.game();
        Ok(format!(
            "{:?}",
            (
                game.board(),
                game.turns(),
                game.komi(),
                game.rules(),
                game.handicap()
            )
        ))
    });
    let mut server = random_server()
        .with_size(Size::new(5).unwrap())
        .with_command(dump);
    let listed = run(&mut server, "list_commands");
    // Left out because it would write files.
    let names: Vec<_> = listed.lines().filter(|&name| name != "printsgf").collect();
    let mut stream: Stream = Seed::new("commands").stream("test", go_board::Color::Black, 0);
    for _ in 0..30_000 {
        let mut line = stream.pick(&names).unwrap().to_string();
        for _ in 0..stream.below(6) {
            line = line + " " + stream.pick(&words).unwrap();
        }
        let before = run(&mut server, "dump");
        if let Err(failure) = server.execute(&line) {
            assert_ne!(failure.message(), "internal error", "{line}");
            assert_eq!(run(&mut server, "dump"), before, "{line}");
        }
    }
}
