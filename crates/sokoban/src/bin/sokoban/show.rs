//! Replaying a solution.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use sokoban::Level;

const WALK_PAUSE: Duration = Duration::from_millis(30);
const PUSH_PAUSE: Duration = Duration::from_millis(90);

/// Animates the solution on a terminal. Elsewhere it prints the board after each push.
pub(crate) fn replay(level: &Level, lurd: &str) -> io::Result<()> {
    let animate =
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    // On Windows this switches escape sequences on.
    let mut out = anstream::AutoStream::always_ansi(io::stdout());
    let mut level = level.clone();
    let height = level.to_string().lines().count() + 2;
    writeln!(out, "\n{level}start")?;
    let mut pushes = 0;
    for (index, letter) in lurd.chars().enumerate() {
        level.step(letter).map_err(io::Error::other)?;
        let is_push = letter.is_ascii_uppercase();
        pushes += usize::from(is_push);
        let frame = format!("\n{level}move {}, push {pushes}\n", index + 1);
        if animate {
            std::thread::sleep(if is_push { PUSH_PAUSE } else { WALK_PAUSE });
            // Go up over the last frame, and clear the rest of each line.
            write!(out, "\x1b[{height}A{}", frame.replace('\n', "\x1b[K\n"))?;
        } else if is_push {
            write!(out, "{frame}")?;
        }
        out.flush()?;
    }
    writeln!(out)
}
