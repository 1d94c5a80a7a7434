//! One command and its response, within a time limit.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use go_engine::{Request, Stop};

use super::process::Process;
use super::{Client, Fault};

/// How often a wait looks at the stop signal.
const POLL: Duration = Duration::from_millis(20);
/// Beyond a fallen flag, so that a slow move is a loss on time and not a hang.
const CLOCK_GRACE: Duration = Duration::from_secs(2);
/// For a program that has been asked to interrupt its search.
const INTERRUPT_GRACE: Duration = Duration::from_secs(1);

/// How long to wait for one response.
#[derive(Clone)]
pub(super) struct Patience {
    limit: Duration,
    stop: Option<Stop>,
}

impl Patience {
    pub(super) fn fixed(limit: Duration) -> Patience {
        Patience { limit, stop: None }
    }

    /// On a clock the program plans its own time, so the stop's deadline binds only without one.
    pub(super) fn for_request(request: &Request, otherwise: Duration) -> Patience {
        let flag = request.clock().and_then(|clock| clock.limit());
        let deadline = request.stop().and_then(Stop::deadline);
        let limit = flag
            .map(|flag| flag.saturating_add(CLOCK_GRACE))
            .or(deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())));
        Patience {
            limit: limit.unwrap_or(otherwise),
            stop: request.stop().cloned(),
        }
    }

    pub(super) fn at_most(&self, limit: Duration) -> Patience {
        Patience {
            limit: self.limit.min(limit),
            stop: self.stop.clone(),
        }
    }

    fn is_interrupted(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_interrupted)
    }
}

/// A command that has been sent.
pub(super) struct Exchange<'a> {
    process: &'a Process,
    patience: Patience,
    start: Instant,
    /// Whether the program takes GoGui's interrupt, until that has been sent.
    interruptible: bool,
}

impl<'a> Exchange<'a> {
    pub(super) fn begin(
        process: &'a Process,
        command: &str,
        patience: &Patience,
        interruptible: bool,
    ) -> Exchange<'a> {
        process.write_line(command);
        Exchange {
            process,
            patience: patience.clone(),
            start: Instant::now(),
            interruptible,
        }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// A whole response, without its `=`.
    pub(super) fn response(&mut self) -> Result<String, Fault> {
        let first = self.first_line()?;
        self.rest(first)
    }

    /// The line that opens a response, with its `=` or `?`.
    pub(super) fn first_line(&mut self) -> Result<String, Fault> {
        loop {
            let line = self.line()?;
            if line.starts_with(['=', '?']) {
                return Ok(line);
            } else if !line.is_empty() {
                return Err(Fault::garbage(&line));
            }
        }
    }

    /// Reads on from the first line to the end of the response.
    pub(super) fn rest(&mut self, mut text: String) -> Result<String, Fault> {
        loop {
            if text.len() > Client::MAX_RESPONSE {
                return Err(Fault::garbage(&text));
            }
            let line = self.line()?;
            if line.is_empty() {
                let body = text[1..].trim();
                return if text.starts_with('=') {
                    Ok(body.to_owned())
                } else {
                    Err(Fault::Refusal(format!("{body:.200}")))
                };
            }
            text = text + "\n" + &line;
        }
    }

    pub(super) fn line(&mut self) -> Result<String, Fault> {
        loop {
            match self.process.read_line(POLL) {
                Ok(line) if line.len() > Client::MAX_RESPONSE => return Err(Fault::garbage(&line)),
                // Endless empty lines are a hang too.
                Ok(line) if self.elapsed() <= self.patience.limit.saturating_add(POLL) => {
                    return Ok(line);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::Crash("it closed its output".to_owned()));
                }
                _ => {}
            }
            if self.patience.is_interrupted() {
                if !std::mem::take(&mut self.interruptible) {
                    return Err(Fault::Interrupted);
                }
                self.process.write_line("# interrupt");
                self.patience = Patience::fixed(self.elapsed() + INTERRUPT_GRACE);
            } else if self.elapsed() > self.patience.limit {
                return Err(Fault::Hang(self.patience.limit));
            }
        }
    }
}
