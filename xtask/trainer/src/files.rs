//! Writing a table so that a crash leaves the old one.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// It has an ordinary file's permissions, which tempfile's own would not.
fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().make_in(folder, |name| File::create_new(name))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// For before training, so that a bad path costs none.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    ensure!(!path.is_dir(), "{} is a folder", path.display());
    draft(path).map(drop).with_context(|| cannot_write(path))
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut draft = draft(path)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| cannot_write(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_checked_without_leaving_a_file() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        assert!(check_writable(folder).is_err());
        assert!(check_writable(&folder.join("missing/table.bin")).is_err());
        check_writable(&folder.join("table.bin")).unwrap();
        assert_eq!(folder.read_dir().unwrap().count(), 0);
    }
}
