//! One file's games, and the text between them.

use crate::charset::read_game;
use crate::error::{Error, ErrorKind, Place, Repair};
use crate::foreign::Format;
use crate::limits;
use crate::lookahead::{after_blanks, blank, continues_game, ends_line};
use crate::source::Source;
use crate::tree::Tree;

/// Most games fit in the first window. It is widened for those that do not.
const FIRST_WINDOW: usize = 32 << 10;

/// Each wider window is parsed from its start, so few steps waste least.
const WINDOWS: [usize; 4] = [FIRST_WINDOW, 256 << 10, 2 << 20, limits::GAME_BYTES];

/// How far past a `(` or `;` to look to see whether it is SGF.
const LOOKAHEAD: usize = 1 << 10;

/// Enough to tell a file's format.
const HEAD: usize = 2 << 10;

pub(crate) struct Stream<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) place: Place,
    /// A fault after a game waits until that game has been yielded.
    pub(crate) pending: Option<Error>,
    started: bool,
    finished: bool,
}

impl<'a> Stream<'a> {
    pub(crate) fn new(source: Source<'a>, place: Place) -> Self {
        Stream {
            source,
            place: Place { line: 1, ..place },
            pending: None,
            started: false,
            finished: false,
        }
    }

    pub(crate) fn next_game(&mut self) -> Result<Option<Tree>, Error> {
        if self.finished {
            return Ok(None);
        }
        let mut tree = match (self.pending.take(), self.foreign_format()?) {
            (Some(error), _) => return Err(error),
            (_, Some(format)) => self.foreign_game(format)?,
            _ => self.game()?,
        };
        tree.file.clone_from(&self.place.file);
        Ok(Some(tree))
    }

    /// All the bytes, if they are a zip file.
    pub(crate) fn take_zip(&mut self) -> Result<Option<Vec<u8>>, Error> {
        if !self.is_zip()? {
            return Ok(None);
        }
        if self.window(limits::ZIP_BYTES + 1)?.len() > limits::ZIP_BYTES {
            return Err(self.too_large("bytes in a zip file", limits::ZIP_BYTES));
        }
        Ok(Some(self.source.take_buffer()))
    }

    pub(crate) fn is_zip(&mut self) -> Result<bool, Error> {
        let is_zip = |head: &[u8]| matches!(head, b"PK\x03\x04" | b"PK\x05\x06");
        Ok(!self.started && is_zip(self.window(4)?) && !self.source.is_unpacked())
    }

    pub(crate) fn foreign_format(&mut self) -> Result<Option<Format>, Error> {
        if self.started {
            return Ok(None);
        }
        let head = self.window(HEAD)?;
        // A comment's lines may look like the header of an NGF file.
        let first_line = head.iter().take_while(|it| !matches!(it, b'\r' | b'\n'));
        let is_sgf = (1..)
            .zip(first_line)
            .any(|(at, &it)| it == b'(' && opens_game(&head[at..]));
        Ok(Format::of(head).filter(|_| !is_sgf))
    }

    fn foreign_game(&mut self, format: Format) -> Result<Tree, Error> {
        (self.started, self.finished) = (true, true);
        let bytes = self.window(limits::FOREIGN_BYTES + 1)?;
        if bytes.len() > limits::FOREIGN_BYTES {
            return Err(self.too_large("bytes in one game", limits::FOREIGN_BYTES));
        }
        let (length, read) = (bytes.len(), format.read(bytes));
        self.source.advance(length);
        read.map_err(|(line, kind)| self.error_at(line, kind))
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
        Ok(tree)
    }

    fn tree(&mut self) -> Result<Tree, Error> {
        let line = self.place.line;
        for length in WINDOWS {
            let unicode = self.source.was_utf16();
            let window = self.window(length)?;
            let full = window.len() == length;
            let attempt = read_game(window, line, unicode);
            if !(attempt.wants_more() && full) {
                self.source.advance(attempt.length);
                self.place.line = attempt.line;
                return match attempt.fault {
                    Some((line, kind)) => Err(self.error_at(line, kind)),
                    None => Ok(attempt.tree),
                };
            }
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
