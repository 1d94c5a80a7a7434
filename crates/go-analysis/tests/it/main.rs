//! Whole conversations with the server.

use std::io::{self, BufRead, BufReader, Write};
use std::thread;

use go_analysis::Server;
use go_mcts::TreeSearch;
use serde_json::{Value, json};

fn query(id: &str, extra: Value) -> String {
    let mut query = json!({
        "id": id, "moves": [["B", "E5"], ["W", "C3"], ["B", "G3"]], "rules": "japanese", "komi": -20,
        "boardXSize": 9, "boardYSize": 9, "maxVisits": 30,
    });
    for (name, value) in extra.as_object().unwrap() {
        query[name] = value.clone();
    }
    format!("{query}\n")
}

fn lines(input: &str) -> Vec<String> {
    let mut output = Vec::new();
    let server = Server::new(TreeSearch::default()).with_threads(2);
    server.serve(input.as_bytes(), &mut output).unwrap();
    output.lines().map(Result::unwrap).collect()
}

fn answer(extra: Value) -> Value {
    lines(&query("q", extra)).pop().unwrap().parse().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Talks to a server on two threads, and gives what it says after the talk.
fn converse(talk: impl FnOnce(&mut dyn FnMut(&str), &mut dyn FnMut() -> Value)) -> Vec<Value> {
    let ((input, mut ask), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let server = Server::new(TreeSearch::default())
        .with_threads(2)
        .with_waiting(false);
    let served = thread::spawn(move || server.serve(BufReader::new(input), output));
    let mut replies = BufReader::new(replies)
        .lines()
        .map(|it| it.unwrap().parse().unwrap());
    talk(
        &mut |line| ask.write_all(line.as_bytes()).unwrap(),
        &mut || replies.next().unwrap(),
    );
    drop(ask);
    let rest = replies.collect();
    served.join().unwrap().unwrap();
    rest
}

#[test]
fn each_turn_gets_one_response_that_ends_with_its_number() {
    let mut ends: Vec<String> = (lines(&query("q", json!({"analyzeTurns": [3, 0, 1, 1]}))).iter())
        .map(|line| line.rsplit(',').next().unwrap().to_owned())
        .collect();
    ends.sort();
    assert_eq!(
        ends,
        [0, 1, 3].map(|turn| format!("\"turnNumber\":{turn}}}"))
    );
}

#[test]
fn figures_follow_the_point_of_view() {
    let seen_by = |viewer: Value| {
        let response = answer(json!({"includeOwnership": true, "overrideSettings": viewer}));
        assert_eq!(response["rootInfo"]["currentPlayer"], "W");
        assert_eq!(response["rootInfo"]["visits"], 30);
        [
            number(&response["rootInfo"]["winrate"]) - 0.5,
            number(&response["rootInfo"]["scoreLead"]),
            number(&response["moveInfos"][0]["scoreLead"]),
            number(&response["ownership"][6 * 9 + 6]),
        ]
        .map(|it| it > 0.0)
    };
    assert_eq!(seen_by(json!({})), [true; 4]);
    for viewer in ["WHITE", "SIDETOMOVE"] {
        assert_eq!(
            seen_by(json!({"reportAnalysisWinratesAs": viewer})),
            [false; 4]
        );
    }
}

#[test]
fn the_policy_goes_by_rows_from_the_top_and_sums_to_one() {
    let response = answer(json!({"includePolicy": true}));
    let policy: Vec<f64> = response["policy"]
        .as_array()
        .unwrap()
        .iter()
        .map(number)
        .collect();
    let illegal: Vec<usize> = (0..policy.len()).filter(|&at| policy[at] == -1.0).collect();
    assert_eq!((policy.len(), illegal), (82, vec![40, 56, 60]));
    assert!((policy.iter().sum::<f64>() + 3.0 - 1.0).abs() < 1e-3);
}

#[test]
fn bans_hold_to_their_depth_and_no_further() {
    let lines = |depth: usize| -> Vec<Vec<String>> {
        let response = answer(json!({
            "maxVisits": 300,
            "allowMoves": [{"player": "W", "moves": ["A1", "A2", "(0,0)"], "untilDepth": depth}],
            "avoidMoves": [{"player": "W", "moves": ["A2"], "untilDepth": 1}],
        }));
        let infos = response["moveInfos"].as_array().unwrap().iter();
        infos
            .map(|it| serde_json::from_value(it["pv"].clone()).unwrap())
            .collect()
    };
    let is_allowed = |mv: &String| ["A1", "A2", "A9"].contains(&&**mv);
    let (shallow, deep) = (lines(2), lines(3));
    assert!(deep.iter().all(|line| line[0] == "A1" || line[0] == "A9"));
    assert!(deep[0].len() > 2 && deep.iter().filter_map(|line| line.get(2)).all(is_allowed));
    assert!(!is_allowed(&shallow[0][2]));
}

#[test]
fn each_move_can_carry_its_ownership_and_reason() {
    let response = answer(json!({
        "moves": [["B", "E5"], ["W", "E4"], ["B", "D4"], ["W", "pass"], ["B", "F4"], ["W", "pass"]],
        "allowMoves": [{"player": "B", "moves": ["E3"], "untilDepth": 1}],
        "includeMovesOwnership": true, "includeReasons": true,
    }));
    let info = &response["moveInfos"][0];
    assert_eq!(info["ownership"].as_array().unwrap().len(), 81);
    assert!(
        info["reason"].as_str().unwrap().contains("E3 looks best"),
        "{info}"
    );
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_goes_on() {
    let bad = [
        ("boardXSize", json!({"boardXSize": 29, "boardYSize": 29})),
        ("boardYSize", json!({"boardYSize": 7})),
        ("moves", json!({"moves": [["B", "E5"], ["W", "E5"]]})),
        ("moves", json!({"moves": [["B", "T19"]]})),
        ("rules", json!({"rules": "calvinball"})),
        ("komi", json!({"komi": 0.3})),
        ("analyzeTurns", json!({"analyzeTurns": [4]})),
        ("priorities", json!({"priorities": [1, 2]})),
        ("maxVisits", json!({"maxVisits": 0})),
        ("action", json!({"action": "dance"})),
    ];
    let input: String = bad.iter().map(|it| query("q", it.1.clone())).collect();
    let long = "x".repeat(Server::LONGEST_LINE + 1);
    let lines = lines(&format!("{input}[1\n\r\n{long}\n{}", query("q", json!({}))));
    for (line, (field, _)) in lines.iter().zip(&bad) {
        assert!(
            line.starts_with("{\"error\":") && line.contains(&format!("\"field\":\"{field}\"")),
            "{line}"
        );
    }
    assert!(lines[2].contains("Illegal move"));
    let [not_json, too_long, good] = &lines[bad.len()..] else {
        panic!("{lines:?}");
    };
    assert!(not_json.contains("Not a JSON object") && too_long.contains("bytes at most"));
    assert!(good.contains("moveInfos"));
}

#[test]
fn an_unknown_setting_gets_a_warning_and_results_follow() {
    let settings = json!({"overrideSettings": {"wideRootNoise": 0.04, "cpuctExploration": 2}});
    let lines = lines(&query("q", settings));
    assert!(
        lines.len() == 2 && lines[0].contains("\"warning\":\"\\\"cpuctExploration"),
        "{lines:?}"
    );
}

#[test]
fn a_terminated_ponder_reports_and_waiting_turns_go_by_priority() {
    let ponder = |id| {
        query(
            id,
            json!({"maxVisits": 1e9, "reportDuringSearchEvery": 0.01}),
        )
    };
    let terminate = |id| {
        format!(
            "{}\n",
            json!({"id": "t", "action": "terminate", "terminateId": id})
        )
    };
    let rest = converse(|say, hear| {
        for id in ["one", "two"] {
            say(&ponder(id));
            while hear()["id"] != id {}
        }
        say(&query("low", json!({"priority": -1})));
        say(&query("never", json!({})));
        say(&query(
            "high",
            json!({"analyzeTurns": [1, 2], "priorities": [1, 2]}),
        ));
        say(&(terminate("never") + &terminate("one")));
        let heard = std::iter::repeat_with(hear).filter(|it| it["isDuringSearch"] == false);
        let finals: Vec<String> = (heard.take(5))
            .map(|it| {
                format!(
                    "{} {} {}",
                    it["id"].as_str().unwrap(),
                    it["turnNumber"],
                    it["noResults"]
                )
            })
            .collect();
        assert_eq!(
            finals,
            [
                "never 3 true",
                "one 3 null",
                "high 2 null",
                "high 1 null",
                "low 3 null"
            ]
        );
    });
    assert_eq!(rest.last().unwrap()["isDuringSearch"], false);
}

#[test]
fn an_action_is_echoed_with_all_its_fields() {
    let echo = |action| -> Value {
        let line = json!({"id": "a", "action": action, "terminateId": "gone", "mine": [1]});
        lines(&line.to_string())[0].parse().unwrap()
    };
    for action in [
        "query_version",
        "query_models",
        "clear_cache",
        "terminate",
        "terminate_all",
    ] {
        assert_eq!(
            (&echo(action)["mine"], &echo(action)["id"]),
            (&json!([1]), &json!("a"))
        );
    }
    assert_eq!(echo("query_version")["version"], "1.17.2");
}
