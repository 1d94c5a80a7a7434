//! Closed pipes, full disks, files that cannot be written, and signals.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{Run, deiri};

const GAME: &str = "(;SZ[5]KM[0.5];B[cc];W[bb])";
const PROBLEM: &str = "(;SZ[9]AB[ac][bc][cc][dc][ec][eb][ea]AW[ab][bb][cb][db][da])";
const REVIEW: &str = "review game.sgf game.sgf --engine mc --visits 20 --threads 1";
const MATCH: &str = "match random random --size 5 --games 2";

/// Every command but `verify`, whose status is a verdict.
const COMMANDS: [&str; 13] = [
    "--help",
    "--gtp",
    "--engine random",
    "completions bash",
    "engines",
    "info game.sgf",
    "man",
    MATCH,
    "move game.sgf --seed s --engine random",
    REVIEW,
    "score game.sgf --engine mc",
    "serve --port 0 --threads 1",
    "solve book.sgf",
];

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("game.sgf", GAME),
        ("book.sgf", &PROBLEM.repeat(2)),
        ("input.txt", "name\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn run(folder: &Path, line: &str) -> Run {
    deiri(folder, &line.split(' ').collect::<Vec<_>>(), "")
}

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deiri"));
    command.current_dir(folder).args(line.split(' '));
    command.stdin(fs::File::open(folder.join("input.txt")).unwrap());
    command
}

/// The status, and what went to stderr.
fn ending(command: &mut Command) -> (Option<i32>, String) {
    let output = command.output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = folder();
    // Another test's child may hold the pipe open for a moment, and then `serve` would never end.
    for line in COMMANDS.iter().filter(|line| !line.starts_with("serve")) {
        let (status, stderr) = ending(command(folder.path(), line).stdout(closed_pipe()));
        assert_eq!(status, Some(0), "{line}: {stderr}");
        assert!(!stderr.contains("error"), "{line}: {stderr}");
    }
}

#[test]
fn a_closed_pipe_hides_no_verdict_and_cuts_no_file_short() {
    let folder = folder();
    let status = |line: &str| ending(command(folder.path(), line).stdout(closed_pipe())).0;
    assert_eq!(status("verify game.sgf"), Some(1));
    for line in ["solve book.sgf", REVIEW] {
        assert_eq!(status(&format!("{line} -o out.sgf")), Some(0));
        let out = folder.path().join("out.sgf");
        assert_eq!(go_sgf::read(&out).unwrap().len(), 2, "{line}");
        fs::remove_file(out).unwrap();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_output_is_named() {
    let folder = folder();
    for line in COMMANDS.into_iter().chain(["verify game.sgf"]) {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let (status, stderr) = ending(command(folder.path(), line).stdout(full));
        assert_eq!(status, Some(1), "{line}: {stderr}");
        assert!(
            stderr.contains("error: standard output: "),
            "{line}: {stderr}"
        );
    }
}
