//! `move`, `score` and `verify`, as a site and its players use them.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{Run, deiri};

const FINISHED: &str =
    "(;SZ[7]KM[0.5]RU[Japanese]RE[B+R]AB[ca:cg][ae][be][fb]AW[da:dg][ed:gd][ff][bc])";

fn run(folder: &Path, line: &str) -> Run {
    deiri(folder, &line.split(' ').collect::<Vec<_>>(), "")
}

fn json(folder: &Path, line: &str) -> Value {
    let run = run(folder, &format!("{line} --json"));
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{line}: {}", run.stderr))
}

fn folder_with(record: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), record).unwrap();
    folder
}

#[test]
fn a_site_plays_a_whole_game_one_request_at_a_time() {
    let folder = folder_with("(;SZ[5]KM[0.5])");
    let (folder, read) = (folder.path(), || {
        fs::read_to_string(folder.path().join("game.sgf")).unwrap()
    });
    let preview = json(folder, "move game.sgf --seed secret --engine mc --level 2");
    assert_eq!(
        (read().as_str(), &preview["last_search"]["playouts"]),
        ("(;SZ[5]KM[0.5])", &62.into())
    );
    let mut state = json(
        folder,
        "move game.sgf --seed secret --engine mc --level 2 --append",
    );
    assert_eq!(state, preview);
    assert_eq!(json(folder, "verify game.sgf")["status"], "secret-seed");
    assert_eq!(
        json(folder, "verify game.sgf --seed secret")["status"],
        "verified"
    );
    while state["phase"] != "finished" {
        assert!(!read().contains("secret"));
        let turn = match (
            state["to_act"].as_str().unwrap(),
            state["phase"].as_str().unwrap(),
        ) {
            ("black", _) => "",
            (_, "playing") => " --play pass",
            (_, "proposing") => " --play propose",
            _ => " --play accept",
        };
        state = json(
            folder,
            &format!("move game.sgf --seed secret --append{turn}"),
        );
    }
    let verified = run(folder, "verify game.sgf");
    assert_eq!(verified.status, 0, "{}", verified.stdout);
    assert_eq!(json(folder, "score game.sgf")["result"], state["result"]);

    let text = read();
    fs::write(folder.join("newer.sgf"), text.replace("XB[1:", "XB[99:")).unwrap();
    assert_eq!(json(folder, "verify newer.sgf")["status"], "missing-engine");
    fs::write(
        folder.join("stronger.sgf"),
        text.replace("XN[62]", "XN[63]"),
    )
    .unwrap();
    assert_eq!(json(folder, "verify stronger.sgf")["difference"]["move"], 1);
    assert_eq!(run(folder, "verify game.sgf stronger.sgf").status, 1);
}

#[test]
fn a_refused_request_leaves_the_record_alone() {
    let folder = folder_with("(;SZ[9];B[ee])");
    let read = || fs::read_to_string(folder.path().join("game.sgf")).unwrap();
    assert_eq!(
        run(folder.path(), "move game.sgf --seed s --level 1 --append").status,
        0
    );
    let before = read();
    for (flags, status, cause) in [
        ("--seed t", 1, "does not have the SHA-256"),
        (
            "--seed s --play E5",
            1,
            "Black cannot play E5: the point is occupied",
        ),
        ("--seed s --play accept", 1, "only after two passes"),
        (
            "--seed s --play A1 --level 2",
            2,
            "this game is played by mcts:level=1",
        ),
        ("--play A1", 2, "--seed is needed"),
    ] {
        let run = run(folder.path(), &format!("move game.sgf --append {flags}"));
        assert_eq!(run.status, status, "{flags}");
        assert!(run.stderr.contains(cause), "{flags}: {}", run.stderr);
        assert_eq!(read(), before);
    }
}

#[test]
fn a_record_never_runs_a_command() {
    let folder = folder_with("(;SZ[9]XV[1]XS[s]XB[1:gtp:touch%20ran];B[ee];W[cc])");
    assert_eq!(
        json(folder.path(), "verify game.sgf")["status"],
        "unverifiable"
    );
    assert!(
        run(folder.path(), "move game.sgf")
            .stderr
            .contains("never taken from a record")
    );
    assert!(!folder.path().join("ran").exists());
}

#[test]
fn a_score_shows_its_parts() {
    let folder = folder_with(FINISHED);
    insta::assert_snapshot!(run(folder.path(), "score game.sgf").stdout);
    insta::assert_snapshot!(
        run(folder.path(), "score game.sgf --rules aga --komi -3 --json").stdout
    );
}

#[test]
fn a_record_cannot_demand_endless_work() {
    let status = |engine: &str, moves: &str, flags: &str| {
        let folder = folder_with(&format!("(;SZ[9]XV[1]XS[s]XB[{engine}]{moves})"));
        json(folder.path(), &format!("verify game.sgf{flags}"))["status"].take()
    };
    let endless = "1:mc:playouts=1000000000000";
    for engine in [
        endless,
        "4:meta:oracle=meta:revision=4,oracle=meta:revision=4",
    ] {
        assert_eq!(status(engine, ";B[ee]", ""), "unverifiable");
    }
    // One playout does not pass on the empty board, so the replay ends there.
    let (first, both) = (";B[]XN[1]", ";B[]XN[1];W[cc];B[ee]");
    assert_eq!(status(endless, first, ""), "differs");
    assert_eq!(status(endless, both, ""), "unverifiable");
    assert_eq!(status(endless, both, " --unlimited"), "differs");
}

#[test]
fn one_turn_is_singular() {
    let folder = folder_with("(;SZ[5])");
    run(
        folder.path(),
        "move game.sgf --seed s --engine random --append",
    );
    let verified = run(folder.path(), "verify game.sgf --seed s").stdout;
    assert!(verified.ends_with("1 turn replays exactly\n"), "{verified}");
}
