//! Games against an engine.

use go_engine::Recipe;
use go_record::Record;
use serde_json::{Value, json};

use crate::site::{REGISTRY, Site};

fn act(site: &Site, state: &Value, action: &str) -> Value {
    site.call("act", json!({"sgf": state["sgf"], "action": action}))
}

fn reply(site: &Site, state: &Value) -> Value {
    site.call("reply", json!({"sgf": state["sgf"]}))["state"].clone()
}

fn assert_verifies(state: &Value) {
    let record = Record::parse(state["sgf"].as_str().unwrap()).unwrap();
    assert_eq!(
        record.verify(REGISTRY, Recipe::build).unwrap().difference,
        None
    );
}

#[test]
fn a_game_goes_through_marking_to_a_record_that_verifies() {
    let site = Site::start();
    let state = reply(&site, &act(&site, &site.begin("passer", "black"), "C3"));
    let state = act(&site, &state, "pass");
    assert_eq!(
        (&state["phase"], &state["toAct"]),
        (&json!("proposing"), &json!("white"))
    );
    let state = reply(&site, &state);
    assert_eq!(state["count"]["result"], "B+17.5");
    assert_eq!(act(&site, &state, "dispute")["phase"], "playing");
    let state = act(&site, &state, "accept");
    assert_eq!(state["result"], "B+17.5");
    assert_verifies(&state);
    assert_eq!(act(&site, &state, "undo")["phase"], "playing");
}

#[test]
fn the_person_s_marks_change_the_count() {
    let site = Site::start();
    let state = reply(&site, &act(&site, &site.begin("passer", "black"), "C3"));
    let mark = |dead: Value| {
        site.call(
            "mark",
            json!({"sgf": state["sgf"], "dead": dead, "toggle": "C3"}),
        )
    };
    assert_eq!(mark(json!([]))["dead"], json!(["C3"]));
    assert_eq!(mark(json!(["C3"]))["result"], "B+17.5");
    assert!(
        mark(json!(["A1"]))["error"]
            .as_str()
            .unwrap()
            .contains("A1")
    );
}

#[test]
fn undo_and_another_server_leave_a_game_that_verifies() {
    let first = Site::start();
    let state = reply(&first, &first.begin("random", "white"));
    assert_eq!(
        act(&first, &state, "undo")["error"],
        "you have no move to take back"
    );
    let later = reply(&first, &act(&first, &state, "pass"));
    drop(first);

    let site = Site::start();
    let undone = act(&site, &later, "undo");
    assert_eq!(
        (&undone["stones"], &undone["moves"]),
        (&state["stones"], &json!(1))
    );
    let again = reply(&site, &act(&site, &undone, "pass"));
    assert_eq!(again["stones"], later["stones"]);
    let taken = again["lastMove"].as_str().unwrap();
    assert_eq!(act(&site, &again, taken)["error"], "the point is occupied");
    let resigned = act(&site, &again, "resign");
    assert_eq!(resigned["result"], "B+R");
    assert_verifies(&resigned);
    assert_eq!(act(&site, &resigned, "undo")["stones"], again["stones"]);
    assert_verifies(&act(&site, &site.begin("random", "black"), "resign"));
}

#[test]
fn handicap_rules_and_level_are_the_person_s_choice() {
    let site = Site::start();
    let setup = |level, handicap| {
        let setup = json!({"engine": "passer", "level": level, "size": 9, "handicap": handicap, "rules": "japanese", "color": "black"});
        site.call("begin", setup)
    };
    let state = setup(2, 3);
    assert_eq!(
        state["facts"],
        json!(["Japanese rules", "komi 0.5", "handicap 3"])
    );
    assert_eq!(reply(&site, &state)["opponent"], "passer, level 2");
    assert!(setup(3, 0)["error"].as_str().unwrap().contains("1 to 2"));
    assert!(setup(1, 1_000_000)["error"].is_string());
}

#[test]
fn the_caller_s_options_stay_with_an_opponent_at_any_level_and_hints_are_signed() {
    let recipe = REGISTRY.resolve(&"passer:mood=3".parse().unwrap()).unwrap();
    let site = Site::with(|server| server.with_opponent(recipe).with_adviser_name("a friend"));
    let setup = json!({
        "engine": "passer", "level": 2, "size": 5, "handicap": 0, "rules": "chinese", "color": "white"
    });
    let state = reply(&site, &site.call("begin", setup));
    let sgf = state["sgf"].as_str().unwrap();
    assert!(sgf.contains("passer:level=2,mood=3"), "{sgf}");
    assert_eq!(
        site.call("analyse", json!({"sgf": sgf}))["adviser"],
        "a friend"
    );
}
