//! Reading lines, and the threads that search.

use std::io::{self, BufRead, Read, Write};
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use go_engine::{Decision, Engine, Request, Seed};
use go_eval::Cache;
use go_mcts::TreeSearch;
use serde_json::{Map, Value, json};

use crate::Settings;
use crate::fields::{Complaint, Fields};
use crate::query::Query;
use crate::queue::{Job, Queue};
use crate::response::{Report, no_results};

/// The release of KataGo whose protocol this is. Clients choose their features by it.
const PROTOCOL: &str = "1.17.2";

/// An analysis engine.
pub struct Server {
    engine: TreeSearch,
    cache: Arc<Cache>,
    model: String,
    settings: Settings,
    threads: usize,
    waits: bool,
}

impl Server {
    /// The longest line, in bytes.
    pub const LONGEST_LINE: usize = 1 << 20;
    /// The most moves in a query.
    pub const MOST_MOVES: usize = 5000;
    /// The most turns that may wait for a thread.
    pub const MOST_WAITING: usize = 100_000;
    /// The most bytes that their queries may have had.
    pub const MOST_WAITING_BYTES: usize = 128 << 20;
    /// The megabytes of all search trees together.
    pub const TREE_MEGABYTES: u64 = 256;

    /// A server that searches with this engine's evaluator, on every core.
    pub fn new(engine: TreeSearch) -> Server {
        let cache = Cache::shared();
        Server {
            engine: engine
                .with_cache(Arc::clone(&cache))
                .with_reuse(false)
                .with_pondering(false),
            cache,
            model: "builtin".to_owned(),
            settings: Settings::default(),
            threads: thread::available_parallelism().map_or(1, NonZero::get),
            waits: true,
        }
    }

    /// Names the network, for `query_models`.
    #[must_use]
    pub fn with_model(self, name: impl Into<String>) -> Server {
        Server {
            model: name.into(),
            ..self
        }
    }

    /// Sets what holds where a query is silent.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Server {
        Server { settings, ..self }
    }

    /// Uses this many cores.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Server {
        Server {
            threads: threads.max(1),
            ..self
        }
    }

    /// Says whether the queue is finished at the end of the input, as it is by default.
    #[must_use]
    pub fn with_waiting(self, waits: bool) -> Server {
        Server { waits, ..self }
    }

    /// Answers until the input ends or the output fails.
    pub fn serve(&self, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        let run = Run {
            server: self,
            queue: Queue::default(),
            output: Mutex::new(Ok(output)),
        };
        let read = thread::scope(|scope| {
            // Even on one core, an endless ponder must not hold up every other query.
            let start = |_| {
                thread::Builder::new()
                    .spawn_scoped(scope, || run.work())
                    .map(drop)
            };
            let read = (0..self.workers())
                .try_for_each(start)
                .and_then(|()| run.read(input));
            if read.is_err() || !self.waits {
                run.queue.terminate(|_| true);
            }
            run.queue.close();
            read
        });
        let output = run
            .output
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        read.and(output.map(drop))
    }

    fn workers(&self) -> usize {
        self.threads.max(2)
    }
}

struct Run<'a, W> {
    server: &'a Server,
    queue: Queue,
    /// Its first failure takes its place.
    output: Mutex<io::Result<W>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<W: Write + Send> Run<'_, W> {
    fn send(&self, message: &Value) {
        let (line, mut output) = (format!("{message}\n"), lock(&self.output));
        if let Ok(writer) = &mut *output
            && let Err(error) = writer
                .write_all(line.as_bytes())
                .and_then(|()| writer.flush())
        {
            *output = Err(error);
            self.queue.terminate(|_| true);
        }
    }

    fn read(&self, mut input: impl BufRead) -> io::Result<()> {
        let (mut line, most) = (Vec::new(), Server::LONGEST_LINE);
        while lock(&self.output).is_ok() {
            line.clear();
            if (&mut input)
                .take(most as u64 + 1)
                .read_until(b'\n', &mut line)?
                == 0
            {
                break;
            }
            if line.len() > most && !line.ends_with(b"\n") {
                self.send(&json!({"error": format!("A line may have {most} bytes at most")}));
                input.skip_until(b'\n')?;
            } else if !line.trim_ascii().is_empty() {
                self.answer(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line));
            }
        }
        Ok(())
    }

    fn answer(&self, line: &[u8]) {
        let mut object: Map<String, Value> = match serde_json::from_slice(line) {
            Ok(object) => object,
            Err(cause) => {
                return self.send(&json!({"error": format!("Not a JSON object: {cause}")}));
            }
        };
        let Some(Value::String(id)) = object.remove("id") else {
            return self.send(&json!({"error": "A query must have a string for its \"id\""}));
        };
        let done = match object.contains_key("action") {
            true => self.act(&id, object),
            false => self.enqueue(&id, Fields(object), line.len()),
        };
        if let Err(complaint) = done {
            self.send(&complaint.to_json("error", &id));
        }
    }

    fn enqueue(&self, id: &str, fields: Fields, bytes: usize) -> Result<(), Complaint> {
        let mut warn = |it: Complaint| self.send(&it.to_json("warning", id));
        let query = Query::read(id, fields, self.server.settings, &mut warn)?;
        let full = || Complaint::new("analyzeTurns", "The queue is full: ask again later");
        self.queue.add(query, bytes).then_some(()).ok_or_else(full)
    }

    fn act(&self, id: &str, object: Map<String, Value>) -> Result<(), Complaint> {
        let (mut echo, mut fields) = (Value::Object(object.clone()), Fields(object));
        let mut dropped = Vec::new();
        match fields.require::<String>("action")?.as_str() {
            "query_version" => {
                echo["version"] = PROTOCOL.into();
                echo["git_hash"] = "<omitted>".into();
                echo["deiri_version"] = env!("CARGO_PKG_VERSION").into();
            }
            "query_models" => {
                let name = &self.server.model;
                echo["models"] = json!([{
                    "name": name,
                    "internalName": name,
                    "maxBatchSize": 1,
                    "usesHumanSLProfile": false,
                    "usingFP16": "false",
                }]);
            }
            "clear_cache" => self.server.cache.clear(),
            action @ ("terminate" | "terminate_all") => {
                let target = (action == "terminate").then(|| fields.require("terminateId"));
                let target: Option<String> = target.transpose()?;
                let turns: Option<Vec<usize>> = fields.take("turnNumbers")?;
                dropped = self.queue.terminate(|job| {
                    target.as_ref().is_none_or(|it| *it == job.query.id)
                        && turns.as_ref().is_none_or(|it| it.contains(&job.turn))
                });
            }
            _ => {
                let known = "query_version, query_models, clear_cache, terminate or terminate_all";
                return Err(Complaint::new("action", format!("Must be {known}")));
            }
        }
        echo["id"] = id.into();
        self.send(&echo);
        dropped.iter().for_each(|job| self.send(&no_results(job)));
        Ok(())
    }

    fn work(&self) {
        while let Some((job, unfinished)) = self.queue.take() {
            self.search(&job, (self.server.threads / unfinished).max(1));
            self.queue.finish(&job);
        }
    }

    fn search(&self, job: &Job, threads: usize) {
        let (query, began) = (&job.query, Instant::now());
        let (game, color) = query.at(job.turn);
        let megabytes = Server::TREE_MEGABYTES / self.server.workers() as u64;
        let mut engine = self
            .server
            .engine
            .clone()
            .with_threads(threads)
            .with_memory(megabytes);
        let raw = engine.evaluate(&game, color);
        let report = Report {
            job,
            game: &game,
            color,
            raw: &raw,
            judge: &self.server.engine,
        };

        let [first, every] = query.reports;
        let due = Mutex::new(first.or(every).and_then(|it| began.checked_add(it)));
        let show = |decision: &Decision| {
            let mut due = lock(&due);
            if due.is_some_and(|it| Instant::now() >= it) {
                self.send(&report.json(decision, false));
                *due = every.and_then(|it| Instant::now().checked_add(it));
            }
        };
        let deadline = query.settings.time.and_then(|it| began.checked_add(it));
        let seed = Seed::new("analysis");
        // The look at the position itself is a visit.
        let mut request = Request::new(&game, color, &seed)
            .with_analysis()
            .with_detail()
            .with_bans(&query.bans)
            .with_budget(query.settings.visits - 1)
            .with_stop(deadline.map_or_else(|| job.stop.clone(), |it| job.stop.at(it)));
        if first.or(every).is_some() {
            request = request.with_observer(&show);
        }
        self.send(&match engine.decide(&request) {
            Ok(decision) => report.json(&decision, true),
            Err(cause) => json!({"error": cause.to_string(), "id": query.id}),
        });
    }
}
