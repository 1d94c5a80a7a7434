//! `deiri review`, with a judge whose play is fixed for good.

use std::fs;
use std::path::Path;

use crate::{Run, deiri};

const GAME: &str = "(;SZ[5]KM[0.5]PB[Ann];B[aa]C[mine];W[cc];B[ee];W[bc])";

fn review(folder: &Path, args: &str) -> Run {
    let line = format!("review --engine mc --visits 200 {args}");
    deiri(folder, &line.split(' ').collect::<Vec<_>>(), "")
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), GAME).unwrap();
    fs::write(folder.path().join("two.sgf"), GAME.repeat(2)).unwrap();
    folder
}

#[test]
fn the_same_seed_gives_the_same_page_on_any_threads() {
    let folder = folder();
    let page = |args: &str| {
        let run = review(folder.path(), &format!("a.sgf -o a.html {args}"));
        assert!(
            run.stdout.contains("Black A5 is a"),
            "{}{}",
            run.stdout,
            run.stderr
        );
        fs::read_to_string(folder.path().join("a.html")).unwrap()
    };
    assert!(page("--threads 1") == page("--threads 3"));
    assert!(page("--threads 1") != page("--threads 1 --seed other"));
}

#[test]
fn several_games_go_to_a_folder_or_a_collection_despite_a_bad_file() {
    let folder = folder();
    let run = review(folder.path(), "missing.sgf a.sgf two.sgf -o pages/ --json");
    assert_eq!((run.status, run.stdout.lines().count()), (1, 4));
    assert!(run.stderr.contains("missing.sgf"));
    for name in ["a", "two", "two-2"] {
        assert!(folder.path().join(format!("pages/{name}.html")).is_file());
    }
    assert_eq!(review(folder.path(), "two.sgf -o out.sgf").status, 0);
    let record = fs::read_to_string(folder.path().join("out.sgf")).unwrap();
    assert_eq!(record.matches("C[mine\nDeiri: ").count(), 2);
}

#[test]
fn an_output_that_would_lose_something_is_refused() {
    let folder = folder();
    for (args, cause) in [
        ("a.sgf -o a.sgf", "it is one of the game files"),
        ("two.sgf -o a.html", "a page holds one game"),
        ("a.sgf -o a.txt", "ends in .html or .sgf"),
    ] {
        let run = review(folder.path(), args);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn the_tree_search_gives_every_number_under_the_komi_asked_for() {
    let folder = folder();
    let json = |flags: &str| {
        let line = format!("review a.sgf --visits=20 --komi=-90 --json {flags}");
        let run = deiri(folder.path(), &line.split(' ').collect::<Vec<_>>(), "");
        serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()
    };
    let review = json("--threads=1");
    assert_eq!(review, json("--threads=3"));
    let last = &review["moves"][3];
    assert!(last["black_lead"].is_f64() && last["black_win_rate"].is_f64());
    // Playouts count exactly, whatever a network makes of such a komi.
    let last = &json("--engine=mcts:network=false")["moves"][3];
    assert!(last["black_lead"].as_f64().unwrap() > 60.0, "{last}");
    assert!(last["black_win_rate"].as_f64().unwrap() > 0.9, "{last}");
}

#[test]
fn one_player_s_mistakes_are_written_as_problems() {
    let folder = tempfile::tempdir().unwrap();
    let game = "(;SZ[9]KM[7]PB[Ann]PW[Bo];B[ee];W[aa];B[ia];W[ii];B[ai])";
    std::fs::write(folder.path().join("g.sgf"), game).unwrap();
    let run = |who| {
        crate::deiri(
            folder.path(),
            &[
                "review",
                "g.sgf",
                "--visits",
                "8",
                "--problems",
                "p.sgf",
                "--player",
                who,
            ],
            "",
        )
    };
    assert!(run("Cy").stderr.contains("nobody in these games is called"));
    run("bo");
    let problems = go_sgf::read(folder.path().join("p.sgf")).unwrap();
    assert!(
        problems
            .iter()
            .all(|it| it.root().text("PL").as_deref() == Some("W"))
    );
}
