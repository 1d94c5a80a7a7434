//! Where the record comes from and goes to.

use std::io;
use std::path::Path;

use anyhow::Result;
use go_file::{Lock, Shown};
use go_record::Record;
use go_sgf::Reader;

use super::code::Code;
use crate::games;

pub(super) enum Store<'a> {
    /// Standard input and output.
    Pipe,
    ReadOnly(&'a Path),
    /// No other call reads the file to change it until this one has written it.
    Locked(&'a Path, Lock),
}

impl<'a> Store<'a> {
    pub(super) fn open(file: &'a Path, append: bool) -> Result<Store<'a>> {
        if games::is_standard_input(file) {
            return Ok(Store::Pipe);
        }
        if !append {
            return Ok(Store::ReadOnly(file));
        }
        if !file.exists() {
            // Reading says best what is wrong.
            Reader::open(file)?;
        }
        go_sgf::check_save(file).map_err(|error| Code::Unwritable.error(error))?;
        Ok(Store::Locked(file, Lock::wait(file, false)?))
    }

    /// For a new game, which replaces nothing.
    pub(super) fn create(file: &'a Path) -> Result<Store<'a>> {
        if games::is_standard_input(file) {
            return Ok(Store::Pipe);
        }
        let lock = Lock::wait(file, true)?;
        if lock.file().metadata()?.len() > 0 {
            return Err(Code::Exists.error(format!(
                "{} exists, and a new game replaces nothing",
                file.shown()
            )));
        }
        Ok(Store::Locked(file, lock))
    }

    pub(super) fn name(&self) -> String {
        match self {
            Store::Pipe => games::STANDARD_INPUT.to_owned(),
            Store::ReadOnly(file) | Store::Locked(file, _) => file.shown(),
        }
    }

    pub(super) fn read(&self) -> Result<Record> {
        let reader = match self {
            Store::Pipe => Reader::new(io::stdin()).named(games::STANDARD_INPUT),
            Store::ReadOnly(file) => Reader::open(file)?,
            Store::Locked(file, lock) => Reader::new(lock.file()).named(file),
        };
        games::first_record(&self.name(), reader.games()?)
    }

    /// Gives the record back if it is the caller's to keep.
    pub(super) fn write(self, record: &Record) -> Result<Option<String>> {
        match self {
            Store::Pipe => return Ok(Some(record.to_string())),
            Store::ReadOnly(_) => {}
            Store::Locked(file, _lock) => {
                record.save(file).map_err(|it| Code::Unwritable.error(it))?
            }
        }
        Ok(None)
    }
}
