//! The GTP commands that read a position, whichever engine is playing.

use go_gtp::Command;

pub(crate) fn commands() -> Vec<Command> {
    Vec::new()
}
