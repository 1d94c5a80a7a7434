//! Random GTP commands, and what their responses must be.

use anyhow::{Context, Result, bail, ensure};
use go_board::Color;
use go_engine::Seed;

use super::script::Script;
use crate::deiri::Deiri;

/// Caches fill in the first half of a run. After that, memory may grow by this much a quarter.
const MOST_GROWTH_KILOBYTES: u64 = 8 << 10;

/// From the peaks after each quarter. One step is no leak: a rare, hard question takes a large table.
fn leaks(peaks: &[u64]) -> bool {
    let grows = |from: u64, to: u64| to > from + MOST_GROWTH_KILOBYTES;
    matches!(*peaks, [_, half, later, end] if grows(half, later) && grows(later, end))
}

/// Whether a command was accepted. Refusals are fine, unless they own up to a fault.
fn judge(id: usize, command: &str, response: &str) -> Result<bool> {
    let (head, text) = response.split_once([' ', '\n']).unwrap_or((response, ""));
    if head == format!("={id}") {
        return Ok(true);
    }
    ensure!(head == format!("?{id}"), "the response is {response:?}");
    if text == "internal error" || ["genmove b", "genmove w"].contains(&command) {
        bail!("{text}");
    }
    ensure!(!text.starts_with("the engine chose"), "{text}");
    Ok(false)
}

pub(super) fn send(deiri: &Deiri, engine: &str, count: usize, seed: &Seed) -> Result<()> {
    let names = deiri
        .answers(engine, &["list_commands".to_owned()])?
        .concat();
    let script = || Script::new(&names, seed.stream(engine, Color::Black, 0));
    let lines = (script().enumerate()).map(|(id, command)| format!("{id} {command}"));
    let folder = tempfile::tempdir()?;
    // The script has no end, so the server is still there to be measured.
    let server = deiri.gtp(folder.path(), engine, lines)?;
    let (mut accepted, mut peaks) = (0, Vec::new());
    for (id, command) in script().take(count).enumerate() {
        let verdict = server.next().and_then(|it| judge(id, &command, &it));
        let place = || format!("{engine}, command {id}: {command:.200}");
        accepted += usize::from(verdict.with_context(place)?);
        if 4 * (id + 1) / count > 4 * id / count {
            peaks.extend(server.peak_kilobytes());
        }
    }
    println!("{engine}: {accepted} of {count} commands accepted, the rest refused");
    println!("  peak memory after each quarter, in kB: {peaks:?}");
    ensure!(!leaks(&peaks), "{engine} keeps growing");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{judge, leaks};

    #[test]
    fn steady_growth_is_a_leak_and_one_step_is_not() {
        assert!(leaks(&[30_000, 40_000, 50_000, 60_000]));
        assert!(!leaks(&[30_000, 46_000, 67_000, 69_000]));
    }

    #[test]
    fn a_refusal_is_fine_and_a_fault_is_not() {
        assert!(judge(7, "showboard", "=7 \n. .").unwrap());
        assert!(!judge(7, "undo", "?7 cannot undo").unwrap());
        for (command, response) in [
            ("undo", "=8"),
            ("undo", "stray text"),
            ("attack A1", "?7 internal error"),
            ("genmove b", "?7 out of ideas"),
            ("genmove B", "?7 the engine chose A1, which is illegal"),
        ] {
            assert!(judge(7, command, response).is_err(), "{response}");
        }
    }
}
