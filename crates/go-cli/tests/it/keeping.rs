//! No command replaces what the user would miss.

use std::fs;
use std::path::Path;

use crate::{Run, deiri};

const MINE: &str = "(;SZ[5]C[mine];B[cc](;W[bb];B[dd])(;W[dd]C[other]))";
const PROBLEM: &str = "(;SZ[9]AW[ah][bh][ch][dh][di]AB[ag][bg][cg][dg][eg][eh][ei])";
const REVIEW: &str = "review game.sgf --visits 2 --threads 1";
const MATCH: &str = "match random random --size 3 --games 2";

fn run(folder: &Path, line: &str, input: &str) -> Run {
    deiri(folder, &line.split(' ').collect::<Vec<_>>(), input)
}

#[test]
fn each_output_replaces_its_own_kind_and_anything_else_only_by_force() {
    for (line, input, file) in [
        (&*format!("{REVIEW} -o out.sgf"), "", "out.sgf"),
        (&format!("{REVIEW} -o out.html"), "", "out.html"),
        (&format!("{REVIEW} -o out/"), "", "out/game.html"),
        ("solve problem.sgf -o out.sgf.gz", "", "out.sgf.gz"),
        (&format!("{MATCH} --html out.html"), "", "out.html"),
        (&format!("{MATCH} --out out"), "", "out/report.html"),
        (&format!("{MATCH} --out out"), "", "out/sgf/000001.sgf"),
        ("--gtp --engine random", "printsgf out.sgf\n", "out.sgf"),
        ("--gtp --engine meta", "export_sgf out.sgf\n", "out.sgf"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join(file));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        for (name, text) in [("game.sgf", MINE), ("problem.sgf", PROBLEM), (file, MINE)] {
            fs::write(folder.join(name), text).unwrap();
        }
        let refusal = run(folder, line, input);
        assert!(
            (refusal.stderr + &refusal.stdout).contains("--force"),
            "{line}"
        );
        assert!(
            refusal.stdout.is_empty() || refusal.stdout.starts_with('?'),
            "{line}"
        );
        assert_eq!(fs::read(&path).unwrap(), MINE.as_bytes(), "{line}");
        for line in [&format!("{line} --force"), line] {
            let run = run(folder, line, input);
            assert!(
                run.status == 0 && !run.stdout.starts_with('?'),
                "{line}: {}",
                run.stderr
            );
            assert_ne!(fs::read(&path).unwrap(), MINE.as_bytes(), "{line}");
        }
    }
}

#[test]
fn a_report_without_a_seal_is_renewed_in_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), &format!("{MATCH} --out m"), "");
    let path = folder.path().join("m/report.html");
    let sealed = fs::read_to_string(&path).unwrap();
    fs::write(
        &path,
        format!("<!DOCTYPE html>{}", sealed.split_once("-->").unwrap().1),
    )
    .unwrap();
    assert_eq!(run(folder.path(), "match --report m", "").status, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), sealed);
}

/// The file after these commands, without its line ends and its format.
fn printed(record: &str, commands: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.sgf"), record).unwrap();
    run(
        folder.path(),
        "--gtp --engine random",
        &commands.replace("; ", "\n"),
    );
    let text = fs::read_to_string(folder.path().join("g.sgf")).unwrap();
    text.replace('\n', "").replace("FF[4]CA[UTF-8]", "")
}

#[test]
fn printsgf_adds_to_the_record_that_was_loaded() {
    let start = "(;SZ[5]KM[0]RE[B+R]C[mine];B[cc]";
    let record = format!("{start}(;W[bb];B[dd])(;W[dd]C[other]))(;GN[next])");
    let print = |commands| printed(&record, &format!("loadsgf g.sgf{commands}; printsgf g.sgf"));
    assert_eq!(print(""), record);
    let (open, old) = ("(;SZ[5]KM[0]C[mine];B[cc]", "(;W[bb];B[dd]C[Result: B+R])");
    assert_eq!(
        print(" 2; play w d2; printsgf g.sgf; play b a1"),
        format!("{open}(;W[dd]C[other];B[ae]){old})(;GN[next])")
    );
    assert_eq!(
        print(" 2"),
        format!("{open}(;){old}(;W[dd]C[other]))(;GN[next])")
    );
    assert_eq!(print("; clear_board; play b a1"), record);
}

#[test]
fn printsgf_follows_set_up_stones_and_spares_a_bot_s_record() {
    let commands = "loadsgf g.sgf; play w a1; printsgf g.sgf";
    assert_eq!(
        printed("(;SZ[5]KM[0]B[aa];AW[bb];B[cc])", commands),
        "(;SZ[5]KM[0]B[aa];AW[bb];B[cc];W[ae])"
    );
    assert_eq!(
        printed("(;SZ[5]KM[0]B[aa])", commands),
        "(;SZ[5]KM[0]B[aa];W[ae])"
    );
    assert_eq!(
        printed("(;SZ[5]KM[0]XV[1];B[aa])", commands),
        "(;SZ[5]KM[0]XV[1];B[aa])"
    );
}

#[cfg(unix)]
#[test]
fn a_file_s_name_cannot_steer_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a\x1b[2J.sgf"), MINE).unwrap();
    for command in [
        "info",
        "score",
        "verify",
        "solve",
        "move",
        "review --visits=2",
        "--load",
    ] {
        let files = ["a\x1b[2J.sgf", "missing\x1b[2J.sgf"];
        let runs = files.map(|file| run(folder.path(), &format!("{command} {file}"), ""));
        let text: String = runs
            .iter()
            .flat_map(|it| [&*it.stdout, &it.stderr])
            .collect();
        assert!(
            text.contains(r"missing\u{1b}[2J.sgf") && !text.contains('\x1b'),
            "{text}"
        );
    }
}

#[test]
fn every_game_of_a_folder_is_taken_or_the_first_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("games")).unwrap();
    fs::write(folder.join("games/a.sgf"), MINE).unwrap();
    fs::write(folder.join("games/b.sgf"), MINE.repeat(2)).unwrap();
    for command in ["info", "score", "verify", "review --visits=2"] {
        let lines = run(folder, &format!("{command} games --json"), "").stdout;
        let last: serde_json::Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
        assert_eq!(
            (lines.lines().count(), &last["game"]),
            (3, &3.into()),
            "{command}"
        );
        assert!(last["member"].as_str().unwrap().ends_with("b.sgf"));
    }
    for line in ["move games --seed=s", "--load games", "--gtp"] {
        let stderr = run(
            folder,
            &format!("{line} --engine=random"),
            "loadsgf games\n",
        )
        .stderr;
        assert!(stderr.contains("took the first"), "{line}: {stderr}");
    }
}
