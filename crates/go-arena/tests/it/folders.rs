//! Saving, resuming, sharding and merging.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use go_arena::{Match, Openings, Report, Settings, Shard, merge};
use go_board::Game;
use go_engine::{Kind, Recipe, Registry, Seed, Setting, Spec, Stop};
use tempfile::{TempDir, tempdir};

use crate::{arena, mocks, run, settings, timeless};

fn records(folders: &[impl AsRef<Path>]) -> BTreeMap<OsString, String> {
    let files = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder.as_ref().join("sgf")).unwrap());
    files
        .map(Result::unwrap)
        .map(|file| (file.file_name(), fs::read_to_string(file.path()).unwrap()))
        .collect()
}

fn games(folder: &Path) -> Vec<Game> {
    let replay = |text: String| go_sgf::Tree::parse(text).unwrap().replay().unwrap();
    records(&[folder]).into_values().map(replay).collect()
}

fn played(settings: &Settings) -> (TempDir, Report) {
    let folder = tempdir().unwrap();
    let report = run(arena(settings).with_folder(folder.path()));
    (folder, report)
}

fn shards(settings: &Settings, parent: &Path) -> [PathBuf; 3] {
    [1, 2, 3].map(|index| {
        let folder = parent.join(format!("shard-{index}"));
        let report = run(arena(settings)
            .with_shard(Shard::new(index, 3).unwrap())
            .with_folder(&folder));
        assert_eq!(report.missing.count, 0);
        folder
    })
}

/// Runs the match in a folder, and says how many games it had to play.
fn resume(settings: &Settings, folder: &Path) -> (Report, usize) {
    let mut calls = 0;
    let report = arena(settings).with_folder(folder).run(|_| calls += 1);
    (timeless(report.unwrap()), calls - 1)
}

#[test]
fn jobs_and_shards_play_the_same_games() {
    let settings = settings(&["random", "mock:habit=none", "mock:habit=crash"], 15);
    let (single, report) = played(&settings);
    assert_eq!(records(&[&single]).len(), 45);

    let double = tempdir().unwrap();
    assert_eq!(
        run(arena(&settings).with_jobs(2).with_folder(double.path())),
        report
    );
    assert_eq!(records(&[&double]), records(&[&single]));

    let parent = tempdir().unwrap();
    let shards = shards(&settings, parent.path());
    assert_eq!(records(&shards), records(&[&single]));
    assert_eq!(timeless(merge(&shards).unwrap()), report);
    assert_eq!(timeless(merge(&[&parent]).unwrap()), report);
}

#[test]
fn a_merge_reports_missing_and_repeated_games() {
    let parent = tempdir().unwrap();
    let [first, _, third] = shards(&settings(&["random", "random"], 12), parent.path());
    let report = merge(&[&first, &third, &first]).unwrap();
    assert_eq!(report.games, 8);
    assert_eq!(report.missing.first, [3, 4, 9, 10]);
    assert_eq!(report.repeated.first, [1, 2, 7, 8]);
}

#[test]
fn different_matches_pool_only_under_the_same_conditions() {
    let (one, _) = played(&settings(&["random", "mock:habit=none"], 4));
    let mut other = settings(&["mock:habit=resign", "random"], 4);
    let report = merge(&[&one, &played(&other).0]).unwrap();
    assert_eq!(
        (report.games, report.engines.len(), report.repeated.count),
        (8, 3, 0)
    );
    assert_eq!(
        (report.pairings[1].engines, report.pairings[1].results.wins),
        ([0, 2], 4)
    );

    other.komi = "6.5".parse().ok();
    let error = merge(&[&one, &played(&other).0]).unwrap_err().to_string();
    assert!(error.ends_with("it has komi 6.5, not 7.5"), "{error}");
}

#[test]
fn a_log_cut_anywhere_resumes_and_keeps_every_whole_line() {
    let settings = settings(&["random", "random"], 3);
    let (folder, report) = played(&settings);
    let path = folder.path().join("games.jsonl");
    let log = fs::read_to_string(&path).unwrap();
    let ends: Vec<usize> = log.match_indices('\n').map(|(at, _)| at).collect();
    let near_ends = ends.iter().flat_map(|end| end - 1..=end + 1);
    for cut in (0..log.len()).step_by(97).chain(near_ends) {
        fs::write(&path, &log[..cut]).unwrap();
        let kept = ends.iter().filter(|&&end| end <= cut).count();
        assert_eq!(
            resume(&settings, folder.path()),
            (report.clone(), 3 - kept),
            "cut at {cut}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 3);
        assert_eq!(timeless(merge(&[&folder]).unwrap()), report);
    }
}

#[test]
fn a_log_that_an_editor_saved_reads_the_same() {
    let settings = settings(&["random", "random"], 4);
    let (folder, report) = played(&settings);
    for name in ["games.jsonl", "match.json"] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(
            folder.path().join(name),
            format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")),
        )
        .unwrap();
    }
    assert_eq!(resume(&settings, folder.path()), (report, 0));
}

#[test]
fn damage_that_no_crash_leaves_is_named_and_left_alone() {
    let settings = settings(&["random", "random"], 4);
    let (folder, _) = played(&settings);
    let path = folder.path().join("games.jsonl");
    let log = fs::read_to_string(&path).unwrap();
    for (from, to, complaint) in [
        ("\n", "\r", "games.jsonl:1: trailing characters"),
        ("\"game\":4,", "\"game\":4,,", "games.jsonl:4: key must be"),
        ("\"game\":2,", "\"game\":2 ", "games.jsonl:2: expected"),
        (
            "\"game\":4,",
            "\"game\":5,",
            "games.jsonl:4: this match has no game 5",
        ),
        (
            "1,\"game\":4,",
            "2,\"game\":4,",
            "games.jsonl:4: it has version 2",
        ),
    ] {
        fs::write(&path, log.replace(from, to)).unwrap();
        let error = arena(&settings)
            .with_folder(folder.path())
            .run(|_| {})
            .unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), log.replace(from, to));
    }
}

#[test]
fn a_failed_write_stops_the_match_and_loses_no_saved_game() {
    let settings = settings(&["random", "random"], 6);
    let folder = tempdir().unwrap();
    let obstacle = folder.path().join("sgf/000004.sgf");
    fs::create_dir_all(obstacle.join("in the way")).unwrap();
    let error = arena(&settings)
        .with_folder(folder.path())
        .run(|_| {})
        .unwrap_err();
    assert!(error.to_string().contains("000004.sgf"), "{error}");
    fs::remove_dir_all(obstacle).unwrap();
    assert_eq!(resume(&settings, folder.path()), (played(&settings).1, 3));
}

#[test]
fn a_stopped_match_resumes_and_a_finished_one_grows() {
    let mut settings = settings(&["random", "random"], 10);
    let (folder, stop) = (tempdir().unwrap(), Stop::new());
    let stopped = arena(&settings)
        .with_folder(folder.path())
        .with_stop(stop.clone());
    let report = stopped
        .run(|progress| {
            if progress.done == 3 {
                stop.raise()
            }
        })
        .unwrap();
    assert_eq!((report.games, report.missing.count), (3, 7));
    settings.games = 14;
    assert_eq!(resume(&settings, folder.path()), (played(&settings).1, 11));
}

#[test]
fn other_settings_in_the_same_folder_are_refused() {
    let first = settings(&["random", "random"], 4);
    let (folder, report) = played(&first);
    let refusal = |change: fn(&mut Settings)| {
        let mut other = first.clone();
        change(&mut other);
        arena(&other)
            .with_folder(folder.path())
            .run(|_| {})
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(|other| other.seed = Seed::new("new")).contains(r#"seed "match", not "new""#));
    assert!(refusal(|other| other.handicap = 2).contains("handicap 0, not 2; komi 7.5, not 0.5"));
    assert!(refusal(|other| other.games = 2).contains("games 4, not 2"));
    assert!(refusal(|other| other.openings = Openings::random(0)).contains("openings"));
    assert!(
        refusal(|other| other.engines[1] = "mock:habit=none".parse().unwrap()).contains("engines")
    );
    assert_eq!(resume(&first, folder.path()), (report, 0));
}

#[test]
fn a_folder_serves_one_run_at_a_time() {
    let folder = tempdir().unwrap();
    let arena = arena(&settings(&["random", "random"], 1)).with_folder(folder.path());
    let intrude = |_: &_| {
        let error = arena.run(|_| {}).unwrap_err();
        assert!(error.to_string().contains("is in use"), "{error}");
    };
    assert_eq!(arena.run(intrude).unwrap().games, 1);
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let mut settings = settings(&["random", "mock:habit=none"], 4);
    settings.openings = Openings::random(6);
    let (folder, report) = played(&settings);
    let opening = |game: &Game| game.moves().take(6).collect::<Vec<_>>();
    let openings: Vec<_> = games(folder.path()).iter().map(opening).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3]);
    assert_eq!(
        (
            report.pairings[0].as_black.games(),
            report.pairings[0].as_white.games()
        ),
        (2, 2)
    );
}

#[test]
fn openings_from_a_file_are_used_in_turn() {
    let shelf = tempdir().unwrap();
    let book = shelf.path().join("book.sgf");
    fs::write(&book, "(;SZ[9];B[ee];W[cc];B[aa])(;SZ[9];B[gc];W[])").unwrap();
    let mut settings = settings(&["random", "random"], 6);
    settings.openings = Openings::read(&book, Some(2)).unwrap();
    let first = |game: &Game| game.moves().next().unwrap().1.to_string();
    let firsts: Vec<_> = games(played(&settings).0.path())
        .iter()
        .map(first)
        .collect();
    assert_eq!(firsts, ["E5", "E5", "G7", "G7", "E5", "E5"]);

    fs::write(&book, "(;SZ[9];B[ee])(;SZ[13];B[cc])").unwrap();
    settings.openings = Openings::read(&book, None).unwrap();
    let error = Match::new(mocks::REGISTRY, settings).unwrap_err();
    assert_eq!(
        error.to_string(),
        "opening 2 is on 13x13, but the match is on 9x9"
    );
}

#[test]
fn too_many_openings_are_refused_before_any_is_replayed() {
    let shelf = tempdir().unwrap();
    let book = shelf.path().join("book.sgf");
    fs::write(&book, "(;B[aa];W[aa])".to_owned() + &"(;)".repeat(100_000)).unwrap();
    let error = Openings::read(&book, None).unwrap_err().to_string();
    assert!(error.ends_with("has more than 100000 openings"), "{error}");
}

#[test]
fn stored_settings_that_no_match_wrote_are_refused() {
    let (folder, _) = played(&settings(&["random", "random"], 1));
    let path = folder.path().join("match.json");
    let sound = fs::read_to_string(&path).unwrap();
    for (text, complaint) in [
        (" ".repeat(4 << 20) + &sound, "longer than 4194304 bytes"),
        (
            sound.replace(r#""sprt": null"#, r#""sprt": {"elo0": 5, "elo1": 0}"#),
            "ELO0 below ELO1",
        ),
    ] {
        fs::write(&path, text).unwrap();
        let error = merge(&[&folder]).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

/// `random` with options that it ignores.
const fn tunable(revision: u32) -> Kind {
    const SETTINGS: &[Setting] = &[Setting::text("tune", ""), Setting::file("weights", "")];
    let build = |_: &Recipe| {
        Registry::new(&[go_random::KIND])
            .resolve(&Spec::new("random"))
            .unwrap()
            .build()
    };
    Kind::new("tunable", "", build)
        .with_settings(SETTINGS)
        .with_revision(revision)
}

const EARLIER: Registry = Registry::new(&[tunable(1), go_random::KIND]);
const LATER: Registry = Registry::new(&[tunable(2), go_random::KIND]);

fn play(registry: Registry, settings: &Settings, folder: &Path) -> Result<Report, go_arena::Error> {
    let arena = Match::new(registry, settings.clone())?.with_folder(folder);
    arena.run(|_| {}).map(timeless)
}

#[test]
fn a_later_revision_plays_the_rest_and_is_reported_apart() {
    let folder = tempdir().unwrap();
    let engines = ["tunable:tune=gone:1", "tunable"];
    play(EARLIER, &settings(&engines, 3), folder.path()).unwrap();
    let before = records(&[&folder]);
    let report = play(LATER, &settings(&engines, 8), folder.path()).unwrap();
    let games = |it: &go_arena::EngineReport| (it.revision, it.results.games());
    let players: Vec<_> = report.engines.iter().map(games).collect();
    assert_eq!(players, [(1, 3), (1, 3), (2, 5), (2, 5)]);
    assert_eq!(timeless(merge(&[&folder]).unwrap()), report);
    let after = records(&[&folder]);
    assert!(after.iter().take(3).eq(&before));
    assert!(
        after
            .values()
            .skip(3)
            .all(|sgf| sgf.contains("XB[2:tunable]"))
    );

    let other = play(LATER, &settings(&["tunable", "random"], 8), folder.path());
    assert!(
        other
            .unwrap_err()
            .to_string()
            .contains("different settings")
    );
}

#[test]
fn a_folder_names_a_file_by_its_bytes_wherever_it_is() {
    let (folder, files) = (tempdir().unwrap(), tempdir().unwrap());
    let with = |name: &str, bytes: &str, games| {
        let path = files.path().join(name);
        fs::write(&path, bytes).unwrap();
        let spec = format!("tunable:weights={}", path.display());
        play(LATER, &settings(&[&spec, "random"], games), folder.path())
    };
    with("first.bin", "abc", 2).unwrap();
    assert_eq!(with("moved.bin", "abc", 4).unwrap().games, 4);
    assert!(
        with("first.bin", "abd", 4)
            .unwrap_err()
            .to_string()
            .contains("different settings")
    );
    let stored =
        ["match.json", "games.jsonl"].map(|it| fs::read_to_string(folder.path().join(it)).unwrap());
    for text in records(&[&folder]).into_values().chain(stored) {
        assert!(
            text.contains("ba7816bf8f01") && !text.contains(".bin"),
            "{text}"
        );
    }
}
