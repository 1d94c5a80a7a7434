//! Logs, results and the exit status.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

/// An error in how the program was called, which exits with status 2.
#[derive(Debug)]
pub(crate) struct Usage(String);

impl Usage {
    pub(crate) fn new(message: impl fmt::Display) -> Usage {
        Usage(message.to_string())
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Lizzie reads stderr as if it were GTP, so no log line may start with `info`,
/// `play`, `=` or `?`, or hold ` -> `.
struct Prefixed;

impl<S, N> FormatEvent<S, N> for Prefixed
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut text = String::new();
        context.format_fields(Writer::new(&mut text), event)?;
        let kind = match *event.metadata().level() {
            Level::ERROR => "error: ",
            Level::WARN => "warning: ",
            _ => "",
        };
        text.lines()
            .try_for_each(|line| writeln!(writer, "deiri: {kind}{}", line.replace(" -> ", " → ")))
    }
}

/// Sends logs to stderr, at the level that `DEIRI_LOG` names.
pub(crate) fn start_logging() {
    let level = std::env::var("DEIRI_LOG")
        .ok()
        .and_then(|level| level.parse().ok())
        .unwrap_or(LevelFilter::INFO);
    // A program that embeds the front end may have a logger of its own.
    _ = tracing_subscriber::fmt()
        .log_internal_errors(false)
        .with_max_level(level)
        .with_writer(io::stderr)
        .event_format(Prefixed)
        .try_init();
}

/// Writes one line of results. Unlike `println!`, it does not panic on a closed pipe.
pub(crate) fn print(line: impl fmt::Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{line}").map_err(on_stdout)
}

/// The same for a command that must go on after its reader has left, since it has a
/// file to finish or a verdict to give in its status.
pub(crate) fn print_if_read(line: impl fmt::Display) -> io::Result<()> {
    match print(line) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// Standard output, with errors that name it.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).map_err(on_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(on_stdout)
    }
}

/// For `map_err`: says that standard output failed, and not a file.
pub(crate) fn on_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("standard output: {error}"))
}

/// The status of a command that has reported its own failures.
pub(crate) fn status(succeeded: bool) -> ExitCode {
    if succeeded {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// Reports an error, if there is one, and picks the status.
pub(crate) fn exit_status(outcome: Result<ExitCode>) -> ExitCode {
    let error = match outcome {
        Ok(status) => return status,
        Err(error) => error,
    };
    // Whoever closed the pipe has all the output that they wanted.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "deiri: error: {error:#}");
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}
