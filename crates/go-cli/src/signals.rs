//! What signals do to the program.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use go_engine::Stop;

/// A second Ctrl-C this long after the first ends an engine that does not listen.
/// Sooner, it could only cut the saving short.
const PATIENCE: Duration = Duration::from_secs(1);

/// A handler for Ctrl-C, a hang-up or a polite kill, which raises this signal.
pub(crate) fn on_interrupt(stop: &Stop) -> impl FnMut() + Send + 'static {
    let (stop, mut first) = (stop.clone(), None);
    move || {
        if first.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            std::process::exit(130);
        }
        stop.raise();
    }
}

/// Runs `handler` at Ctrl-C, a hang-up or a polite kill. If one of them is ignored, as under nohup,
/// it stays so, and only the kill is handled.
pub(crate) fn handle(handler: impl FnMut() + Send + 'static) {
    let handler = Arc::new(Mutex::new(handler));
    let call = move || _ = handler.lock().map(|mut handler| handler());
    let handled = ctrlc::try_set_handler(call.clone());
    #[cfg(unix)]
    if handled.is_err()
        && let Ok(mut kills) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])
    {
        std::thread::spawn(move || kills.forever().for_each(|_| call()));
    }
    drop(handled);
}

/// Makes a write past `ulimit -f` fail as on a full disk, instead of killing the
/// program. Call it before any thread starts, so that they all inherit it.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};

        _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    }
}
