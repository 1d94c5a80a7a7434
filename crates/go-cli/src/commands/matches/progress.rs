//! The running score and the time left, on stderr.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use go_arena::Progress;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const BAR: &str = "{wide_bar} {msg}";
/// How often a log file, which cannot show a bar, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub(super) struct Meter {
    bar: Option<ProgressBar>,
    /// When this run began, and the games that were done by then.
    start: Option<(Instant, u64)>,
    logged: Instant,
}

impl Meter {
    pub(super) fn new() -> Meter {
        let bar = ProgressStyle::with_template(BAR)
            .ok()
            .filter(|_| io::stderr().is_terminal());
        Meter {
            bar: bar.map(|style| {
                ProgressBar::no_length()
                    .with_style(style)
                    .with_finish(ProgressFinish::AndClear)
            }),
            start: None,
            logged: Instant::now(),
        }
    }

    pub(super) fn show(&mut self, progress: &Progress) {
        if self.start.is_none() && progress.done > 0 {
            tracing::info!(
                "resuming with {} of {} games played",
                progress.done,
                progress.total
            );
        }
        let (began, before) = *self.start.get_or_insert((Instant::now(), progress.done));
        let status = || status(progress, began.elapsed(), progress.done - before);
        if let Some(bar) = &self.bar {
            bar.set_message(status());
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        } else if self.logged.elapsed() >= LOG_INTERVAL {
            self.logged = Instant::now();
            tracing::info!("{}", status());
        }
    }
}

fn status(progress: &Progress, spent: Duration, played: u64) -> String {
    let mut parts = vec![
        format!("{}/{} games", progress.done, progress.total),
        format!("engine 1 at {}", progress.first),
    ];
    parts.extend((progress.faults > 0).then(|| format!("faults {}", progress.faults)));
    parts.extend(progress.sprt.map(|sprt| format!("LLR {:.2}", sprt.llr)));
    let left = spent.as_secs_f64() / played as f64 * (progress.total - progress.done) as f64;
    let bound = if progress.sprt.is_some() {
        "at most "
    } else {
        ""
    };
    parts.extend(
        Duration::try_from_secs_f64(left)
            .map(|left| format!("{bound}{} left", HumanDuration(left))),
    );
    parts.join(", ")
}
