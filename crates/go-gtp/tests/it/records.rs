//! `loadsgf` and `printsgf`.

use std::fs;

use go_board::Rules;
use go_gtp::Failure;

use crate::engines::{random_server, run};

/// Runs a test with the path of a file that holds this text.
fn with_record(text: &str, test: impl FnOnce(&str)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game 1.sgf");
    fs::write(&path, text).unwrap();
    test(path.to_str().unwrap());
}

#[test]
fn loading_stops_before_the_move_number_and_keeps_the_history() {
    with_record("(;SZ[9]HA[2]AB[cg][gc];W[ee];B[aa];B[ii])", |path| {
        let mut server = random_server();
        assert_eq!(run(&mut server, &format!("loadsgf {path}")), "white");
        assert_eq!(run(&mut server, &format!("loadsgf {path} 3")), "black");
        run(&mut server, "play w J1; undo; undo; undo; play b E5; undo");
        assert!(server.execute("undo").is_err() && server.execute("play w C3").is_err());
    });
}

#[test]
fn a_records_rules_last_for_its_game_and_yield_to_named_ones() {
    with_record("(;SZ[9]RU[Japanese])", |path| {
        let load = format!("komi 3; loadsgf {path}; showboard");
        let mut server = random_server();
        assert!(run(&mut server, &load).ends_with("Komi 3, japanese rules"));
        assert!(run(&mut server, "clear_board; showboard").ends_with("chinese rules"));
        assert!(run(&mut random_server().with_rules(Rules::AGA), &load).ends_with("aga rules"));
    });
}

#[test]
fn a_record_that_breaks_off_changes_nothing() {
    with_record("(;SZ[9]KM[1];B[aa];W[aa])", |path| {
        let mut server = random_server();
        let before = run(&mut server, "play b K10; showboard");
        assert_eq!(
            server.execute(&format!("loadsgf {path}")),
            Err(Failure::new("cannot load file"))
        );
        assert_eq!(run(&mut server, "showboard"), before);
    });
}

#[test]
fn a_printed_game_loads_as_it_was() {
    with_record("", |path| {
        let (mut first, mut second) = (random_server(), random_server());
        run(&mut first, "boardsize 7; komi 2.5; fixed_handicap 3");
        run(
            &mut first,
            &format!("{} printsgf {path}", "genmove w; genmove b;".repeat(30)),
        );
        let mut stored = go_sgf::Tree::read(path).unwrap();
        stored.root_mut().remove("XO");
        assert_eq!(run(&mut first, "printsgf"), stored.to_string());
        assert_eq!(
            run(&mut second, &format!("loadsgf {path}; showboard")),
            run(&mut first, "showboard")
        );
        assert!(
            first
                .execute(&format!("printsgf {path}/under-a-file"))
                .is_err()
        );
    });
}
