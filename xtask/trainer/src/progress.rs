//! Progress on stderr: a bar on a terminal, and a line for each tenth in a log.

use indicatif::{ProgressBar, ProgressStyle};

pub(crate) struct Progress {
    bar: ProgressBar,
    task: &'static str,
    total: usize,
    tenths: usize,
}

impl Progress {
    pub(crate) fn new(task: &'static str, total: usize) -> Progress {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {eta} {msg}");
        let bar = ProgressBar::new(total as u64)
            .with_prefix(task)
            .with_style(style.expect("the template is valid"));
        Progress {
            bar,
            task,
            total: total.max(1),
            tenths: 0,
        }
    }

    /// `note` is asked for once in each tenth.
    pub(crate) fn reach(&mut self, done: usize, note: impl FnOnce() -> String) {
        self.bar.set_position(done as u64);
        let tenths = done * 10 / self.total;
        if std::mem::replace(&mut self.tenths, tenths) == tenths {
            return;
        }
        if self.bar.is_hidden() {
            eprintln!("{}: {}% {}", self.task, 10 * tenths, note());
        } else {
            self.bar.set_message(note());
        }
    }
}
