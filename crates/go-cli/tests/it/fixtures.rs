//! Files that earlier releases wrote still open, whole.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::deiri;
use crate::site::Site;

const UPGRADE: &str = "began under an older revision";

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

/// A scratch folder with a copy of these files of `mcts` revision 1.
fn copy_of(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let copy = folder.path().join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(fixture("mcts-r1").join(name), copy).unwrap();
    }
    folder
}

fn succeed(folder: &Path, line: &str, input: &str) -> String {
    let run = deiri(folder, &line.split(' ').collect::<Vec<_>>(), input);
    assert_eq!(run.status, 0, "{line}: {}", run.stderr);
    run.stdout
}

fn assert_only_new_turns_replay(folder: &Path, file: &str, turns: u64) {
    let run = deiri(folder, &["verify", file, "--seed=old", "--json"], "");
    let verdict: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (run.status, &verdict["status"]),
        (1, &json!("missing-engine")),
        "{file}"
    );
    assert_eq!(verdict["turns"], turns, "{file}");
    assert!(
        run.stdout.contains("an older revision of"),
        "{}",
        run.stdout
    );
}

#[test]
fn a_site_s_game_goes_on_under_the_present_revision() {
    for (file, flags) in [
        ("site.sgf", ""),
        ("site.sgf", " --level 6"),
        ("site.sgf", " --engine mcts:level=6"),
        ("tuned.sgf", ""),
        ("oracle.sgf", ""),
    ] {
        let folder = copy_of(&[file]);
        assert_only_new_turns_replay(folder.path(), file, 0);
        for point in ["A1", "A5"] {
            let line = format!("move {file} --seed old --append --play {point}{flags}");
            let is_told = succeed(folder.path(), &line, "").contains(UPGRADE);
            assert_eq!(is_told, point == "A1", "{line}");
        }
        let record = fs::read_to_string(folder.path().join(file)).unwrap();
        assert_eq!(record.matches("in place of").count(), 1, "{record}");
        assert_only_new_turns_replay(folder.path(), file, 2);
    }
}

#[test]
fn an_old_game_can_be_resigned_and_its_unchecked_moves_are_named() {
    let folder = copy_of(&["site.sgf"]);
    let said = succeed(
        folder.path(),
        "move site.sgf --seed old --append --play resign",
        "",
    );
    assert!(said.contains("The game is over: W+R"), "{said}");
    let run = deiri(folder.path(), &["verify", "site.sgf", "--json"], "");
    assert!(run.stdout.contains(r#""unchecked":[2"#), "{}", run.stdout);
}

#[test]
fn a_console_game_goes_on_at_its_level() {
    let folder = copy_of(&["console.sgf"]);
    let transcript = succeed(
        folder.path(),
        "--load console.sgf",
        "a1\nsave console.sgf\n",
    );
    assert!(transcript.contains("mcts at level 6 of 10 (about 3d) plays White"));
    assert!(transcript.contains(UPGRADE));
    assert_only_new_turns_replay(folder.path(), "console.sgf", 1);
}

#[test]
fn a_browser_s_game_goes_on_at_its_level() {
    let folder = copy_of(&["browser.sgf"]);
    let sgf = fs::read_to_string(folder.path().join("browser.sgf")).unwrap();
    let site = Site::start(folder.path(), &[]);
    let state = site.call("act", json!({"sgf": sgf, "action": "A1"}));
    assert!(state["upgrade"].as_str().unwrap().contains(UPGRADE));
    let state = &site.call("reply", json!({"sgf": state["sgf"]}))["state"];
    assert_eq!(
        (&state["opponent"], &state["moves"]),
        (&json!("Deiri 3d"), &json!(4))
    );
}

#[test]
fn a_match_goes_on_by_the_same_command_and_keeps_the_revisions_apart() {
    let folder = copy_of(&["match/match.json", "match/games.jsonl"]);
    let line =
        "match mcts:playouts=8,tune=rave_visits:20 random --size 5 --games 6 --out match --json";
    let report: Value = serde_json::from_str(&succeed(folder.path(), line, "")).unwrap();
    let games = |engine: &Value| {
        let count = |key: &str| engine[key].as_u64().unwrap();
        (count("revision"), count("wins") + count("losses"))
    };
    let engines: Vec<_> = report["engines"]
        .as_array()
        .unwrap()
        .iter()
        .map(games)
        .collect();
    assert_eq!(
        engines,
        [(1, 2), (1, 6), (go_mcts::KIND.revision().into(), 4)]
    );
}
