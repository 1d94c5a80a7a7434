//! The server's settings, and its loop of connections.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use go_board::Size;
use go_engine::{Engine, EngineError, Recipe, Registry, Stop};
use go_explain::usual_work;
use go_review::Reviewer;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::gate::Gate;
use crate::limits::{CONNECTIONS, ERRANDS, HEAD_BYTES, SEARCHES, SENDING_TIME, STUDIES};
use crate::review::MakeReviewer;
use crate::roster::Roster;
use crate::routes;
use crate::work::Places;

/// How often an idle server looks at its stop signal.
const POLL: Duration = Duration::from_millis(100);

/// Serves the board's page and answers its requests.
pub struct Server {
    pub(crate) roster: Roster,
    pub(crate) reviewer: Box<MakeReviewer>,
    pub(crate) gate: Gate,
    pub(crate) errands: Places,
    pub(crate) searches: Places,
    pub(crate) reviews: Places,
    pub(crate) problems: Places,
}

impl Server {
    /// Offers each of the registry's engines that needs no command or file. The
    /// `adviser` gives hints and overlays, and judges reviews.
    ///
    /// `build` makes every engine; [`Recipe::build`] will do unless engines are wrapped.
    pub fn new(
        registry: Registry,
        adviser: Recipe,
        build: fn(&Recipe) -> Result<Box<dyn Engine>, EngineError>,
    ) -> Server {
        let judge = adviser.clone();
        Server {
            roster: Roster::new(registry, adviser, build),
            reviewer: Box::new(move |size| {
                let mut reviewer = Reviewer::new(judge.kind().name(), build(&judge)?);
                reviewer.set_work(usual_work(&judge, size));
                Ok(reviewer)
            }),
            gate: Gate::default(),
            errands: Places::new(ERRANDS),
            searches: Places::new(SEARCHES),
            reviews: Places::new(STUDIES),
            problems: Places::new(STUDIES),
        }
    }

    /// Has this function make the reviewer for each game, given its board.
    #[must_use]
    pub fn with_reviewer(
        mut self,
        make: impl Fn(Size) -> Result<Reviewer, EngineError> + Send + Sync + 'static,
    ) -> Server {
        self.reviewer = Box::new(make);
        self
    }

    /// Says under each hint who gave it.
    #[must_use]
    pub fn with_adviser_name(mut self, name: impl Into<String>) -> Server {
        self.roster.adviser_name = Some(name.into());
        self
    }

    /// Offers this engine with these options instead of its defaults. A request still
    /// chooses its level.
    #[must_use]
    pub fn with_opponent(mut self, recipe: Recipe) -> Server {
        self.roster.offer(recipe);
        self
    }

    /// Gives this many threads to each search, where the engine takes them.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Server {
        self.roster.threads = threads;
        self
    }

    /// Also answers to this host name. Otherwise a request must be for `localhost` or a
    /// loopback address, or any address if the server listens beyond loopback.
    #[must_use]
    pub fn with_host(mut self, name: &str) -> Server {
        self.gate.names.push(name.to_ascii_lowercase());
        self
    }

    /// Serves until `stop` is raised, and then cancels the searches under way.
    pub fn run(mut self, listener: std::net::TcpListener, stop: &Stop) -> io::Result<()> {
        self.gate.is_public = !listener.local_addr()?.ip().is_loopback();
        listener.set_nonblocking(true)?;
        let (server, room) = (Arc::new(self), Arc::new(Semaphore::new(CONNECTIONS)));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = TcpListener::from_std(listener)?;
            while !stop.is_raised() {
                let Ok(Ok(place)) = timeout(POLL, Arc::clone(&room).acquire_owned()).await else {
                    continue;
                };
                match timeout(POLL, listener.accept()).await {
                    Ok(Ok((stream, _))) => {
                        let server = Arc::clone(&server);
                        tokio::spawn(async move {
                            converse(server, stream).await;
                            drop(place);
                        });
                    }
                    // Such as too many open files, which passes.
                    Ok(Err(_)) => sleep(POLL).await,
                    Err(_) => {}
                }
            }
            Ok(())
        })
    }
}

async fn converse(server: Arc<Server>, stream: TcpStream) {
    _ = stream.set_nodelay(true);
    let service = service_fn(move |request| {
        let response = routes::respond(Arc::clone(&server), request);
        async { Ok::<_, Infallible>(response.await) }
    });
    // A connection that breaks is only a person who left.
    _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(SENDING_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}
