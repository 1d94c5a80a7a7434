//! Counts, estimates and the players' own marks.

use std::fs;

use serde_json::{Value, json};

use crate::deiri;

/// Black's corner could live with a move at H1.
const CORNER: &str = "(;SZ[9]KM[6.5]RU[Japanese]AB[da:di][fh:ih][fi]AW[ea:ei][fg:ig];B[];W[]MARKS)";

fn run(record: &str, line: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), record).unwrap();
    deiri(folder.path(), &line.split(' ').collect::<Vec<_>>(), input).stdout
}

fn score(record: &str) -> Value {
    serde_json::from_str(&run(record, "score game.sgf --json", "")).unwrap()
}

#[test]
fn marked_territory_stands_with_or_without_the_dead_stones_points() {
    for marks in ["TB[aa:ci]TW[fa:if][fh:ii]", "TB[aa:ci]TW[fa:if][gi:ii]"] {
        let score = score(&CORNER.replace("MARKS", marks));
        assert_eq!(score["result"], "W+16.5");
        assert_eq!(score["unsettled"], json!([]));
    }
    let living = score(&CORNER.replace("MARKS", "TB[aa:ci][gi:ii]TW[fa:if]"));
    assert_eq!(living["result"], "W+0.5");
}

#[test]
fn an_unsettled_group_is_listed_with_its_stake() {
    let record = CORNER.replace("MARKS", "");
    assert_eq!(score(&record)["unsettled"][0]["stake"], 16);
    assert!(run(&record, "score game.sgf", "").contains("Unsettled: F1 F2 G2 H2 J2."));
}

#[test]
fn an_unfinished_game_gets_an_estimate_everywhere() {
    let record = "(;SZ[19]KM[6.5];B[dp])";
    let score = score(record);
    assert_eq!(
        (&score["estimate"], &score["black"]),
        (&json!(true), &Value::Null)
    );
    assert!(score["black_lead"].as_f64().unwrap().abs() < 10.0);
    assert_eq!(score["ownership"].as_array().unwrap().len(), 19);
    assert!(run(record, "score game.sgf", "").contains("\nEstimate: "));
    assert!(run(record, "--gtp", "loadsgf game.sgf\nfinal_score\n").contains(" (estimate)"));
}

#[test]
fn a_review_ends_with_the_count() {
    let record = CORNER.replace("MARKS", "TB[aa:ci]TW[fa:if][fh:ii]");
    let review = run(&record, "review game.sgf --worst 0 --json", "");
    let last = review.rsplit("\"black_lead\":").next().unwrap();
    assert!(last.starts_with("-16.5"), "{last}");
}
