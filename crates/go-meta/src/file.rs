//! The tree file: an SGF collection that only grows.
//!
//! A save appends under a lock, so it costs nothing for what is there already and
//! several processes can share the file. It is atomic because the header first notes
//! where the append begins, and readers stop there until the note has been cleared.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use go_file::Shown;
use go_sgf::{Reader, Repair, Tree};

use crate::book::Book;
use crate::{Error, record};

const VERSION: &str = "1";
/// The note's digits, which are rewritten in place. 0 means that no append is under way.
const NOTE_WIDTH: usize = 16;
/// How far into the file the note may lie.
const HEADER_BYTES: u64 = 512;

pub(crate) struct TreeFile {
    path: PathBuf,
    /// Records that could not be written yet.
    unsaved: String,
}

/// What the start of a file says.
struct Header {
    note_at: u64,
    /// The length of the file without any unfinished append.
    length: u64,
}

impl TreeFile {
    /// Loads this oracle's part of the file, which is created if need be.
    pub(crate) fn open(path: &Path, oracle: &str, book: &mut Book) -> Result<TreeFile, Error> {
        let tree_file = TreeFile {
            path: path.to_owned(),
            unsaved: String::new(),
        };
        let mut file = match tree_file.open_to_write() {
            Err(refusal) if path.is_file() => {
                tracing::warn!(
                    "{}: {refusal}; the tree can be read but will not grow",
                    path.shown()
                );
                File::open(path)
            }
            opened => opened,
        }
        .map_err(|cause| tree_file.io_error(cause))?;
        let length = tree_file.lock(&mut file)?.length;
        // What lies before that length never changes, so others need not wait.
        file.unlock()
            .and_then(|()| file.rewind())
            .map_err(|cause| tree_file.io_error(cause))?;
        load(Reader::new(file.take(length)), oracle, book)
            .map_err(|cause| tree_file.damaged(cause))?;
        Ok(tree_file)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Saves records, after any that could not be saved before.
    pub(crate) fn append(&mut self, records: &[Tree]) -> Result<(), Error> {
        self.unsaved.extend(records.iter().map(Tree::to_string));
        self.save()
    }

    fn save(&mut self) -> Result<(), Error> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let mut file = self.open_to_write().map_err(|cause| self.io_error(cause))?;
        let header = self.lock(&mut file)?;
        append(&mut file, &header, &self.unsaved).map_err(|cause| self.io_error(cause))?;
        self.unsaved.clear();
        Ok(())
    }

    fn open_to_write(&self) -> io::Result<File> {
        if self.path.exists() && !self.path.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        OpenOptions::new()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&self.path)
    }

    /// Locks the file until it is closed, and reads its header. An empty file gets one.
    fn lock(&self, file: &mut File) -> Result<Header, Error> {
        let (start, size) = lock_and_peek(file).map_err(|cause| self.io_error(cause))?;
        let field = |name: &[u8]| {
            let at = start.windows(name.len()).position(|bytes| bytes == name)? + name.len();
            let value = start[at..].split(|&byte| byte == b']').next()?;
            Some((at as u64, str::from_utf8(value).ok()?))
        };
        match field(b"MV[") {
            Some((_, VERSION)) => {}
            Some((_, other)) => {
                return Err(self.damaged(format!(
                    "it has version {other:.20}, and this build reads {VERSION}"
                )));
            }
            None => {
                return Err(self.damaged(
                    "it is not a metamachine tree (import_sgf reads ordinary records)".to_owned(),
                ));
            }
        }
        let note = field(b"MW[").filter(|(_, digits)| digits.len() == NOTE_WIDTH);
        match note.and_then(|(at, digits)| Some((at, digits.parse().ok()?))) {
            Some((note_at, 0)) => Ok(Header {
                note_at,
                length: size,
            }),
            Some((note_at, length)) if (note_at..=size).contains(&length) => {
                Ok(Header { note_at, length })
            }
            _ => Err(self.damaged("MW in its first node is not a place in the file".to_owned())),
        }
    }

    fn io_error(&self, cause: io::Error) -> Error {
        Error::Io {
            path: self.path.clone(),
            cause,
        }
    }

    fn damaged(&self, cause: String) -> Error {
        Error::Damaged {
            path: self.path.clone(),
            cause,
        }
    }
}

impl Drop for TreeFile {
    fn drop(&mut self) {
        if let Err(error) = self.save() {
            tracing::error!("meta could not save its tree: {error}");
        }
    }
}

/// The first bytes of the file, and its size.
fn lock_and_peek(file: &mut File) -> io::Result<(Vec<u8>, u64)> {
    file.lock()?;
    if file.metadata()?.len() == 0 {
        let header = format!(
            "(;FF[4]CA[UTF-8]GM[1]MV[{VERSION}]MW[{:0NOTE_WIDTH$}]C[A game tree of Deiri's metamachine. Its export_sgf writes one for reading.])\n",
            0
        );
        file.write_all(header.as_bytes())
            .inspect_err(|_| _ = file.set_len(0))?;
        file.rewind()?;
    }
    let mut start = Vec::new();
    Read::take(&*file, HEADER_BYTES).read_to_end(&mut start)?;
    Ok((start, file.metadata()?.len()))
}

fn append(file: &mut File, header: &Header, text: &str) -> io::Result<()> {
    let mut write_at = |place, text: &str| {
        file.seek(SeekFrom::Start(place))?;
        file.write_all(text.as_bytes())?;
        // Only the order matters, for a power cut: each step must be on disk before the next.
        file.sync_data()
    };
    write_at(header.note_at, &format!("{:0NOTE_WIDTH$}", header.length))?;
    write_at(header.length, text)?;
    // An unfinished append may have been longer.
    file.set_len(header.length + text.len() as u64)?;
    file.seek(SeekFrom::Start(header.note_at))?;
    file.write_all(&[b'0'; NOTE_WIDTH])
}

fn load(records: Reader, oracle: &str, book: &mut Book) -> Result<(), String> {
    for tree in records {
        let tree = tree.map_err(|error| error.to_string())?;
        let is_skipped_text = |warning: &go_sgf::Warning| *warning.repair() == Repair::OutsideText;
        if let Some(warning) = tree.warnings().into_iter().find(is_skipped_text) {
            return Err(format!(
                "line {}: there is text outside the records",
                warning.line().unwrap_or(1)
            ));
        }
        // Files joined end to end have a header in the middle.
        if tree
            .root()
            .text("MV")
            .is_some_and(|version| version == VERSION)
            && tree.nodes().len() == 1
        {
            continue;
        }
        if !record::is_intact(&tree) {
            return Err(format!(
                "line {}: the record does not match its checksum",
                tree.root().line().unwrap_or(1)
            ));
        }
        record::absorb(&tree, oracle, book).map_err(|error| error.to_string())?;
    }
    Ok(())
}
