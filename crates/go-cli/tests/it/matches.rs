//! `deiri match`, with outside programs and across processes.

#[path = "../../../go-gtp/tests/it/mock/mod.rs"]
pub(crate) mod mock;

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::deiri;

/// The JSON report of a match that succeeds.
fn play(folder: &Path, args: &[&str]) -> Value {
    let run = deiri(folder, &[&["match", "--json"], args].concat(), "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

fn timeless(mut report: Value) -> Value {
    for engine in report["engines"].as_array_mut().unwrap() {
        engine["cpu_seconds_per_move"].take();
    }
    report
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn programs_that_crash_hang_or_cheat_lose_and_the_match_goes_on() {
    let habits = [
        ("genmove=pass|!crash", "out of cheese"),
        ("genmove=!hang", "gave no answer"),
        ("genmove=A1", "illegal move A1"),
        ("genmove=tengen", "not a valid response"),
    ];
    let folder = tempdir().unwrap();
    for (script, complaint) in habits {
        let mock = format!("gtp:{}", mock::command_line(script));
        let timeout = if script.contains("hang") { "0.5" } else { "60" };
        let report = play(
            folder.path(),
            &["random", &mock, "--games", "2", "-j2", "--timeout", timeout],
        );
        let engines = &report["engines"];
        assert_eq!(
            (
                &engines[0]["wins"],
                &engines[0]["faults"],
                &engines[1]["faults"]
            ),
            (&json!(2), &json!(0), &json!(2))
        );
        let message = report["faults"][0]["message"].as_str().unwrap();
        assert!(message.contains(complaint), "{message}");
    }
}

#[test]
fn a_program_that_calls_living_stones_dead_gains_nothing() {
    let folder = tempdir().unwrap();
    // Black owns the board, but for one white stone that lives only if Black dies.
    fs::write(
        folder.path().join("end.sgf"),
        "(;SZ[5]AB[ba:be][da:de]AW[cc]PL[B])",
    )
    .unwrap();
    let [honest, liar] = ["C3", "B1 D1"].map(|dead| {
        format!(
            "gtp:{}",
            mock::command_line(&format!("genmove=pass 'final_status_list={dead}'"))
        )
    });
    let args = words("--openings end.sgf --games 1 --komi 0.5");
    let report = play(
        folder.path(),
        &[&[honest.as_str(), &liar], &args[..]].concat(),
    );
    assert_eq!(
        (
            &report["engines"][0]["wins"],
            &report["endings"]["played_out"]
        ),
        (&json!(1), &json!(1))
    );
}

#[test]
#[ignore = "needs GNU Go"]
fn gnugo_beats_random_the_same_way_each_time() {
    let program = std::env::var("GNUGO").unwrap_or("gnugo".to_owned());
    let gnugo = format!("gtp:'{program}' --mode gtp --level 1 --chinese-rules --seed {{seed}}");
    let folder = tempdir().unwrap();
    let [one, two] = ["1", "2"].map(|jobs| {
        let report = play(
            folder.path(),
            &[
                &gnugo,
                "random",
                "--size=7",
                "--games=2",
                "--jobs",
                jobs,
                "--out",
                jobs,
            ],
        );
        let engine = &report["engines"][0];
        assert_eq!(
            (&engine["wins"], &report["endings"]["fault"]),
            (&json!(2), &json!(0))
        );
        let cpu = |engine: &Value| engine["cpu_seconds_per_move"].as_f64().unwrap();
        assert!(
            cpu(engine) > cpu(&report["engines"][1]),
            "the child's time is counted"
        );
        fs::read_to_string(folder.path().join(jobs).join("sgf/000002.sgf")).unwrap()
    });
    assert_eq!(one, two);
}

#[test]
fn a_killed_match_resumes_with_every_game_that_it_had_logged() {
    let folder = tempdir().unwrap();
    let args = words("random random --size 5 --games 400 --jobs 2 --out games");
    let mut command = crate::binary(folder.path());
    command.arg("match").args(&args);
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let log = || fs::read_to_string(folder.path().join("games/games.jsonl")).unwrap_or_default();
    while log().lines().count() < 10 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let before = log();
    let resumed = timeless(play(folder.path(), &args));
    assert_eq!(resumed, timeless(play(folder.path(), &args[..6])));
    assert!(log().starts_with(&before[..before.rfind('\n').unwrap()]));
    assert_eq!(log().lines().count(), 400);
}

#[test]
fn shards_merge_into_one_report_and_one_page() {
    let folder = tempdir().unwrap();
    for shard in 1..=3 {
        play(
            folder.path(),
            &words(&format!(
                "random random --games 12 --shard {shard}/3 --out all/{shard}"
            )),
        );
    }
    let merged = timeless(play(folder.path(), &["--report", "all"]));
    assert_eq!(
        merged,
        timeless(play(folder.path(), &words("random random --games 12")))
    );
    assert!(
        fs::read_to_string(folder.path().join("all/report.html"))
            .unwrap()
            .contains("<svg")
    );
    let partial = deiri(folder.path(), &words("match --report all/1 all/3"), "");
    assert!(
        partial.stdout.contains("Missing games: 4 (3, 4, 9, 10)"),
        "{}",
        partial.stdout
    );
}

#[test]
fn saved_games_verify() {
    let folder = tempdir().unwrap();
    play(
        folder.path(),
        &words("mc:resign=false random --level 1 --size 7 --games 2 --time 1m --out ."),
    );
    for game in ["sgf/000001.sgf", "sgf/000002.sgf"] {
        let run = deiri(folder.path(), &["verify", game], "");
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_toml_file_says_what_flags_say_and_flags_override_it() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("lab")).unwrap();
    let text = "\u{feff}engines = ['random', 'random']\r\ngames = 50\r\nsize = 7\r\nkomi = 5\r\nseed = 12\r\n\
                sprt = [-5, 5.5]\r\nopening-moves = 3\r\ntime = '5m+1s'\r\nout = 'games'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let flags = "random random --games 4 --size 7 --komi 5 --seed 12 --sprt -5,5.5 --opening-moves 3 --time 300+1 --out lab/games";
    for bytes in [text.as_bytes(), &utf16] {
        fs::write(folder.path().join("lab/match.toml"), bytes).unwrap();
        let from_file = play(folder.path(), &words("--config lab/match.toml --games 4"));
        // Equal CPU times show that the flags found the file's games and played none.
        assert_eq!(from_file, play(folder.path(), &words(flags)));
    }
}

#[test]
fn mistakes_are_named_with_the_right_status() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("key.toml"), "games = 2\n\nkomy = 6.5\n").unwrap();
    fs::write(folder.path().join("value.toml"), "games = 2\nsize = 25\n").unwrap();
    play(folder.path(), &words("random random --games 2 --out used"));
    for (args, status, complaint) in [
        ("random", 2, "from 2 to 256 engines"),
        ("random randon", 2, "did you mean random?"),
        ("random random --games 0", 2, "not 0"),
        ("random random --shard 0/3", 2, "I from 1 to N"),
        (
            "random random --shard 1/3 --sprt 0,10",
            2,
            "cannot be split",
        ),
        ("random random random --sprt 0,10", 2, "exactly two"),
        ("random random --handicap 99", 2, "from 2 to 80 stones"),
        ("random random --report used", 2, "cannot be used with"),
        ("--config key.toml", 2, "key.toml:3: unknown field `komy`"),
        ("--config value.toml", 2, "value.toml:2:"),
        ("value.toml", 2, "--config value.toml"),
        ("random gtp:./no-such-program", 1, "no-such-program"),
        (
            "random random --games 2 --komi 6.5 --out used",
            1,
            "komi 7.5, not 6.5",
        ),
        ("--report used/sgf", 1, "holds no match"),
    ] {
        let run = deiri(folder.path(), &words(&format!("match {args}")), "");
        assert_eq!(
            (run.status, run.stdout.as_str()),
            (status, ""),
            "{args}: {}",
            run.stderr
        );
        assert!(run.stderr.contains(complaint), "{args}: {}", run.stderr);
    }
}

#[test]
fn the_manuals_example_engine_is_the_one_that_is_compiled() {
    let page = include_str!("../../../../docs/experiments.md");
    let source = include_str!("../../../go-random/src/lib.rs");
    let (_, block) = page.split_once("```rust").unwrap();
    let example = block.split_once("```").unwrap().0.trim();
    assert_eq!(example, source[source.find("\nuse ").unwrap()..].trim());
}
