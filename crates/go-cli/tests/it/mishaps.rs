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
const COMMANDS: [&str; 14] = [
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
    "weights",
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
    let mut command = crate::binary(folder);
    command.args(line.split(' '));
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

#[test]
fn a_read_only_output_is_refused_before_the_work() {
    let folder = folder();
    let out = folder.path().join("out.sgf");
    fs::write(&out, GAME).unwrap();
    let mut permissions = fs::metadata(&out).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&out, permissions).unwrap();
    for line in ["solve book.sgf", REVIEW] {
        let run = run(folder.path(), &format!("{line} -o out.sgf"));
        assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{line}");
        assert!(
            run.stderr.contains("cannot write out.sgf"),
            "{}",
            run.stderr
        );
    }
    assert_eq!(fs::read_to_string(out).unwrap(), GAME);
}

#[test]
fn a_report_needs_its_page_only_if_that_was_asked_for() {
    let folder = folder();
    assert_eq!(
        run(folder.path(), &format!("{MATCH} --out all/1")).status,
        0
    );
    fs::create_dir(folder.path().join("all/report.html")).unwrap();
    let unasked = run(folder.path(), "match --report all");
    assert_eq!(unasked.status, 0);
    assert!(unasked.stdout.starts_with("2 games") && unasked.stderr.contains("--html FILE"));
    let asked = run(folder.path(), "match --report all --html all/report.html");
    assert_eq!((asked.status, asked.stdout), (2, String::new()));
}

#[test]
#[cfg(unix)]
fn a_page_takes_the_place_of_no_link_and_no_pipe() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("real.html"), "").unwrap();
    std::os::unix::fs::symlink("real.html", path("link.html")).unwrap();
    assert_eq!(
        run(folder.path(), &format!("{MATCH} --html link.html")).status,
        0
    );
    assert!(path("link.html").is_symlink());
    assert!(
        fs::read_to_string(path("real.html"))
            .unwrap()
            .contains("Cross table")
    );

    assert!(
        Command::new("mkfifo")
            .arg(path("pipe.html"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        run(folder.path(), &format!("{MATCH} --html pipe.html")).status,
        1
    );
    assert!(!path("pipe.html").is_file());
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_grow_keeps_what_it_had_and_leaves_no_draft() {
    let folder = folder();
    fs::write(folder.path().join("old.html"), GAME).unwrap();
    for (line, file) in [
        (
            "move game.sgf --seed s --engine random --append",
            "game.sgf",
        ),
        ("solve book.sgf -o game.sgf --force", "game.sgf"),
        (
            "review game.sgf --engine mc --visits 20 -o old.html --force",
            "old.html",
        ),
        (
            "match random random --games 1 --html old.html --force",
            "old.html",
        ),
    ] {
        let (status, stderr) = ending(
            crate::sandboxed("sh", folder.path())
                .args([
                    "-c",
                    "ulimit -f 0; exec \"$@\"",
                    "sh",
                    env!("CARGO_BIN_EXE_deiri"),
                ])
                .args(line.split(' ')),
        );
        assert_eq!(status, Some(1), "{line}: {stderr}");
        assert!(stderr.contains(file), "{line}: {stderr}");
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), GAME);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4, "{line}");
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_match_fails_and_keeps_its_games_though_nobody_reads_it() {
    let folder = folder();
    let mut child = command(
        folder.path(),
        "match random random --games 1000000 --out games",
    )
    .stdout(closed_pipe())
    .stderr(Stdio::null())
    .spawn()
    .unwrap();
    let log = || fs::read_to_string(folder.path().join("games/games.jsonl")).unwrap_or_default();
    while !log().contains('\n') && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    // It is handled as Ctrl-C is, which a test run in the background may ignore.
    crate::signal(&child, "TERM");
    assert!(!child.wait().unwrap().success());
    let report = run(folder.path(), "match --report games");
    let games = format!("{} game", log().matches('\n').count());
    assert!(report.stdout.starts_with(&games), "{}", report.stderr);
}
