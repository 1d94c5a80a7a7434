//! Another program's playout benchmark, as a black box.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use go_board::Size;

/// Runs the command and returns its playouts per CPU second.
pub(crate) fn rate(command: &str, size: Size, playouts: u32) -> Result<f64> {
    let command = command
        .replace("{size}", &size.to_string())
        .replace("{playouts}", &playouts.to_string());
    let words = shlex::split(&command).unwrap_or_default();
    let (program, args) = words
        .split_first()
        .with_context(|| format!("cannot split {command:?} into words"))?;
    let (wall, cpu) = (Instant::now(), children_cpu_time());
    let output = Command::new(program)
        .args(args)
        .stdin(Stdio::null())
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
    Ok(f64::from(playouts) / spent.as_secs_f64())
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
