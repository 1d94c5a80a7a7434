//! Work that runs beside the server, a few pieces at a time, and ends when its asker leaves.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use go_engine::Stop;
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::limits::WAITING_TIME;
use crate::refusal::{Answer, Refusal};

/// Raises its signal when dropped, as a request's future and body are once the
/// connection closes.
#[derive(Default)]
struct Leash(Stop);

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Room for so many pieces of work. A place is held until the work has really ended.
pub(crate) struct Places(Arc<Semaphore>);

impl Places {
    pub(crate) fn new(count: usize) -> Places {
        Places(Arc::new(Semaphore::new(count)))
    }

    async fn take(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let place = timeout(WAITING_TIME, Arc::clone(&self.0).acquire_owned()).await;
        place.ok().and_then(Result::ok).ok_or_else(|| {
            let message = "the engines are busy with other requests; try again in a moment";
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
        })
    }

    pub(crate) async fn run(&self, work: impl FnOnce(&Stop) -> Answer + Send + 'static) -> Answer {
        let (place, leash) = (self.take().await?, Leash::default());
        let stop = leash.0.clone();
        let running = spawn_blocking(move || {
            let _place = place;
            work(&stop)
        });
        running.await.map_err(Refusal::failed)?
    }

    /// Runs long work that reports its progress.
    pub(crate) async fn stream(
        &self,
        work: impl FnOnce(&Stop, Box<dyn Fn(Value) + Send + Sync>) -> Answer + Send + 'static,
    ) -> Result<Lines, Refusal> {
        let (place, leash) = (self.take().await?, Leash::default());
        let (stop, (sender, lines)) = (leash.0.clone(), mpsc::channel(8));
        spawn_blocking(move || {
            let teller = sender.clone();
            // A slow reader misses some progress, and never holds the work up.
            let tell = move |news| _ = teller.try_send(json!({"progress": news}));
            let answer = work(&stop, Box::new(tell));
            drop(place);
            _ = sender.blocking_send(answer.unwrap_or_else(|it| json!({"error": it.message})));
        });
        Ok(Lines {
            lines,
            _leash: leash,
        })
    }
}

/// A body with a line of JSON for each report, of which the last is the answer.
pub(crate) struct Lines {
    lines: mpsc::Receiver<Value>,
    _leash: Leash,
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let frame = |line: Value| Ok(Frame::data(format!("{line}\n").into()));
        self.lines.poll_recv(context).map(|line| line.map(frame))
    }
}
