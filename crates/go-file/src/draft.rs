//! A file is written as a draft beside it, which then takes its place.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::error::{Cause, Error, at};

const PREFIX: &str = ".deiri-";
const SUFFIX: &str = ".part";

/// Fails as [`replace`] would, so that a bad path costs no work.
pub fn check(path: &Path) -> Result<(), Error> {
    at(path, || draft(path).map(drop))
}

/// Replaces a file in one step, so that a crash leaves the old or the new. It keeps its
/// permissions, and a symbolic link to it stays one.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), Error> {
    at(path, || write(path, contents, true))
}

/// The same without waiting for the disk. A kill is still safe, but a power cut is not.
pub fn replace_unsynced(path: &Path, contents: &[u8]) -> Result<(), Error> {
    at(path, || write(path, contents, false))
}

fn write(path: &Path, contents: &[u8], sync: bool) -> Result<(), Cause> {
    let (draft, real) = draft(path)?;
    draft.as_file().write_all(contents)?;
    if sync {
        draft.as_file().sync_all()?;
    }
    draft.persist(real).map_err(io::Error::from)?;
    Ok(())
}

/// An empty file that can take this one's place, and where that place really is.
fn draft(path: &Path) -> Result<(NamedTempFile, PathBuf), Cause> {
    let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (folder, old) = (real.parent().unwrap_or(&real), fs::metadata(&real).ok());
    match &old {
        Some(old) if old.is_dir() => return Err(Cause::Folder),
        // A rename would put a plain file in the place of a device or a pipe.
        Some(old) if !old.is_file() => return Err(io::Error::other("not a regular file").into()),
        Some(old) if old.permissions().readonly() => {
            return Err(Cause::Io(io::ErrorKind::PermissionDenied.into()));
        }
        None if !folder.is_dir() => return Err(Cause::NoFolder),
        _ => {}
    }
    sweep(folder);
    let draft = claim(folder)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok((draft, real))
}

/// A draft is locked while its writer lives, which is how `sweep` tells it from a leftover.
fn claim(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        // Opened by hand, a new file gets the user's usual permissions.
        let draft = (tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX))
            .make_in(folder, |name| File::create_new(name))?;
        // Where there are no locks, nothing is swept either.
        if draft.as_file().lock().is_err() || draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Clears the drafts that a kill left. A match's folder is large, so each is listed once.
fn sweep(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !(SWEPT.lock().unwrap_or_else(PoisonError::into_inner)).insert(folder.to_owned()) {
        return;
    }
    let is_draft = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            drop(fs::remove_file(entry.path()));
        }
    }
}
