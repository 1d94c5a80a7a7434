//! A match's folder: its settings, its log and its games.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::entry::Entry;
use crate::header::Header;
use crate::{Error, log};

pub(crate) const HEADER: &str = "match.json";
pub(crate) const LOG: &str = "games.jsonl";
const GAMES: &str = "sgf";
const LONGEST_HEADER: u64 = 4 << 20;

/// The settings stored in a folder, if it has any.
pub(crate) fn read_header(folder: &Path) -> Result<Option<Header>, Error> {
    let (path, mut bytes) = (folder.join(HEADER), Vec::new());
    match File::open(&path).and_then(|file| file.take(LONGEST_HEADER + 1).read_to_end(&mut bytes)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(Error::at(&path))?,
    };
    let parsed = match bytes.len() as u64 {
        ..=LONGEST_HEADER => log::parse(&bytes),
        _ => Err((1, format!("it is longer than {LONGEST_HEADER} bytes"))),
    };
    let checked = parsed.and_then(|header: Header| {
        header.check().map_err(|cause| (1, cause.to_string()))?;
        Ok(Some(header))
    });
    checked.map_err(|(line, problem)| Error::Damaged {
        path,
        line,
        problem,
    })
}

fn replace(path: &Path, text: &str, sync: bool) -> Result<(), Error> {
    let write = if sync {
        go_file::replace
    } else {
        go_file::replace_unsynced
    };
    write(path, text.as_bytes()).map_err(|error| Error::at(path)(error.cause.into()))
}

/// A record in a folder without a match, which a game of this one could replace.
pub(crate) fn check_vacant(folder: &Path) -> Result<(), Error> {
    let is_numbered = |name: &str| {
        let number = name.strip_suffix(".sgf").unwrap_or_default();
        number.len() >= 6 && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    let files = fs::read_dir(folder.join(GAMES))
        .into_iter()
        .flatten()
        .flatten();
    let mut names = files
        .filter(|file| file.path().is_file())
        .filter_map(|file| file.file_name().into_string().ok());
    if !folder.join(HEADER).exists()
        && let Some(name) = names.find(|name| is_numbered(&name.to_lowercase()))
    {
        let problem = format!(
            "holds no match, but has {GAMES}/{name}, which a game could replace; use another folder, or give --force"
        );
        return Err(Error::folder(folder, problem));
    }
    Ok(())
}

/// A folder that this process alone is adding games to.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    log: File,
    length: u64,
}

impl Folder {
    /// Creates the folder, or checks that it holds this match and gives its
    /// games to `each`. A refusal changes nothing.
    pub(crate) fn open(
        path: &Path,
        header: &Header,
        each: impl FnMut(Entry),
    ) -> Result<Folder, Error> {
        fs::create_dir_all(path).map_err(Error::at(path))?;
        let log_path = path.join(LOG);
        let mut options = File::options();
        let opened = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&log_path);
        let log = opened.map_err(Error::at(&log_path))?;
        // Some network file systems have no locks; the match must still run there.
        if let Err(TryLockError::WouldBlock) = log.try_lock() {
            return Err(Error::folder(
                path,
                "is in use by another match; give each shard a folder of its own",
            ));
        }
        let mut folder = Folder {
            path: path.to_owned(),
            log,
            length: 0,
        };
        let log = &folder.log;
        let stored = read_header(path)?;
        match &stored {
            Some(stored) => check_same(path, stored, header)?,
            None if log.metadata().map_err(Error::at(&log_path))?.len() > 0 => {
                return Err(Error::folder(path, format!("has a {LOG} but no {HEADER}")));
            }
            None => {}
        }
        // Through the locked handle: on Windows no other may read the file.
        let end = log::read_from(log, &log_path, &header.schedule(), each)?;
        if stored.is_none_or(|stored| stored.games != header.games) {
            let text = format!("{:#}\n", serde_json::json!(header));
            replace(&path.join(HEADER), &text, true)?;
        }
        fs::create_dir_all(path.join(GAMES)).map_err(Error::at(&path.join(GAMES)))?;
        folder.length = end.length;
        if end.open {
            folder.append("\n", false)?;
        } else if end.torn {
            folder.append("", false)?;
        }
        Ok(folder)
    }

    /// Stores a game. The line comes last, so a game in the log has its SGF.
    pub(crate) fn save(&mut self, entry: &Entry, sgf: &str, sync: bool) -> Result<(), Error> {
        let name = format!("{:06}.sgf", entry.game);
        replace(&self.path.join(GAMES).join(name), sgf, sync)?;
        let line = serde_json::to_string(entry).map_err(io::Error::other);
        self.append(&(line.map_err(Error::at(&self.path))? + "\n"), sync)
    }

    /// Writes after the last sound line, over whatever a failed write left.
    fn append(&mut self, text: &str, sync: bool) -> Result<(), Error> {
        let write = |mut log: &File| -> io::Result<()> {
            log.set_len(self.length)?;
            log.seek(SeekFrom::Start(self.length))?;
            log.write_all(text.as_bytes())?;
            if sync { log.sync_data() } else { Ok(()) }
        };
        write(&self.log).map_err(Error::at(&self.path.join(LOG)))?;
        self.length += text.len() as u64;
        Ok(())
    }
}

impl Drop for Folder {
    /// Closing is not enough: a child that another thread has just forked shares
    /// the lock until it runs its own program.
    fn drop(&mut self) {
        drop(self.log.unlock());
    }
}

fn check_same(path: &Path, stored: &Header, wanted: &Header) -> Result<(), Error> {
    let mut differences = stored.differences(wanted);
    if stored.games > wanted.games {
        differences.push(format!(
            "games {}, not {} (a match can grow but not shrink)",
            stored.games, wanted.games
        ));
    }
    if differences.is_empty() {
        return Ok(());
    }
    let differences = differences.join("; ");
    Err(Error::folder(
        path,
        format!("holds a match with different settings: {differences}. Use another folder"),
    ))
}

#[cfg(test)]
mod tests {
    use go_engine::{Registry, Spec};

    use super::*;
    use crate::Settings;
    use crate::entrant::Entrant;

    #[test]
    fn the_lock_ends_with_the_match_even_if_its_handle_was_copied() {
        let settings = Settings::new(vec![Spec::new("random"); 2]);
        let entrant =
            Entrant::new(Registry::new(&[go_random::KIND]), &settings.engines[0]).unwrap();
        let header = Header::new(&settings, &[entrant.clone(), entrant], None);
        let path = tempfile::tempdir().unwrap();
        let open = || Folder::open(path.path(), &header, |_| {});
        let first = open().unwrap();
        let _inherited = first.log.try_clone().unwrap();
        assert!(open().is_err());
        drop(first);
        open().unwrap();
    }
}
