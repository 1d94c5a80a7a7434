//! A child process whose pipes never block the caller, and which does not outlive it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Client, cpu};

/// Lines read but not yet taken. Beyond that the child waits.
const MOST_WAITING: usize = 16;
const STDERR_BYTES: usize = 1000;
const STDERR_LINES: usize = 5;
/// How long a dying child gets to finish its last words.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub(super) struct Process {
    child: Child,
    keeper: Option<Child>,
    input: Option<Sender<String>>,
    output: Receiver<String>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    pub(super) fn spawn(program: &str, arguments: &[String]) -> io::Result<Process> {
        let ((stdin, to_stdin), (from_stdout, stdout), (from_stderr, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let ((input, to_write), (read, output)) =
            (mpsc::channel(), mpsc::sync_channel(MOST_WAITING));
        let tail = Arc::default();
        let kept = Arc::clone(&tail);
        // Each thread ends when its pipe or channel closes, also if the spawn fails.
        thread::Builder::new().spawn(move || write_lines(to_write, to_stdin))?;
        thread::Builder::new().spawn(move || read_lines(from_stdout, read))?;
        let stderr_reader = thread::Builder::new().spawn(move || keep_tail(from_stderr, &kept))?;

        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);
        let mut keeper = start_keeper(&mut command);
        let child = command.spawn().inspect_err(|_| dismiss(&mut keeper))?;
        Ok(Process {
            child,
            keeper,
            input: Some(input),
            output,
            stderr: tail,
            stderr_reader,
        })
    }

    /// A child that has gone shows as the end of its output.
    pub(super) fn write_line(&self, line: &str) {
        if let Some(input) = &self.input {
            _ = input.send(format!("{line}\n"));
        }
    }

    /// The next line of stdout, without trailing space.
    pub(super) fn read_line(&self, patience: Duration) -> Result<String, RecvTimeoutError> {
        self.output.recv_timeout(patience)
    }

    /// The CPU time of the child and its descendants, if the system tells.
    pub(super) fn cpu_time(&self) -> Option<Duration> {
        cpu::used_by(self.child.id())
    }

    /// How the child ended, if it does so soon.
    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        wait_for(LAST_WORDS, || self.child.try_wait().ok().flatten())
    }

    /// Asks the child to quit, and gives it time to save its work.
    pub(super) fn quit(mut self, patience: Duration) {
        self.write_line("quit");
        self.input = None;
        wait_for(patience, || self.child.try_wait().ok().flatten());
    }

    /// Ends the child and gives the last lines of its stderr.
    pub(super) fn last_words(mut self) -> String {
        self.kill();
        wait_for(LAST_WORDS, || {
            self.stderr_reader.is_finished().then_some(())
        });
        self.stderr_tail()
    }

    pub(super) fn stderr_tail(&self) -> String {
        let mut bytes = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(bytes.make_contiguous());
        let lines: Vec<_> = (text.lines().map(str::trim))
            .filter(|line| !line.is_empty())
            .map(|line| line.replace(char::is_control, " "))
            .collect();
        lines[lines.len().saturating_sub(STDERR_LINES)..].join(" | ")
    }

    fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        dismiss(&mut self.keeper);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Puts the child in a process group whose leader kills the group when its own input
/// closes. That happens however this process ends, even by SIGKILL, and also reaches
/// whatever a wrapper script has started.
#[cfg(unix)]
fn start_keeper(child: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    let keeper = Command::new("/bin/sh")
        .args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .ok()?;
    child.process_group(keeper.id().cast_signed());
    Some(keeper)
}

/// The child shares the console, so Ctrl-C reaches it too.
#[cfg(not(unix))]
fn start_keeper(_: &mut Command) -> Option<Child> {
    None
}

fn dismiss(keeper: &mut Option<Child>) {
    if let Some(mut keeper) = keeper.take() {
        // Waiting closes its input first.
        _ = keeper.wait();
    }
}

fn wait_for<T>(patience: Duration, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match poll() {
            None if start.elapsed() < patience => thread::sleep(Duration::from_millis(1)),
            outcome => return outcome,
        }
    }
}

fn write_lines(lines: Receiver<String>, mut pipe: impl Write) {
    _ = lines
        .iter()
        .try_for_each(|line| pipe.write_all(line.as_bytes()));
}

/// An endless line comes out in pieces, each too long to be a response.
fn read_lines(pipe: impl Read, lines: SyncSender<String>) {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    let longest = Client::MAX_RESPONSE as u64 + 1;
    while let Ok(1..) = pipe.by_ref().take(longest).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line);
        // Trimmed, a piece could pass for a whole line.
        let is_piece = line.len() > Client::MAX_RESPONSE;
        let text = if is_piece { &*text } else { text.trim_end() };
        if lines.send(text.to_owned()).is_err() {
            break;
        }
        line.clear();
    }
}

fn keep_tail(mut pipe: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = pipe.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[..length]);
        let excess = tail.len().saturating_sub(STDERR_BYTES);
        tail.drain(..excess);
    }
}
