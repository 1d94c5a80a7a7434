//! Files that earlier releases wrote still open, whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::deiri;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../fixtures")
        .join(name)
}

fn report(args: &[&str]) -> Value {
    let run = deiri(&fixture(""), &[args, &["--json"]].concat(), "");
    serde_json::from_str(&run.stdout).expect(&run.stderr)
}

#[test]
fn the_game_of_mc_verifies() {
    let verdict = report(&["verify", "record-v1.sgf"]);
    assert_eq!(verdict["status"], "verified");
    assert_eq!(verdict["turns"], 25);
}

#[test]
fn the_match_has_all_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    let report = report(&[
        "match",
        "--report",
        "match-v1",
        "--html",
        page.to_str().unwrap(),
    ]);
    let engine = |index: usize| {
        let engine = &report["engines"][index];
        json!([
            engine["name"],
            engine["wins"],
            engine["losses"],
            engine["moves"]
        ])
    };
    assert_eq!(engine(0), json!(["mc:level=2", 0, 4, 75]));
    assert_eq!(engine(1), json!(["wally", 4, 0, 74]));
}

#[test]
fn the_tree_answers_without_growing() {
    let folder = tempfile::tempdir().unwrap();
    let (stored, copy) = (fixture("tree-v1.sgf"), folder.path().join("tree.sgf"));
    fs::copy(&stored, &copy).unwrap();
    let flags = [
        "--gtp",
        "--engine",
        "meta:tree=tree.sgf,oracle=wally:revision=1",
    ];
    let run = deiri(folder.path(), &flags, "boardsize 5\nscore\ngenmove b\n");
    assert_eq!(run.stdout, "= \n\n= B+17.5\n\n= C3\n\n");
    assert_eq!(fs::read(copy).unwrap(), fs::read(stored).unwrap());
}
