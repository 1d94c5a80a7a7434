//! The binary, driven as its users drive it.

mod clients;
mod console;
mod downloads;
mod fixtures;
mod gtp;
mod haruka;
mod help;
mod info;
mod keeping;
mod matches;
mod mishaps;
mod reading;
mod records;
mod review;
mod scores;
mod site;
mod solve;
mod turns;
mod weights;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// What one run of the binary gave.
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A command that sees `data` in this folder as the user's data folder, and uses no proxy.
fn sandboxed(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(folder)
        .env("DEIRI_DATA", "data")
        .env_remove("DEIRI_SEED")
        .env("NO_PROXY", "*");
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command
}

/// `deiri`, to be run in this folder.
fn binary(folder: &Path) -> Command {
    sandboxed(env!("CARGO_BIN_EXE_deiri"), folder)
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status();
    assert!(status.unwrap().success());
}

/// Runs `deiri` in a folder, with this text on its standard input.
fn deiri(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = binary(folder)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may exit without reading it all.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
