//! Collections: one game after another, and the text between them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::charset::read_game;
use crate::error::{Error, ErrorKind, Place, Repair};
use crate::limits;
use crate::parser::{after_blanks, blank, continues_game, ends_line, parse_game};
use crate::source::Source;
use crate::tree::Tree;

/// Most games fit in the first window. It is widened for those that do not.
const FIRST_WINDOW: usize = 32 << 10;

/// Past this window, the charset that has led so far says whether a game goes on,
/// and the others are tried only once it ends. Else each would be run to the limit.
const WIDEST_VOTE: usize = 256 << 10;

/// Each wider window is parsed from its start, so few steps waste least.
const WINDOWS: [usize; 4] = [FIRST_WINDOW, WIDEST_VOTE, 2 << 20, limits::GAME_BYTES];

/// How far past a `(` or `;` to look to see whether it is SGF.
const LOOKAHEAD: usize = 1 << 10;

/// Every game in some bytes or text. There is always at least one.
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Vec<Tree>, Error> {
    Reader::new(bytes.as_ref()).all()
}

/// Every game in a file. There is always at least one.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Tree>, Error> {
    Reader::open(path)?.all()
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

/// Yields the games of a collection one at a time, holding only one in memory.
///
/// It ends after an error. Input without a game gives [`ErrorKind::NoGame`].
pub struct Reader<'a> {
    source: Source<'a>,
    place: Place,
    started: bool,
    finished: bool,
    /// A fault after a game waits until that game has been yielded.
    pending: Option<Error>,
}

impl Reader<'static> {
    /// Opens a file, gzipped or not.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = Some(path.into());
        match File::open(path) {
            Ok(stream) => Ok(Reader::new(stream).named(path)),
            Err(cause) => Err(Place { file, line: 0 }.error(ErrorKind::Io(cause))),
        }
    }
}

impl<'a> Reader<'a> {
    /// Reads any stream, gzipped or not. It does its own buffering.
    pub fn new(stream: impl Read + Send + 'a) -> Self {
        Reader {
            source: Source::new(stream),
            place: Place {
                file: None,
                line: 1,
            },
            started: false,
            finished: false,
            pending: None,
        }
    }

    /// Gives the stream a name for errors and warnings.
    #[must_use]
    pub fn named(mut self, name: impl AsRef<Path>) -> Self {
        self.place.file = Some(name.as_ref().into());
        self
    }

    fn first(mut self) -> Result<Tree, Error> {
        let tree = self.game()?;
        self.pending.map_or(Ok(tree), Err)
    }

    fn all(mut self) -> Result<Vec<Tree>, Error> {
        let mut trees = Vec::new();
        while let Some(tree) = self.next() {
            trees.push(tree?);
            if trees.len() > limits::COLLECTION_GAMES {
                return Err(self.too_large("games", limits::COLLECTION_GAMES));
            }
            if self.source.consumed() > limits::COLLECTION_BYTES as u64 {
                return Err(self.too_large("bytes of games", limits::COLLECTION_BYTES));
            }
        }
        Ok(trees)
    }

    /// Reads a game and the text around it.
    fn game(&mut self) -> Result<Tree, Error> {
        let mut before = None;
        if !std::mem::replace(&mut self.started, true) {
            before = self.skip_text()?;
            if self.finished {
                return Err(self.error_at(0, ErrorKind::NoGame));
            }
        }
        let mut tree = self.tree()?;
        let after = self.skip_text().unwrap_or_else(|error| {
            self.pending = Some(error);
            None
        });
        if let Some(line) = before.or(after) {
            tree.note(line, Repair::OutsideText);
        }
        tree.file.clone_from(&self.place.file);
        Ok(tree)
    }

    fn tree(&mut self) -> Result<Tree, Error> {
        let (mut leader, line) = (None, self.place.line);
        for length in WINDOWS {
            let unicode = self.source.was_utf16();
            let window = self.window(length)?;
            let full = window.len() == length;
            let attempt = match leader.map(|charset| parse_game(window, line, charset)) {
                Some(led) if led.is_too_large() || (led.wants_more() && full) => led,
                led => read_game(window, line, unicode, led),
            };
            if !(attempt.wants_more() && full) {
                self.source.advance(attempt.length);
                self.place.line = attempt.line;
                return match attempt.fault {
                    Some((line, kind)) => Err(self.error_at(line, kind)),
                    None => Ok(attempt.tree),
                };
            }
            leader = (length >= WIDEST_VOTE).then_some(attempt.charset);
        }
        Err(self.too_large("bytes in one game", limits::GAME_BYTES))
    }

    /// Moves to the next game or the end, and gives the line of any text passed.
    fn skip_text(&mut self) -> Result<Option<u32>, Error> {
        let mut text_line = None;
        let stop = self.source.consumed() + limits::GAME_BYTES as u64;
        while self.source.consumed() <= stop {
            let mut line = self.place.line;
            let window = self.window(FIRST_WINDOW + LOOKAHEAD)?;
            let (mut at, end) = (0, window.len().min(FIRST_WINDOW));
            while at < end {
                let rest = &window[at..window.len().min(at + LOOKAHEAD)];
                match rest {
                    [b'(', rest @ ..] if opens_game(rest) => break,
                    [b';', rest @ ..] if is_move(rest) => {
                        return Err(self.error_at(line, ErrorKind::MoveOutsideGame));
                    }
                    _ if blank(rest) == 0 => text_line = text_line.or(Some(line)),
                    _ => line = line.saturating_add(ends_line(rest).into()),
                }
                at += blank(rest).max(1);
            }
            self.source.advance(at);
            self.place.line = line;
            self.finished = end == 0;
            if at < end || self.finished {
                return Ok(text_line);
            }
        }
        Err(self.too_large("bytes without a game", limits::GAME_BYTES))
    }

    fn window(&mut self, length: usize) -> Result<&[u8], Error> {
        self.source.window(length).map_err(|cause| {
            let file = self.place.file.clone();
            Place { file, line: 0 }.error(ErrorKind::Io(cause))
        })
    }

    fn error_at(&self, line: u32, kind: ErrorKind) -> Error {
        let file = self.place.file.clone();
        Place { file, line }.error(kind)
    }

    fn too_large(&self, what: &'static str, limit: usize) -> Error {
        self.error_at(self.place.line, ErrorKind::TooLarge { what, limit })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Tree, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let game = self.pending.take().map_or_else(|| self.game(), Err);
        self.finished |= game.is_err();
        Some(game)
    }
}

/// Whether what follows a `(` is a game and not a remark in parentheses.
fn opens_game(bytes: &[u8]) -> bool {
    match after_blanks(bytes) {
        [b';', rest @ ..] => continues_game(rest) || starts_with_capital(after_blanks(rest)),
        // Oro and the Nihon Ki-in leave out the first semicolon. The search for `[` may
        // cross the whole lookahead, so it comes last.
        rest => starts_with_capital(rest) && continues_game(rest) && rest.contains(&b'['),
    }
}

fn starts_with_capital(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(u8::is_ascii_uppercase)
}

fn is_move(bytes: &[u8]) -> bool {
    matches!(after_blanks(bytes), [b'B' | b'W', b'[', ..])
}
