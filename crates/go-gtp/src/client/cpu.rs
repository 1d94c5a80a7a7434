//! The CPU time of another process, as the system reports it.

use std::fs;
use std::process::Command;
use std::time::Duration;

/// The unit of `/proc/PID/stat`, which Linux keeps fixed whatever its own tick.
const TICK: Duration = Duration::from_millis(10);

pub(super) fn used_by(pid: u32) -> Option<Duration> {
    if cfg!(target_os = "linux") {
        from_proc(pid)
    } else if cfg!(unix) {
        from_ps(pid)
    } else {
        None
    }
}

/// Counts descendants, living or reaped: the engine may run under a wrapper script.
fn from_proc(pid: u32) -> Option<Duration> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    // The name, in brackets, may hold spaces. Fields 14 to 17 are the times.
    let times = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(4);
    let own = TICK
        * times
            .filter_map(|ticks| ticks.parse::<u32>().ok())
            .sum::<u32>();
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let children: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    let children = children
        .split_whitespace()
        .filter_map(|pid| from_proc(pid.parse().ok()?));
    Some(own + children.sum::<Duration>())
}

fn from_ps(pid: u32) -> Option<Duration> {
    let output = Command::new("ps")
        .args(["-o", "time=", "-p", &pid.to_string()])
        .output();
    parse_ps_time(&String::from_utf8(output.ok()?.stdout).ok()?)
}

/// `[DAYS-][HOURS:]MINUTES:SECONDS`, where the seconds may have a fraction.
fn parse_ps_time(text: &str) -> Option<Duration> {
    let parts = text
        .trim()
        .rsplit([':', '-'])
        .zip([1.0, 60.0, 3600.0, 86400.0]);
    let seconds = parts.map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit));
    Duration::try_from_secs_f64(seconds.sum::<Option<f64>>()?).ok()
}

#[test]
fn ps_times_are_read_in_each_systems_form() {
    assert_eq!(
        parse_ps_time("  1:02.50\n"),
        Some(Duration::from_millis(62_500))
    );
    assert_eq!(
        parse_ps_time("1-02:00:03"),
        Some(Duration::from_secs(93_603))
    );
    assert_eq!(parse_ps_time(""), None);
}
