//! Collections: the games of a stream, a file, a zip file or a folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::archive::{self, Zip};
use crate::error::{Error, ErrorKind, Place};
use crate::limits;
use crate::source::Source;
use crate::stream::Stream;
use crate::tree::Tree;

/// Every game in some bytes or text. There is always at least one.
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Vec<Tree>, Error> {
    Reader::new(bytes.as_ref()).games()
}

/// Every game in a file or folder. There is always at least one.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Tree>, Error> {
    Reader::open(path)?.games()
}

impl Tree {
    /// The first game in some bytes or text.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Tree, Error> {
        Reader::new(bytes.as_ref()).first()
    }

    /// The first game in a file. To change a file, [`read`] all of its games
    /// and [`save`](crate::save) them, so that none is lost.
    pub fn read(path: impl AsRef<Path>) -> Result<Tree, Error> {
        Reader::open(path)?.first()
    }
}

/// What is still to be read.
enum Part<'a> {
    File(PathBuf),
    Stream(Stream<'a>),
    Zip(Zip),
}

/// Yields the games of a collection one at a time, holding only one in memory.
///
/// It reads SGF, GIB, NGF and UGF, gzipped or not, and zip files and folders of them. An error
/// ends the file that has it, and the next file follows. Input without a game gives
/// [`ErrorKind::NoGame`].
pub struct Reader<'a> {
    /// The next is the last.
    parts: Vec<Part<'a>>,
    file: Place,
    most_bytes: u64,
    consumed: u64,
}

impl Reader<'static> {
    /// Opens a file, or a folder with those inside it, in the order of their names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let parts = match path.is_dir() {
            true => archive::files_in(path)?
                .into_iter()
                .rev()
                .map(Part::File)
                .collect(),
            false => vec![open_file(path)?],
        };
        Ok(Reader::of(parts, Place::of(path)))
    }
}

fn open_file(path: &Path) -> Result<Part<'static>, Error> {
    let file = File::open(path).map_err(|cause| Place::of(path).error(ErrorKind::Io(cause)))?;
    Ok(Part::Stream(Stream::new(
        Source::new(file),
        Place::of(path),
    )))
}

impl<'a> Reader<'a> {
    /// Reads any stream. It does its own buffering.
    pub fn new(stream: impl Read + Send + 'a) -> Self {
        let stream = Stream::new(Source::new(stream), Place::default());
        Reader::of(vec![Part::Stream(stream)], Place::default())
    }

    fn of(parts: Vec<Part<'a>>, file: Place) -> Self {
        Reader {
            parts,
            file,
            most_bytes: u64::MAX,
            consumed: 0,
        }
    }

    /// Gives the stream a name for errors and warnings.
    #[must_use]
    pub fn named(mut self, name: impl AsRef<Path>) -> Self {
        self.file = Place::of(name.as_ref());
        if let [Part::Stream(stream)] = &mut self.parts[..] {
            stream.place.file.clone_from(&self.file.file);
        }
        self
    }

    /// Refuses a file that unpacks to more than this.
    #[must_use]
    pub fn at_most(self, most_bytes: u64) -> Self {
        Reader { most_bytes, ..self }
    }

    /// Every game at once, or the first error.
    pub fn games(self) -> Result<Vec<Tree>, Error> {
        self.each()?.into_iter().collect()
    }

    /// Every game or fault at once. It fails only at the [`limits`] of a collection.
    pub fn each(mut self) -> Result<Vec<Result<Tree, Error>>, Error> {
        let mut games = Vec::new();
        while let Some(game) = self.next() {
            games.push(game);
            for (what, count, limit) in [
                ("games", games.len() as u64, limits::COLLECTION_GAMES),
                ("bytes of games", self.consumed, limits::COLLECTION_BYTES),
            ] {
                if count > limit as u64 {
                    return Err(self.file.error(ErrorKind::TooLarge { what, limit }));
                }
            }
        }
        Ok(games)
    }

    fn first(mut self) -> Result<Tree, Error> {
        let tree = self.next().unwrap_or(Err(ErrorKind::NoGame.into()))?;
        match self.parts.pop() {
            Some(Part::Stream(Stream {
                pending: Some(error),
                ..
            })) => Err(error),
            _ => Ok(tree),
        }
    }

    /// A part that fails is not put back.
    fn advance(&mut self) -> Result<Option<Tree>, Error> {
        while let Some(part) = self.parts.pop() {
            match part {
                Part::File(path) => self.parts.push(open_file(&path)?),
                Part::Zip(mut zip) => {
                    if let Some(member) = zip.next() {
                        self.parts.push(Part::Zip(zip));
                        self.parts.push(Part::Stream(member?));
                    }
                }
                Part::Stream(mut stream) => {
                    stream.source.most_bytes = self.most_bytes;
                    if let Some(bytes) = stream.take_zip()? {
                        let zip = Zip::new(bytes, stream.place, self.most_bytes)?;
                        self.parts.push(Part::Zip(zip));
                        continue;
                    }
                    let before = stream.source.consumed();
                    if let Some(tree) = stream.next_game()? {
                        self.consumed += stream.source.consumed() - before;
                        self.parts.push(Part::Stream(stream));
                        return Ok(Some(tree));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().transpose()
    }
}
