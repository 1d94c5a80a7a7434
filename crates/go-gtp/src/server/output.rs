//! From replies to bytes.

use std::io::{self, Write};

use super::Reply;
use crate::join;

/// One response, which a command may begin to send while it is still running.
pub(super) struct Response<'a, W> {
    output: W,
    id: &'a str,
    /// How sending has gone, once the `=` is out.
    streaming: Option<io::Result<()>>,
}

impl<'a, W: Write> Response<'a, W> {
    pub(super) fn new(output: W, id: &'a str) -> Response<'a, W> {
        Response {
            output,
            id,
            streaming: None,
        }
    }

    /// Sends these lines now, after `=` on a line of its own. Says whether anyone is reading.
    pub(super) fn stream(&mut self, text: &str) -> bool {
        let opened = self
            .streaming
            .take()
            .unwrap_or_else(|| writeln!(self.output, "={}", self.id));
        let text: String = clean_lines(text).map(|line| line + "\n").collect();
        let sent = opened.and_then(|()| self.send(&text));
        self.streaming.insert(sent).is_ok()
    }

    pub(super) fn finish(mut self, reply: &Reply) -> io::Result<()> {
        if self.streaming.is_none() {
            let (sign, text) = match reply {
                Ok(text) => ('=', text.as_str()),
                Err(failure) => ('?', failure.message()),
            };
            // A board starts on a line of its own.
            let gap = text.starts_with('\n').then(String::new);
            let text = join(gap.into_iter().chain(clean_lines(text)), "\n");
            return self.send(&format!("{sign}{} {text}\n\n", self.id));
        }
        match reply {
            Ok(text) => _ = self.stream(text),
            // It is too late for a `?`.
            Err(failure) => tracing::error!("{failure}"),
        }
        self.streaming.take().transpose()?;
        self.send("\n")
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }
}

/// A blank line would end the response early, so none is kept.
fn clean_lines(text: &str) -> impl Iterator<Item = String> {
    let lines = text.lines().map(|line| line.replace(char::is_control, " "));
    lines.filter(|line| !line.trim().is_empty())
}
