//! The metamachine as an engine.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use go_board::Margin;
use go_engine::{Assessment, Decision, Engine, EngineError, Kind, Recipe, Request, Setting, Spec};
use go_file::Output;

use crate::book::Book;
use crate::export::EXPORT;
use crate::file::TreeFile;
use crate::machine::{BATCH, Machine, Reach};
use crate::oracle::MOST_CANDIDATES;
use crate::pool::Pool;
use crate::{Error, export, import, record};

/// The engine `meta`.
pub const KIND: Kind = Kind::new(
    "meta",
    "the metamachine: plays another engine's top moves out",
    |recipe| Ok(Box::new(Meta::new(recipe)?)),
)
.with_revision(4)
.with_portrait("looks ahead by playing a simple engine's ideas out to the end")
.with_settings(&[
    Setting::number(
        "top",
        1,
        MOST_CANDIDATES as u64,
        "the oracle's moves to try in a position",
    )
    .with_default("2"),
    Setting::number(
        "depth",
        1,
        1000,
        "moves of the main line at which to try them",
    )
    .with_default("1"),
    Setting::number("playouts", 1, 1_000_000, "the most play-outs for one move").with_default("64"),
    Setting::text("tree", "a file that keeps the tree between runs"),
    Setting::number(
        "memory",
        1,
        1_000_000,
        "megabytes at which a tree that has no file starts again",
    )
    .with_default("1024"),
    Setting::number(
        "jobs",
        1,
        BATCH as u64,
        "oracles to run at once; the moves stay the same",
    )
    .with_default("1")
    .speed_only(),
    Setting::number(
        "timeout",
        1,
        86_400,
        "seconds after which an outside oracle is restarted",
    )
    .with_default("60")
    .speed_only(),
    Setting::text("oracle", "the spec of the engine to ask; it must come last")
        .with_default("wally"),
]);

/// The metamachine. Clones share one tree and its oracles, so that a GTP server can
/// have one as its engine and another behind its [commands](Meta::commands).
#[derive(Clone)]
pub struct Meta(Arc<Mutex<Machine>>);

impl Meta {
    /// Starts the oracle and loads the tree that a recipe of [`KIND`] names.
    pub fn new(recipe: &Recipe) -> Result<Meta, Error> {
        let number = |key| recipe.number(key).unwrap_or(1);
        let oracle = resolve_oracle(recipe)?;
        let name = format!("{oracle} (revision {})", oracle.kind().revision())
            .replace(char::is_control, " ");
        let pool = Pool::new(
            oracle,
            number("jobs") as usize,
            Duration::from_secs(number("timeout")),
        )?;
        let mut book = Book::default();
        let file = recipe
            .text("tree")
            .map(|path| TreeFile::open(Path::new(path), &name, &mut book));
        Ok(Meta(Arc::new(Mutex::new(Machine {
            reach: Reach {
                top: number("top") as usize,
                depth: number("depth") as usize,
                playouts: number("playouts"),
            },
            oracle: name,
            most_bytes: number("memory") << 20,
            pool,
            file: file.transpose()?,
            book,
        }))))
    }

    /// The alpha-beta value of the position. Moves in the tree that have no value yet are
    /// played out first, but candidates are added only where the tree has no value at all.
    /// It is `None` if the request's stop or budget comes before any.
    pub fn score(&self, request: &Request) -> Result<Option<Margin>, Error> {
        let mut machine = self.machine();
        machine.make_room();
        let depth = machine.margin(request).map_or(machine.reach.depth, |_| 0);
        machine.decide(request, depth)?;
        Ok(machine.margin(request))
    }

    /// Adds every variation of every game in an SGF file, and counts the new moves.
    /// After an error nothing has been added.
    pub fn import_sgf(&self, path: impl AsRef<Path>) -> Result<usize, Error> {
        let mut records = Vec::new();
        for game in go_sgf::read(path)? {
            game.warnings()
                .iter()
                .for_each(|warning| tracing::warn!("{warning}"));
            records.extend(import::records(&game)?);
        }
        let mut machine = self.machine();
        let before = machine.book.len();
        records.retain(|record| {
            let known = machine.book.len();
            record::absorb(record, "", &mut machine.book).is_ok() && machine.book.len() > known
        });
        machine.keep(&records);
        Ok(machine.book.len() - before)
    }

    /// Writes the tree from the start of the request's game, with its values, as one
    /// ordinary game record. It replaces only an earlier export.
    pub fn export_sgf(&self, request: &Request, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.check_apart(path)?;
        self.export(request, &Output::new(path, EXPORT, false)?)
    }

    /// Not even force replaces the tree that is in use.
    pub(crate) fn check_apart(&self, path: &Path) -> Result<(), Error> {
        let machine = self.machine();
        let real = |path| fs::canonicalize(path).ok();
        if machine
            .file
            .as_ref()
            .is_some_and(|file| real(path).is_some() && real(path) == real(file.path()))
        {
            return Err(Error::OwnTree(path.to_owned()));
        }
        Ok(())
    }

    pub(crate) fn export(&self, request: &Request, output: &Output) -> Result<(), Error> {
        let mut machine = self.machine();
        let root = machine.root(request);
        if machine.add_history(&root) {
            let record = record::of_search(&machine.oracle, &root, &[]);
            machine.keep(&[record]);
        }
        let tree = export::tree(&machine.book, &machine.oracle, &root);
        Ok(go_sgf::save_as(output, &[tree])?)
    }

    fn machine(&self) -> MutexGuard<'_, Machine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A play-out needs a score, so an oracle that can be told not to resign is told.
fn resolve_oracle(recipe: &Recipe) -> Result<Recipe, Error> {
    let spec: Spec = recipe.oracle().unwrap_or_else(|| "".parse())?;
    let oracle = recipe.registry().resolve(&spec)?;
    if oracle.kind().setting("resign").is_none() || spec.get("resign").is_some() {
        return Ok(oracle);
    }
    Ok(recipe.registry().resolve(&spec.with("resign", false))?)
}

impl Engine for Meta {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let mut machine = self.machine();
        machine.make_room();
        let depth = machine.reach.depth;
        Ok(machine.decide(request, depth)?)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        let mut machine = self.machine();
        let mut ask = || machine.pool.first()?.assess(request);
        // An outside program that has failed starts again with the next question.
        ask().or_else(|_| ask())
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.machine().pool.outside_cpu_time()
    }
}
