//! `deiri info`.

use std::fs;

use serde_json::{Value, json};

use crate::deiri;

const GAME: &str = "(;SZ[5]KM[650]HA[2]AB[bb][dd]PB[Kim\x1b[2J]BR[3k]RE[W+R]\
                    ;W[aa];B[ab];W[tt](;B[ba])(;B[cc]))";

#[test]
fn facts_and_the_final_board_are_shown() {
    let run = deiri(".".as_ref(), &["info", "-"], GAME);
    assert_eq!(run.status, 0);
    assert_eq!(
        run.stderr,
        "deiri: warning: standard input:1: read KM[650] as 6.5 points\n"
    );
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn json_has_a_line_for_each_sound_game_and_faults_do_not_hide_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.sgf"),
        format!("{GAME}\n(;B[aa];W[aa])\n(;)"),
    )
    .unwrap();
    let run = deiri(
        folder.path(),
        &["info", "--json", "missing.sgf", "a.sgf"],
        "",
    );
    let keys = [
        "game",
        "size",
        "komi",
        "handicap",
        "moves",
        "black_stones",
        "white_stones",
    ];
    let facts = |line| {
        let game: Value = serde_json::from_str(line).unwrap();
        keys.iter().map(|&key| game[key].clone()).collect()
    };
    let games: Vec<Value> = run.stdout.lines().map(facts).collect();
    assert_eq!(
        games,
        [
            json!([1, 5, 6.5, 2, 4, 4, 0]),
            json!([3, 19, null, 0, 0, 0, 0])
        ]
    );
    assert_eq!(run.status, 1);
    assert!(
        run.stderr.contains("error: missing.sgf: "),
        "{}",
        run.stderr
    );
    assert!(
        run.stderr
            .contains("error: a.sgf:2: move 2 (White A19) is illegal")
    );
}
