//! Reading and replacing a file as one transaction.

use std::fs::File;
use std::path::Path;

use same_file::Handle;

use crate::error::{Error, at};

/// The sole right to read and then [replace](crate::replace) a file, among those who ask for
/// it. It ends when it is dropped, or with the process.
#[derive(Debug)]
pub struct Lock(Handle);

impl Lock {
    /// Waits for the file. With `create`, a missing one is made empty.
    pub fn wait(path: &Path, create: bool) -> Result<Lock, Error> {
        crate::check(path)?;
        let mut options = File::options();
        options.read(true).write(true).create(create);
        at(path, || {
            loop {
                let file = Handle::from_file(options.open(path)?)?;
                file.as_file().lock()?;
                // Whoever held it may have put another file in its place.
                if file == Handle::from_path(path)? {
                    return Ok(Lock(file));
                }
            }
        })
    }

    /// The file to read. On Windows no other handle may.
    pub fn file(&self) -> &File {
        self.0.as_file()
    }
}
