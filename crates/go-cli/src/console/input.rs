//! Lines from the player, or the news that there will be no more.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use go_engine::Stop;

use crate::signals::on_interrupt;

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;

/// Long enough for the reading thread to hand a line over.
const PENDING: Duration = Duration::from_millis(250);

/// Standard input, read on a thread of its own so that Ctrl-C can end the wait.
pub(super) struct Input {
    lines: Receiver<Option<String>>,
    pub(super) stop: Stop,
}

impl Input {
    pub(super) fn open() -> anyhow::Result<Input> {
        let (sender, lines) = sync_channel(1);
        let waker = sender.clone();
        let stop = Stop::new();
        let mut raise = on_interrupt(&stop);
        ctrlc::set_handler(move || {
            raise();
            drop(waker.try_send(None));
        })?;
        thread::Builder::new().spawn(move || forward(&sender))?;
        Ok(Input { lines, stop })
    }

    /// The next line; `None` at the end of input or after Ctrl-C.
    pub(super) fn line(&self) -> Option<String> {
        let wanted = || !self.stop.is_raised();
        wanted()
            .then(|| self.lines.recv().ok())??
            .filter(|_| wanted())
    }

    /// The next line if it has been sent already, since a program may be waiting for this one to end.
    pub(super) fn pending(&self) -> Option<String> {
        self.lines.recv_timeout(PENDING).ok()?
    }
}

fn forward(lines: &SyncSender<Option<String>>) {
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    while let Ok(length @ 1..) = (&mut stdin)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut bytes)
    {
        if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
            drop(stdin.skip_until(b'\n'));
        }
        let line = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
        drop(lines.send(Some(line.trim().to_owned())));
        bytes.clear();
    }
    drop(lines.send(None));
}
