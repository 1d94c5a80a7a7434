//! From bytes to command lines.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver};
use std::{mem, thread};

use go_engine::Stop;

use super::{Failure, Server};

/// Commands read but not yet run. With the longest line, it bounds the memory held.
const MOST_WAITING: usize = 64;
/// Enough of a comment to recognise GoGui's `# interrupt`.
const COMMENT_KEPT: usize = 16;

/// A line after the specification's preprocessing.
pub(super) struct Line {
    text: String,
    too_long: bool,
}

impl Line {
    /// The id as it was sent; empty if there is none.
    pub(super) fn id(&self) -> &str {
        let (word, rest) = first_word(&self.text);
        let cut_short = self.too_long && rest.is_empty();
        if !cut_short && word.bytes().all(|byte| byte.is_ascii_digit()) {
            word
        } else {
            ""
        }
    }

    /// The command's name and its arguments.
    pub(super) fn command(&self) -> Result<(&str, &str), Failure> {
        if self.too_long {
            let limit = Server::MAX_LINE;
            return Err(Failure::new(format!(
                "the line is longer than {limit} bytes"
            )));
        }
        Ok(first_word(&self.text[self.id().len()..]))
    }
}

/// What can stop a command.
#[derive(Clone, Default)]
pub(super) struct Signals {
    /// GoGui's `# interrupt`. Commands share one until it is raised, so it stops what was
    /// sent before it and never what follows, however late it arrives.
    pub(super) interrupt: Stop,
    /// Any further line, or the end of the input.
    pub(super) next_input: Stop,
}

/// The first word and what follows it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_matches(' ');
    text.split_once(' ').unwrap_or((text, ""))
}

/// Reads past blank lines and comments to the next command; `None` at the end.
/// `line_ended` hears of each line, and whether it was an interrupt. A line that is
/// too long is given at once, as it may never end, and its rest is left unread.
pub(super) fn next_command(
    input: &mut impl BufRead,
    mut line_ended: impl FnMut(bool),
) -> io::Result<Option<Line>> {
    let (mut text, mut too_long) = (Vec::new(), false);
    let mut comment = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\n' => {
                line_ended(
                    mem::take(&mut comment).trim_ascii() == b"# interrupt" && text.is_empty(),
                );
                if !text.is_empty() {
                    break;
                }
            }
            byte if byte.is_ascii_control() && byte != b'\t' => {}
            byte if byte == b'#' || !comment.is_empty() => {
                if comment.len() < COMMENT_KEPT {
                    comment.push(byte);
                }
            }
            b' ' | b'\t' if text.is_empty() => {}
            _ if text.len() == Server::MAX_LINE => {
                too_long = true;
                break;
            }
            b'\t' => text.push(b' '),
            byte => text.push(byte),
        }
        // Editors put a byte-order mark before a script of commands.
        if text == "\u{feff}".as_bytes() {
            text.clear();
        }
    }
    Ok((!text.is_empty()).then(|| Line {
        text: String::from_utf8_lossy(&text).into_owned(),
        too_long,
    }))
}

/// Reads on a thread of its own, and gives each command its signals.
pub(super) fn read_ahead(
    input: impl Read + Send + 'static,
) -> io::Result<Receiver<io::Result<(Line, Signals)>>> {
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
    let read = move || {
        let mut input = BufReader::new(input);
        let mut signals = Signals::default();
        let mut unfinished = false;
        loop {
            let skipped = if unfinished {
                input.skip_until(b'\n')
            } else {
                Ok(0)
            };
            let line = skipped.and_then(|_| {
                next_command(&mut input, |is_interrupt| {
                    signals.next_input.raise();
                    if is_interrupt {
                        mem::take(&mut signals.interrupt).raise();
                    }
                })
            });
            mem::take(&mut signals.next_input).raise();
            let Some(line) = line.transpose() else { break };
            let failed = line.is_err();
            unfinished = line.as_ref().is_ok_and(|line| line.too_long);
            if sender
                .send(line.map(|line| (line, signals.clone())))
                .is_err()
                || failed
            {
                break;
            }
        }
    };
    thread::Builder::new()
        .name("gtp-input".to_owned())
        .spawn(read)?;
    Ok(receiver)
}
