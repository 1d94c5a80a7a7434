//! Runs a peer's program as a black box, for the benchmarks to compare with.

use std::io::{Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// Runs the command without a shell, once each `{name}` in it is filled in. Returns what it
/// printed for this input, and its CPU time.
pub fn run_peer(command: &str, fill: &[(&str, String)], input: &str) -> Result<(String, Duration)> {
    let mut words = shlex::split(command).unwrap_or_default();
    for word in &mut words {
        for (name, value) in fill {
            *word = word.replace(&format!("{{{name}}}"), value);
        }
    }
    let (program, args) = words
        .split_first()
        .with_context(|| format!("cannot split {command:?} into words"))?;
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let (wall, cpu) = (Instant::now(), children_cpu_time());
    let output = Command::new(program)
        .args(args)
        .stdin(stdin)
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{command} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let spent = children_cpu_time()
        .zip(cpu)
        .map_or(wall.elapsed(), |(after, before)| after - before);
    Ok((String::from_utf8_lossy(&output.stdout).into_owned(), spent))
}

#[cfg(unix)]
fn children_cpu_time() -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some(Duration::from_micros(
        (usage.user_time() + usage.system_time())
            .num_microseconds()
            .try_into()
            .ok()?,
    ))
}

/// Elsewhere the wall clock stands in.
#[cfg(not(unix))]
fn children_cpu_time() -> Option<Duration> {
    None
}
