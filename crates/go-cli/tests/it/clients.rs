//! What KataGo's clients send.

use std::fs;

use crate::deiri;

fn gtp(flags: &[&str], commands: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let flags = [&["--gtp", "--size", "9", "--seed", "1"], flags].concat();
    let stdout = deiri(folder.path(), &flags, &commands.replace("; ", "\n")).stdout;
    stdout
        .split_terminator("\n\n")
        .map(|it| it.trim().to_owned())
        .collect()
}

#[test]
fn analysis_starts_from_katago_s_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let config = "\u{feff}# Mine\r\nmaxVisits = 7 # few\r\nnnMaxBatchSize = 8\r\nlogErrorsAndWarnings = true\r\n";
    fs::write(folder.path().join("a.cfg"), config).unwrap();
    let line =
        "analysis -config a.cfg -model builtin -override-config homeDataDir=x,analysisPVLen=1";
    let query = r#"{"id":"a","moves":[],"rules":"aga","boardXSize":9,"boardYSize":9}"#;
    let run = deiri(folder.path(), &line.split(' ').collect::<Vec<_>>(), query);
    let response: serde_json::Value = run.stdout.parse().unwrap();
    assert_eq!(
        (run.status, &response["rootInfo"]["visits"]),
        (0, &7.into())
    );
    assert!(
        run.stderr.contains("ignored: nnMaxBatchSize\n") && run.stderr.contains("Started, ready")
    );

    fs::write(folder.path().join("a.cfg"), "\nmaxVisits = lots").unwrap();
    let run = deiri(folder.path(), &["analysis", "-config", "a.cfg"], "");
    assert!(
        run.status == 1 && run.stderr.contains("line 2: maxVisits must be"),
        "{}",
        run.stderr
    );
}

#[test]
fn rules_and_parameters_are_set_as_katago_s_are() {
    let replies = gtp(
        &["--override-name", "KataGo"],
        "name; kata-set-rules japanese; kata-set-rule ko POSITIONAL; kata-get-rules; get_komi; \
         kata-set-param maxVisits 50; kata-get-param maxVisits; set_position b c3 w d4; play b d4; \
         kata-time_settings byo-yomi 10 5 3; clear_cache; stop",
    );
    let rules = r#"= {"friendlyPassOk":false,"hasButton":false,"ko":"POSITIONAL","scoring":"TERRITORY","suicide":false,"tax":"SEKI","whiteHandicapBonus":"0"}"#;
    let wanted = [
        "= KataGo",
        "=",
        "=",
        rules,
        "= 7.5",
        "=",
        "= 50",
        "=",
        "? illegal move",
        "=",
        "=",
        "=",
    ];
    assert_eq!(replies, wanted);
}

#[test]
fn a_suicide_is_refused_only_once_rules_are_named() {
    let moves = "play b a1; play w a3; play w b2; play w b1; play b a2";
    assert_eq!(gtp(&[], moves)[4], "=");
    assert_eq!(gtp(&["--rules", "chinese"], moves)[4], "? illegal move");
}

#[test]
fn a_rectangle_limits_every_move_to_its_depth() {
    let replies = gtp(
        &["--engine", "mcts:playouts=200"],
        "lz-genmove_analyze b 100000 allow b A1:B2,J9 3",
    );
    let line: Vec<&str> = replies[0]
        .split(" pv ")
        .nth(1)
        .unwrap()
        .split(' ')
        .collect();
    assert!(
        [line[0], line[2]]
            .iter()
            .all(|it| ["A1", "A2", "B1", "B2", "J9"].contains(it)),
        "{line:?}"
    );
}

#[test]
fn handicap_errors_have_the_specification_s_words() {
    let replies = gtp(
        &[],
        "fixed_handicap 1; set_free_handicap a1 a1; set_free_handicap a1 pass",
    );
    assert_eq!(
        replies,
        [
            "? invalid number of stones",
            "? bad vertex list",
            "? bad vertex list"
        ]
    );
}
