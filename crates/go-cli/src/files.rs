//! The files that commands write.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::output::Usage;

/// Refuses, before any work is done, an output that would fail or lose an input, which
/// is a file of this `kind`.
pub(crate) fn check_output(output: &Path, inputs: &[PathBuf], kind: &str) -> Result<()> {
    let folder = output
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let real = output.canonicalize().ok();
    let cause = if real.is_some() && inputs.iter().any(|file| file.canonicalize().ok() == real) {
        &format!("it is one of the {kind} files")
    } else if output.is_dir() {
        "it is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else {
        return draft(output)
            .map(drop)
            .with_context(|| cannot_write(output));
    };
    Err(Usage::new(format_args!("{}: {cause}", cannot_write(output))).into())
}

/// Makes a folder if need be, and checks that it takes new files.
pub(crate) fn prepare_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path)
        .and_then(|()| draft_in(path).map(drop))
        .with_context(|| cannot_write(path))
}

/// Replaces a file in one step. It keeps its permissions, and a link to it stays one.
pub(crate) fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        let (draft, real) = draft(path)?;
        draft.as_file().write_all(contents.as_ref())?;
        draft.as_file().sync_all()?;
        draft.persist(real)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// An empty file that can take this one's place, and where that place really is.
fn draft(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let real = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&real).ok();
    match &old {
        // A rename would put a plain file in the place of a device or a pipe.
        Some(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let draft = draft_in(real.parent().unwrap_or(&real))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok((draft, real))
}

fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand, a new file gets the user's usual permissions.
    tempfile::Builder::new().make_in(folder, |name| File::create_new(name))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
