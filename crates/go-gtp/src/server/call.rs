//! What a running command can see.

use std::path::Path;
use std::str::FromStr;

use go_board::{Color, Game, Move, Point};
use go_engine::{Assessment, Engine, Request, Stop};
use go_file::Output;

use super::Failure;
use super::input::{Signals, first_word};
use super::session::Session;

/// Sends lines of the response at once, and says whether anyone is reading.
pub(super) type Stream<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// One use of a command: its arguments, which are taken from left to right, the
/// game and the engine.
pub struct Call<'a> {
    pub(super) session: &'a mut Session,
    arguments: &'a str,
    pub(super) signals: Signals,
    pub(super) stream: Stream<'a>,
}

impl<'a> Call<'a> {
    pub(super) fn new(
        session: &'a mut Session,
        arguments: &'a str,
        signals: Signals,
        stream: Stream<'a>,
    ) -> Call<'a> {
        Call {
            session,
            arguments,
            signals,
            stream,
        }
    }

    /// The game as the controller has set it up.
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    /// The signal that the controller's interrupt raises.
    pub fn stop(&self) -> &Stop {
        &self.signals.interrupt
    }

    /// The engine, and a request for `color` with the game, its seed and the stop signal.
    pub fn engine(&mut self, color: Color) -> Result<(&mut dyn Engine, Request<'_>), Failure> {
        let (engine, request) = self.session.engine(color)?;
        Ok((engine, request.with_stop(self.signals.interrupt.clone())))
    }

    /// The reading of the position that `final_score` and `final_status_list` report.
    pub fn assessment(&mut self) -> Result<Assessment, Failure> {
        self.session.assessment(&self.signals.interrupt)
    }

    /// A file for an output of this kind, guarded unless the server has
    /// [force](super::Server::with_force).
    pub fn output(&self, path: &Path, kind: &'static str) -> Result<Output, Failure> {
        Ok(Output::new(path, kind, self.session.force)?)
    }

    /// Whether an argument is left.
    pub fn has_more(&self) -> bool {
        !self.arguments.is_empty()
    }

    /// Takes the next argument. `what` names it in the error, as in "a colour".
    pub fn word(&mut self, what: &str) -> Result<&'a str, Failure> {
        let word;
        (word, self.arguments) = first_word(self.arguments);
        required(word, what)
    }

    /// Takes all remaining arguments as one, such as a file name with spaces.
    pub fn rest(&mut self, what: &str) -> Result<&'a str, Failure> {
        required(std::mem::take(&mut self.arguments).trim_matches(' '), what)
    }

    /// Takes the next argument and parses it.
    pub fn parse<T: FromStr>(&mut self, what: &str) -> Result<T, Failure> {
        self.read(what, |word| word.parse().ok())
    }

    /// Takes the next argument only if it parses.
    pub fn optional<T: FromStr>(&mut self) -> Option<T> {
        let (word, rest) = first_word(self.arguments);
        let value = word.parse().ok().filter(|_| !word.is_empty())?;
        self.arguments = rest;
        Some(value)
    }

    /// Takes a colour.
    pub fn color(&mut self) -> Result<Color, Failure> {
        self.parse("a colour")
    }

    /// Takes a point of the board.
    pub fn point(&mut self) -> Result<Point, Failure> {
        let size = self.game().size();
        self.read("a point of the board", |word| {
            word.parse().ok().filter(|&point| size.contains(point))
        })
    }

    /// Takes a point that holds a stone.
    pub fn stone(&mut self) -> Result<Point, Failure> {
        let point = self.point()?;
        match self.game().board().stone(point) {
            Some(_) => Ok(point),
            None => Err(Failure::new(format!("there is no stone on {point}"))),
        }
    }

    /// Takes a point or a pass. The point may be off the board.
    pub fn vertex(&mut self) -> Result<Move, Failure> {
        self.parse("a vertex")
    }

    pub(super) fn read<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        let word = self.word(what)?;
        read(word)
            .ok_or_else(|| Failure::new(format!("syntax error: \"{word:.40}\" is not {what}")))
    }
}

fn required<'a>(text: &'a str, what: &str) -> Result<&'a str, Failure> {
    if text.is_empty() {
        return Err(Failure::new(format!("syntax error: {what} is missing")));
    }
    Ok(text)
}
