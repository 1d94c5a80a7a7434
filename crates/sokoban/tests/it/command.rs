//! The binary's output and exit status.

use std::process::{Command, Stdio};

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
    command
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/levels"))
        .args(arguments.split(' '));
    command
}

/// The status, stdout and stderr, with CPU times left out.
fn run(arguments: &str) -> (i32, String, String) {
    let output = command(arguments).output().unwrap();
    let timeless = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        let lines = text.lines().map(|line| match line.rsplit_once(',') {
            Some((start, end)) if end.ends_with(" s") || end.contains("cpu_seconds") => start,
            _ => line,
        });
        lines.collect::<Vec<_>>().join("\n")
    };
    (
        output.status.code().unwrap(),
        timeless(output.stdout),
        timeless(output.stderr),
    )
}

#[test]
fn each_format_tells_what_became_of_each_level() {
    let runs = [
        "sampler.xsb",
        "sampler.xsb --tsv",
        "sampler.xsb --json",
        "sampler.xsb --level 1 --show",
    ];
    let transcript = runs.map(|arguments| {
        let (status, out, errors) = run(arguments);
        format!("$ sokoban {arguments}\n{out}\n-- stderr\n{errors}\n-- status {status}\n")
    });
    insta::assert_snapshot!(transcript.join("\n"));
}

#[test]
fn jobs_do_not_change_the_output() {
    assert_eq!(run("sampler.xsb --jobs 3 --memory 64"), run("sampler.xsb"));
}

#[test]
fn a_budget_that_ran_out_is_named() {
    let (status, out, _) = run("warehouse.xsb --nodes 5");
    assert!(
        status == 1 && out.contains("the node budget ran out"),
        "{out}"
    );
    let (status, out, _) =
        run("warehouse.xsb --optimal --without hash-table,minmatching --seconds 0.01");
    assert!(status == 1 && out.contains("the time ran out"), "{out}");
}

#[test]
fn wrong_usage_exits_with_two() {
    for (flags, cause) in [
        ("--level 5", "there is no level 5"),
        ("--level 0", "counted from 1"),
        ("--level 3-2", "backwards"),
        ("--nodes lots", "whole number"),
        ("--seconds nan", "positive number"),
        ("--memory 1", "--memory"),
        ("--without magic", "pi-corrals"),
        ("--tsv --json", "cannot be used with"),
    ] {
        let (status, out, errors) = run(&format!("sampler.xsb {flags}"));
        assert!(
            status == 2 && out.is_empty() && errors.contains(cause),
            "{flags}: {errors}"
        );
    }
}

#[test]
fn a_missing_file_is_named() {
    let (status, _, errors) = run("absent.xsb");
    assert!(
        status == 1 && errors.starts_with("sokoban: absent.xsb: "),
        "{errors}"
    );
}

#[test]
fn a_closed_pipe_ends_cleanly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command("sampler.xsb --level 1-2")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    let full = std::fs::File::options().write(true).open("/dev/full");
    let output = command("sampler.xsb --level 1")
        .stdout(full.unwrap())
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        errors.starts_with("sokoban: cannot write the results: "),
        "{errors}"
    );
}
