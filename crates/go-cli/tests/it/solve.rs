//! `deiri solve`.

use std::fs;

use go_sgf::{Node, Tree};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, deiri};

/// Five white stones on the second line of the upper left corner, with no wall.
const STONES: &str = "AB[ac][bc][cc][dc][ec][fc][fb][bd][fd]AW[ab][bb][cb][db][eb]";

fn solve(sgf: &str, flags: &[&str]) -> (Run, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.sgf"), sgf).unwrap();
    (
        deiri(folder.path(), &[&["solve", "p.sgf"], flags].concat(), ""),
        folder,
    )
}

fn answers(sgf: &str, flags: &[&str]) -> Vec<Value> {
    let (run, _) = solve(sgf, &[flags, &["--json"]].concat());
    run.stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_bare_diagram_is_solved_and_the_assumptions_are_stated() {
    let (run, _) = solve(&format!("(;{STONES})"), &[]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn the_side_to_move_comes_from_the_flag_the_property_the_comment_or_the_moves() {
    for (extra, flags, first, status) in [
        ("", &[][..], "black", "dead"),
        ("PL[W]", &[], "white", "alive"),
        (
            "C[No. 3. White to play; if black first, it dies]",
            &[],
            "white",
            "alive",
        ),
        ("CA[UTF-8]C[白先活]", &[], "white", "alive"),
        (";W[ea]", &[], "white", "alive"),
        ("PL[W]", &["--first", "b"], "black", "dead"),
        (
            "PL[B]",
            &["--target", "C18", "--goal", "live"],
            "white",
            "alive",
        ),
        (
            ";W[pp];B[qq]",
            &["--before", "2", "--target", "C18"],
            "black",
            "dead",
        ),
    ] {
        let answer = &answers(&format!("(;{STONES}{extra})"), flags)[0];
        assert_eq!(
            (&answer["first"], &answer["status"]),
            (&json!(first), &json!(status)),
            "{extra}"
        );
    }
}

#[test]
fn a_marked_stone_is_the_target_and_a_region_confines_the_play() {
    let answer = &answers(&format!("(;{STONES}TR[db])"), &["--region", "F17:A19"])[0];
    assert_eq!(
        (&answer["target"], &answer["proved"]),
        (&json!("D18"), &json!(true))
    );
    assert_eq!(answer["region"].as_array().unwrap().len(), 11);
}

#[test]
fn the_answer_file_replays_and_refutes_each_wrong_move() {
    let (run, folder) = solve(
        &format!("(;GN[a \\] b]{STONES})"),
        &["-o", "out.sgf", "--json"],
    );
    let answer: Value = serde_json::from_str(&run.stdout).unwrap();
    let tree = Tree::read(folder.path().join("out.sgf")).unwrap();
    assert_eq!(tree.root().text("GN").unwrap(), "a ] b");
    for node in tree.nodes() {
        tree.replay_to(node.id()).unwrap();
    }
    let marked = |name| {
        tree.root()
            .children()
            .filter(move |node| node.get(name).is_some())
    };
    assert_eq!(
        marked("TE").count(),
        answer["right"].as_array().unwrap().len()
    );
    assert_eq!(
        marked("BM").count(),
        answer["wrong"].as_array().unwrap().len()
    );
    assert_ne!(marked("BM").count(), 0);
    assert!(marked("BM").all(|node: Node<'_>| node.children().count() == 1));
}

#[test]
fn a_bad_problem_does_not_stop_a_collection() {
    let book = format!("(;{STONES})(;SZ[9])(;(;{STONES})(;{STONES}PL[W]))");
    let (run, _) = solve(&book, &["missing.sgf"]);
    assert_eq!(run.status, 1);
    assert!(
        run.stderr.contains("p.sgf, problem 2: the board is empty"),
        "{}",
        run.stderr
    );
    assert!(run.stderr.contains("missing.sgf"), "{}", run.stderr);
    let statuses: Vec<_> = answers(&book, &[])
        .iter()
        .map(|answer| answer["status"].clone())
        .collect();
    assert_eq!(
        statuses,
        [json!("dead"), Value::Null, json!("dead"), json!("alive")]
    );
}

#[test]
fn spent_limits_are_unknown_and_a_failure() {
    let (run, _) = solve(
        &format!("(;{STONES})"),
        &["--nodes", "5", "--playouts", "0", "--memory", "1"],
    );
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("Verdict: unknown (raise --nodes"),
        "{}",
        run.stdout
    );
}

#[test]
fn wrong_flags_are_refused_and_the_problem_is_never_overwritten() {
    let sgf = format!("(;{STONES})");
    for (flags, status, cause) in [
        (&["-o", "./p.sgf"][..], 2, "it is one of the problem files"),
        (&["-o", "nowhere/out.sgf"], 2, "its folder does not exist"),
        (&["--region", "A1"], 2, "two opposite corners"),
        (&["--target", "K10"], 1, "there is no stone on K10"),
        (&["--before", "9"], 1, "there is no move 9"),
    ] {
        let (run, folder) = solve(&sgf, flags);
        assert_eq!(run.status, status);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(
            fs::read_to_string(folder.path().join("p.sgf")).unwrap(),
            sgf
        );
    }
}
