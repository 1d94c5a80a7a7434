//! Where games are saved. No file is replaced that the player would miss.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use go_board::Turn;
use go_file::Shown;
use go_record::Record;

const PREFIX: &str = "deiri-";

#[derive(Default)]
pub(super) struct Shelf {
    /// The file last read or written, and the game as it has it.
    latest: Option<(PathBuf, Vec<Turn>)>,
    /// The files that this game came from or went to.
    own: Vec<PathBuf>,
    /// The file of an earlier automatic save, which the next one may update.
    automatic: Option<PathBuf>,
}

impl Shelf {
    pub(super) fn loaded(path: &Path, record: &Record) -> Shelf {
        let number = path
            .file_stem()
            .and_then(|stem| stem.to_str()?.strip_prefix(PREFIX)?.parse::<u32>().ok());
        let mut shelf = Shelf::default();
        shelf.note(path, record);
        shelf.automatic = number.and(record.commitment()).map(|_| path.to_owned());
        shelf
    }

    fn note(&mut self, path: &Path, record: &Record) {
        self.latest = Some((path.to_owned(), record.game().turns().to_vec()));
        self.own.push(path.to_owned());
    }

    /// Saves under the player's name for the file.
    pub(super) fn save_as(&mut self, path: &Path, record: &Record, replace: bool) -> Result<()> {
        let holds_something = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        if holds_something && !replace && !self.own.iter().any(|own| own == path) {
            bail!("{0} exists; type save! {0} to replace it", path.shown());
        }
        // Once the player insists, a file of any format may go.
        if replace {
            go_file::replace(path, &go_file::pack(path, &record.to_string())?)?;
        } else {
            record.save(path)?;
        }
        self.note(path, record);
        Ok(())
    }

    /// Makes sure that some file has the game as it stands, and says which.
    pub(super) fn keep(&mut self, record: &Record) -> Result<PathBuf> {
        if let Some((path, turns)) = &self.latest
            && turns == record.game().turns()
            && path.is_file()
        {
            return Ok(path.clone());
        }
        let path = match self
            .automatic
            .take()
            .filter(|path| record.save(path).is_ok())
        {
            Some(path) => path,
            None => save_new(Path::new(""), record)
                .or_else(|_| save_new(&std::env::temp_dir(), record))?,
        };
        self.note(&path, record);
        self.automatic = Some(path.clone());
        Ok(path)
    }

    /// Whether the game has yet to be in any file.
    pub(super) fn is_empty(&self) -> bool {
        self.latest.is_none()
    }
}

/// Claims the first free name, even against another game in the same folder.
fn save_new(folder: &Path, record: &Record) -> Result<PathBuf> {
    let mut number = 1;
    let path = loop {
        let path = folder.join(format!("{PREFIX}{number}.sgf"));
        match File::create_new(&path) {
            Ok(_) => break path,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(cause) => bail!("cannot save the game as {}: {cause}", path.shown()),
        }
    };
    record
        .save(&path)
        .inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(path)
}
