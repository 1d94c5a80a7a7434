//! File names for a terminal.

use std::path::Path;

/// Stands in for [`Path::display`], which lets a name steer the terminal.
pub trait Shown {
    /// The name, with controls and changes of writing direction spelt out, as in `\u{1b}`.
    fn shown(&self) -> String;
}

impl Shown for Path {
    fn shown(&self) -> String {
        let mut shown = String::new();
        for c in self.to_string_lossy().chars() {
            if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                shown.extend(c.escape_default());
            } else {
                shown.push(c);
            }
        }
        shown
    }
}
