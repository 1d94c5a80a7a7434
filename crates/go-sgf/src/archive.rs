//! The records in a folder or a zip file.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::error::{Error, ErrorKind, Place};
use crate::limits;
use crate::source::Source;
use crate::stream::Stream;

const RECORDS: [&str; 5] = [".sgf", ".gib", ".ngf", ".ugf", ".ugi"];

fn is_record(name: &str) -> bool {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    RECORDS.iter().any(|ending| name.ends_with(ending))
}

/// macOS keeps a `._` twin beside each file, with the same ending.
fn holds_games(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    !name.starts_with('.') && (is_record(&name) || name.ends_with(".zip"))
}

pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
    {
        let entry = entry.map_err(|cause| {
            let place = Place::of(cause.path().unwrap_or(folder));
            let cause = cause.into_io_error().unwrap_or(io::ErrorKind::Other.into());
            place.error(ErrorKind::Io(cause))
        })?;
        if holds_games(entry.path()) && entry.path().is_file() {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        return Err(Place::of(folder).error(ErrorKind::NoRecords));
    }
    Ok(files)
}

pub(crate) struct Zip {
    archive: ZipArchive<Cursor<Vec<u8>>>,
    /// Each record's path under the zip file's, and its index. The next is the last.
    members: Vec<(PathBuf, usize)>,
}

impl Zip {
    /// The sizes that the members declare are checked first, and they are then held to them.
    pub(crate) fn new(bytes: Vec<u8>, mut place: Place, most_bytes: u64) -> Result<Zip, Error> {
        place.line = 0;
        let damaged = |cause| place.clone().error(ErrorKind::Io(io::Error::other(cause)));
        let limit = (limits::ZIP_RATIO.saturating_mul(bytes.len())).max(limits::SMALL_ZIP_BYTES);
        let limit = limit.min(most_bytes.try_into().unwrap_or(usize::MAX));
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let (mut members, mut total) = (Vec::new(), 0_u64);
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index).map_err(damaged)?;
            let name = member.name().map_err(damaged)?;
            if member.is_file() && holds_games(Path::new(&*name)) {
                let zip = place.file.as_deref().unwrap_or(Path::new(""));
                members.push((zip.join(name.trim_start_matches('/')), index));
                total = total.saturating_add(member.size());
            }
        }
        members.sort_by(|a, b| b.cmp(a));
        if total > limit as u64 {
            let what = "bytes unpacked from a zip file of this size";
            return Err(place.error(ErrorKind::TooLarge { what, limit }));
        }
        if members.is_empty() {
            return Err(place.error(ErrorKind::NoRecords));
        }
        Ok(Zip { archive, members })
    }

    fn unpack(&mut self, path: &Path, index: usize) -> io::Result<Vec<u8>> {
        // Each level would multiply the limit.
        let is_packed = |ending| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(ending))
        };
        if is_packed("gz") || is_packed("zip") {
            return Err(io::Error::other(
                "an archive inside a zip file is not opened; unpack it first",
            ));
        }
        let (member, mut bytes) = (self.archive.by_index(index)?, Vec::new());
        let size = member.size().min(limits::ZIP_BYTES as u64);
        if member.take(size + 1).read_to_end(&mut bytes)? as u64 > size {
            return Err(io::Error::other(format!(
                "it unpacks to more than {size} bytes"
            )));
        }
        Ok(bytes)
    }
}

impl Iterator for Zip {
    type Item = Result<Stream<'static>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (path, index) = self.members.pop()?;
        Some(match self.unpack(&path, index) {
            Ok(bytes) => Ok(Stream::new(
                Source::unpacked(Cursor::new(bytes)),
                Place::of(&path),
            )),
            Err(cause) => Err(Place::of(&path).error(ErrorKind::Io(cause))),
        })
    }
}
