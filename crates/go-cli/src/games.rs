//! The games that commands read.

use std::fmt;
use std::io;
use std::iter::{from_fn, once};
use std::path::Path;

use anyhow::{Context, Result};
use go_file::Shown;
use go_record::Record;
use go_sgf::{Error, Reader, Tree};
use serde_json::Value;

/// Where a game came from. It prints as its name.
#[derive(Clone)]
pub(crate) struct Origin<'a> {
    /// As the user gave it.
    pub(crate) file: &'a Path,
    /// The file inside a folder or zip file.
    pub(crate) member: Option<Box<Path>>,
    /// From 1.
    pub(crate) number: usize,
    pub(crate) is_alone: bool,
}

impl Origin<'_> {
    /// The file that the game really stands in.
    pub(crate) fn path(&self) -> &Path {
        self.member.as_deref().unwrap_or(self.file)
    }

    /// With this word for a game.
    pub(crate) fn name(&self, noun: &str) -> String {
        let (file, number) = (self.file.shown(), self.number);
        match self
            .member
            .as_deref()
            .map(|it| it.strip_prefix(self.file).unwrap_or(it))
        {
            Some(member) => format!("{file}, {noun} {number} ({})", member.shown()),
            None if self.is_alone => file,
            None => format!("{file}, {noun} {number}"),
        }
    }

    /// Adds the fields that say which game a JSON object is about, with its number as `noun`.
    pub(crate) fn label(&self, noun: &str, mut object: Value) -> Value {
        object["file"] = self.file.to_string_lossy().into();
        object[noun] = self.number.into();
        if let Some(member) = &self.member {
            object["member"] = member.to_string_lossy().into();
        }
        object
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name("game"))
    }
}

pub(crate) const STANDARD_INPUT: &str = "standard input";

pub(crate) fn is_standard_input(file: &Path) -> bool {
    file == Path::new("-")
}

fn open(file: &Path) -> Result<Reader<'static>, Error> {
    match is_standard_input(file) {
        true => Ok(Reader::new(io::stdin()).named(STANDARD_INPUT)),
        false => Reader::open(file),
    }
}

/// Each game of a file, zip file or folder, or why it cannot be read.
pub(crate) fn each(file: &Path) -> impl Iterator<Item = (Origin<'_>, Result<Tree, Error>)> {
    numbered(file, open(file))
}

/// The same for a command that keeps them all.
pub(crate) fn held(file: &Path) -> impl Iterator<Item = (Origin<'_>, Result<Tree, Error>)> {
    numbered(file, open(file).and_then(Reader::each).map(Vec::into_iter))
}

fn numbered(
    file: &Path,
    games: Result<impl Iterator<Item = Result<Tree, Error>> + 'static, Error>,
) -> impl Iterator<Item = (Origin<'_>, Result<Tree, Error>)> {
    let games: Box<dyn Iterator<Item = _>> = match games {
        Ok(games) => Box::new(games),
        Err(error) => Box::new(once(Err(error))),
    };
    let mut games = (1..).zip(games).peekable();
    from_fn(move || {
        let (number, game) = games.next()?;
        let path = game.as_ref().map_or_else(Error::file, Tree::file);
        let origin = Origin {
            file,
            member: path
                .filter(|&it| it != file && it != Path::new(STANDARD_INPUT))
                .map(Box::from),
            number,
            is_alone: number == 1 && games.peek().is_none(),
        };
        Some((origin, game))
    })
}

/// Logs what had to be repaired.
pub(crate) fn warn(tree: &Tree) {
    for warning in tree.warnings() {
        tracing::warn!("{warning}");
    }
}

/// The first game as a record that keeps the others. The user is told if there are any.
pub(crate) fn first_record(name: &str, trees: Vec<Tree>) -> Result<Record> {
    if trees.len() > 1 {
        tracing::warn!("{name} holds {} games; took the first", trees.len());
    }
    trees.iter().take(1).for_each(warn);
    match Record::from_trees(trees) {
        // These name the file themselves.
        Err(go_record::Error::Sgf(error)) => Err(error.into()),
        other => other.context(name.to_owned()),
    }
}
