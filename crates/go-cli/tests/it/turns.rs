//! What a site needs of `deiri move`.

use std::fs;
use std::path::Path;

use go_record::Record;
use serde_json::{Value, json};

use crate::{binary, deiri};

fn call(folder: &Path, line: &str, input: &str) -> Value {
    let args: Vec<_> = ["move", "--json"]
        .into_iter()
        .chain(line.split(' '))
        .collect();
    let run = deiri(folder, &args, input);
    let answer: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert_eq!(run.status != 0, answer.get("code").is_some());
    answer
}

fn new_game(flags: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("g.sgf --new --size=9 --seed=s --color=white --engine={flags}");
    assert_eq!(call(folder.path(), &line, "")["to_act"], "black");
    folder
}

fn verdict(folder: &Path) -> Value {
    let run = deiri(folder, &["verify", "g.sgf", "--seed=s", "--json"], "");
    serde_json::from_str::<Value>(&run.stdout).unwrap()["status"].take()
}

#[test]
fn a_game_is_begun_played_taken_back_and_lost_on_time() {
    let folder = new_game("mc:level=1 --rules=japanese");
    let act = |flags: &str| {
        call(
            folder.path(),
            &format!("g.sgf --seed=s --append {flags}"),
            "",
        )
    };
    let game = || {
        Record::read(folder.path().join("g.sgf"))
            .unwrap()
            .game()
            .clone()
    };
    assert_eq!((game().size().lines(), game().komi().points()), (9, 6.5));
    assert_eq!(act("--undo")["code"], "nothing-to-undo");
    act("--play=A1");
    assert_eq!(
        (&act("--undo")["to_act"], game().move_count()),
        (&json!("black"), 0)
    );
    act("--play=A2");
    assert_eq!(
        (&act("--undo --play=A3")["action"], game().move_count()),
        (&json!("play"), 2)
    );
    assert_eq!(act("--out-of-time=black")["result"], "W+T");
    for flags in ["--undo", "--forfeit=white", "--play=J9"] {
        assert_eq!(act(flags)["code"], "game-over");
    }
    assert!(
        Record::read(folder.path().join("g.sgf"))
            .unwrap()
            .seed()
            .is_some()
    );
    assert_eq!(verdict(folder.path()), "verified");
}

#[test]
fn a_record_can_live_in_a_database() {
    let folder = tempfile::tempdir().unwrap();
    let first = call(
        folder.path(),
        "- --new --handicap=3 --engine=wally --seed=s",
        "",
    );
    assert_eq!(
        (&first["color"], &first["action"]),
        (&json!("white"), &json!("play"))
    );
    let args = ["move", "-", "--seed=s", "--forfeit=white"];
    let run = deiri(folder.path(), &args, first["record"].as_str().unwrap());
    let record = Record::parse(run.stdout).unwrap();
    assert_eq!(
        (record.game().handicap(), record.result()),
        (3, Some("B+F".into()))
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_refusal_has_its_code_and_changes_nothing() {
    let folder = new_game("random");
    let stored = fs::read(folder.path().join("g.sgf")).unwrap();
    fs::write(folder.path().join("g.gib"), "\\HS\n\\GE").unwrap();
    for (line, code) in [
        ("g.sgf --seed=s --play=Z99", "usage"),
        ("g.sgf --seed=s --size=9", "usage"),
        ("none.sgf --seed=s", "unreadable"),
        ("g.gib --seed=s", "unwritable"),
        ("g.sgf --seed=s --new", "exists"),
        ("g.sgf", "no-seed"),
        ("g.sgf --seed-file=none", "no-seed"),
        ("new.sgf --new --seed=", "empty-seed"),
        ("new.sgf --new --seed=s --play=accept", "illegal"),
        ("g.sgf --seed=t", "wrong-seed"),
        ("g.sgf --seed=s --play=T19", "illegal"),
        ("g.sgf --seed=s --engine=wally", "wrong-engine"),
    ] {
        assert_eq!(
            call(folder.path(), &format!("{line} --append"), "")["code"],
            code,
            "{line}"
        );
    }
    assert_eq!(fs::read(folder.path().join("g.sgf")).unwrap(), stored);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    let lost = call(folder.path(), "- --seed=s", "(;XV[1]XB[1:gone])");
    assert_eq!(lost["code"], "missing-engine");
}

#[test]
fn the_seed_may_come_from_a_file_or_the_environment() {
    let folder = new_game("random");
    fs::write(folder.path().join("seed"), "\u{feff}s\r\n").unwrap();
    assert_eq!(
        call(
            folder.path(),
            "g.sgf --seed-file=seed --play=A1 --append",
            ""
        )["action"],
        "play"
    );
    for (command, seed, succeeds) in [
        ("move", "s", true),
        ("verify", "s", true),
        ("move", "", false),
    ] {
        let run = binary(folder.path())
            .args([command, "g.sgf"])
            .env("DEIRI_SEED", seed)
            .output();
        assert_eq!(run.unwrap().status.success(), succeeds);
    }
}

#[test]
fn figures_that_an_engine_lacks_are_null() {
    for (engine, has_figures) in [("haruka:level=1", false), ("mc:level=1", true)] {
        let answer = call(new_game(engine).path(), "g.sgf --seed=s --play=E5", "");
        for field in ["playouts", "visits", "win_permille", "capped", "root_moves"] {
            assert_eq!(
                answer["last_search"][field].is_number(),
                has_figures,
                "{engine} {field}"
            );
        }
    }
}

#[test]
fn an_adopted_record_keeps_its_terms_and_names_what_was_assumed() {
    let folder = tempfile::tempdir().unwrap();
    let fox = "(;SZ[9]AP[foxwq]KM[0]HA[0]RU[koSIMPLEscoreTERRITORYtaxSEKIsui0])";
    let answer = call(folder.path(), "- --seed=s --engine=mc:level=1", fox);
    assert_eq!(answer["assumptions"], json!(["komi 6.5, for KM[0]"]));
    let sgf = answer["record"].as_str().unwrap();
    let game = Record::parse(sgf).unwrap().game().clone();
    assert_eq!(
        (game.rules(), game.komi().points()),
        (go_board::Rules::JAPANESE, 6.5)
    );
    fs::write(folder.path().join("g.sgf"), sgf).unwrap();
    assert_eq!(verdict(folder.path()), "verified");
}

/// Every call that succeeds has its turn in the record.
fn race(pairs: usize) {
    for pair in 0..pairs {
        let folder = new_game("random");
        let turns = ["A1", if pair % 2 == 0 { "J9" } else { "resign" }];
        let answers = std::thread::scope(|scope| {
            let lines = turns.map(|turn| format!("g.sgf --seed=s --append --play={turn}"));
            let folder = folder.path();
            let calls = lines.map(|line| scope.spawn(move || call(folder, &line, "")));
            calls.map(|it| it.join().unwrap())
        });
        let record = Record::read(folder.path().join("g.sgf")).unwrap();
        for (turn, answer) in turns.iter().zip(&answers) {
            let mut taken = record
                .game()
                .turns()
                .iter()
                .filter(|it| it.color() == go_board::Color::Black);
            assert_eq!(
                taken.any(|it| it.action().to_string() == *turn),
                answer.get("code").is_none()
            );
        }
        assert!(answers.iter().any(|it| it.get("code").is_none()));
    }
}

#[test]
fn racing_calls_lose_no_turn() {
    race(20);
}

#[test]
#[ignore = "slow"]
fn a_thousand_racing_pairs_lose_no_turn() {
    race(1000);
}
