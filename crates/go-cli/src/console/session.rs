//! The turns of one game, the program's and the player's.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use go_board::{Action, Color, Game, Move, Outcome, Phase, Point, PointSet};
use go_engine::{
    Assessment, Decision, Engine, EngineError, Rank, Recipe, Request, Seed, take_turn,
};
use go_file::Shown;
use go_record::Record;

use super::command::{self, Command};
use super::coords::Names;
use super::input::Input;
use super::saving::Shelf;
use super::{board, words};
use crate::adviser::Adviser;
use crate::args::PlayerArgs;
use crate::engines;
use crate::output::{Stdout, on_stdout};

pub(super) struct Session {
    pub(super) record: Record,
    pub(super) engine: Box<dyn Engine>,
    pub(super) recipe: Recipe,
    pub(super) flags: PlayerArgs,
    pub(super) adviser: Option<Adviser>,
    /// Whether a costly move gets a warning.
    pub(super) teaches: bool,
    pub(super) seed: Seed,
    pub(super) human: Color,
    pub(super) names: Names,
    pub(super) terminal: bool,
    pub(super) input: Input,
    pub(super) shelf: Shelf,
    /// The stones that the player is about to propose as dead.
    pub(super) marks: Option<PointSet>,
    /// The program's searches, each with the number of turns before it.
    pub(super) decisions: Vec<(usize, Decision)>,
}

/// What follows a command.
enum Next {
    /// Nothing has changed.
    Ask,
    /// The game or the marks have.
    Show,
    Leave,
}

impl Session {
    /// Plays until the game or the input ends, and saves it whatever happened.
    pub(super) fn run(mut self, opening: &str) -> Result<()> {
        let played = say(opening).and_then(|()| self.play());
        // An interrupted engine may answer with an error.
        let played = played.or_else(|cause| {
            if self.interrupted() {
                Ok(())
            } else {
                Err(cause)
            }
        });
        if self.game().turns().is_empty() && self.shelf.is_empty() {
            return played;
        }
        let path = self.shelf.keep(&self.record).inspect_err(|_| {
            tracing::error!("the game cannot be saved, so here it is:\n{}", self.record);
        })?;
        let news = match self.record.to_act() {
            Some(_) => format!(
                "The game is saved; to resume it, run deiri --load {}",
                words::argument(&path)
            ),
            None => format!("The game is saved in {}", path.shown()),
        };
        played.and(say(&news).inspect_err(|_| tracing::info!("{news}")))?;
        if self.record.to_act().is_none() && self.game().move_count() > 0 {
            self.offer_review()?;
        }
        Ok(())
    }

    fn play(&mut self) -> Result<()> {
        while let Some(color) = self.record.to_act() {
            if self.interrupted() {
                return Ok(());
            } else if color != self.human {
                self.program_turn()?;
            } else if let Next::Leave = self.human_turn()? {
                return Ok(());
            }
        }
        self.announce_result()
    }

    pub(super) fn game(&self) -> &Game {
        self.record.game()
    }

    fn interrupted(&self) -> bool {
        self.input.stop.is_raised()
    }

    fn consult<T>(
        &mut self,
        color: Color,
        question: impl FnOnce(&mut dyn Engine, &Request) -> Result<T, EngineError>,
    ) -> Result<T> {
        let request =
            Request::new(self.record.game(), color, &self.seed).with_stop(self.input.stop.clone());
        question(self.engine.as_mut(), &request)
            .with_context(|| format!("{} gave no answer", self.recipe.kind().name()))
    }

    fn program_turn(&mut self) -> Result<()> {
        let color = !self.human;
        let step = self.consult(color, |engine, request| take_turn(engine, request))?;
        // A search that was cut short is made again when the game resumes.
        let Some(step) = step.filter(|_| !self.interrupted()) else {
            return Ok(());
        };
        let (turns, prisoners) = (self.game().turns().len(), self.game().prisoners(color));
        self.record
            .add_step(color, &step)
            .with_context(|| format!("{} broke the rules", self.recipe.kind().name()))?;
        let estimate = step.decision.as_ref().and_then(words::resignation);
        self.decisions
            .extend(step.decision.map(|decision| (turns, decision)));
        let captured = self.game().prisoners(color) - prisoners;
        say(format!(
            "{color} {}.",
            words::deed(step.action, self.game(), captured, self.names)
        ))?;
        estimate.map_or(Ok(()), say)
    }

    fn human_turn(&mut self) -> Result<Next> {
        if self.game().phase() == Phase::Proposing && self.marks.is_none() {
            self.marks = Some(self.estimate()?.dead());
        }
        self.show(self.marked().unwrap_or_default())?;
        if let Some(dead) = self.marks {
            say(format!(
                "Both have passed. Marked as dead (x, o): {}.\nType a stone to change its mark, done to propose this, or undo to play on.",
                words::chains(dead, self.game(), self.names)
            ))?;
        } else if self.marked().is_some() {
            say("Dead stones are shown as x and o. Type done to agree, or dispute to play on.")?;
        }
        loop {
            let next = match self.ask()?.map(|line| command::parse(&line, self.names)) {
                None => Next::Leave,
                Some(Ok(command)) => self.obey(command)?,
                Some(Err(complaint)) => reply(complaint)?,
            };
            if !matches!(next, Next::Ask) {
                return Ok(next);
            }
        }
    }

    /// The dead stones under discussion; `None` during play.
    pub(super) fn marked(&self) -> Option<PointSet> {
        self.marks.or(self.game().proposal())
    }

    fn show(&self, dead: PointSet) -> Result<()> {
        say(format!(
            "\n{}",
            board::draw(
                self.game(),
                self.names,
                board::Marks::Dead(dead),
                self.terminal
            )
        ))
    }

    fn ask(&self) -> Result<Option<String>> {
        match self.marked() {
            Some(_) => self.prompt("Dead stones"),
            None => self.prompt(&format!("{}'s move", self.human)),
        }
    }

    /// Prompts until a line has something on it.
    fn prompt(&self, prompt: &str) -> Result<Option<String>> {
        loop {
            write!(Stdout, "{prompt}> ").and_then(|()| Stdout.flush())?;
            let line = self.input.line();
            // Only a terminal shows what was typed by itself.
            if line.is_none() || !self.terminal || !io::stdin().is_terminal() {
                say(line
                    .as_deref()
                    .unwrap_or_default()
                    .replace(char::is_control, " "))?;
            }
            if line.as_deref() != Some("") {
                return Ok(line);
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<Next> {
        match (command, self.game().phase()) {
            (Command::Points(points), Phase::Playing) => match points[..] {
                [point] => self.put(point.into()),
                _ => reply("One stone at a time, please."),
            },
            (Command::Points(points), Phase::Proposing) => self.toggle(&points),
            (Command::Points(_), _) => {
                reply("These marks are the program's: type done to agree, or dispute to play on.")
            }
            (Command::Pass, Phase::Playing) => self.put(Move::Pass),
            (Command::Done | Command::Dispute, Phase::Playing) => {
                reply("Dead stones are marked after both have passed. Type pass, or quit to leave.")
            }
            (Command::Done | Command::Pass, _) => {
                self.act(self.marks.map_or(Action::Accept, Action::Propose))
            }
            (Command::Dispute, Phase::Proposing) => {
                reply("The marks are yours to change: type a stone, or undo to play on.")
            }
            (Command::Dispute, _) => self.act(Action::Dispute),
            (Command::Resign, _) => self.act(Action::Resign),
            (Command::Undo, _) => self.undo(),
            (Command::Hint, Phase::Playing) => advise(self.hint()),
            (Command::Hint, _) => {
                let dead = self
                    .estimate()
                    .map(|score| words::chains(score.dead(), self.game(), self.names));
                advise(dead.map(|dead| format!("The program reads {dead} as dead.")))
            }
            (Command::Why, _) => advise(self.why()),
            (Command::Teach, _) => {
                self.teaches = !self.teaches;
                reply(format!(
                    "Warnings are {}.",
                    if self.teaches { "on" } else { "off" }
                ))
            }
            (Command::Review, _) => advise(self.review()),
            (Command::Rank(rank), _) => advise(self.set_rank(rank)),
            (Command::Score, _) => advise(self.score()),
            (Command::Save { path, replace }, _) => advise(self.save(path, replace)),
            (Command::Board, _) => Ok(Next::Show),
            (Command::Help, _) => reply(command::HELP),
            (Command::Quit, _) => Ok(Next::Leave),
        }
    }

    /// Plays a move, unless the player takes it back after a warning.
    fn put(&mut self, mv: Move) -> Result<Next> {
        if self.teaches && self.game().check(self.human, mv).is_ok() {
            match self.warning(mv) {
                Ok(None) => {}
                Ok(Some(warning)) => {
                    say(warning)?;
                    loop {
                        match self
                            .prompt("Take it back? (yes or no)")?
                            .map(|it| command::parse(&it, self.names))
                        {
                            None | Some(Ok(Command::Quit)) => return Ok(Next::Leave),
                            Some(Ok(Command::Done | Command::Undo)) => return Ok(Next::Show),
                            Some(Ok(Command::Dispute)) => break,
                            Some(_) => {}
                        }
                    }
                }
                Err(cause) => _ = advise(Err(cause))?,
            }
        }
        self.act(Action::Move(mv))
    }

    fn set_rank(&mut self, rank: Rank) -> Result<String> {
        let flags = PlayerArgs {
            rank: Some(rank),
            threads: self.flags.threads,
            ..PlayerArgs::default()
        };
        let recipe = flags.recipe_or(self.recipe.spec().without("playouts"))?;
        self.engine = engines::build(&recipe)?;
        self.record.set_seat(!self.human, &recipe);
        self.record
            .set_player(!self.human, &words::program(&recipe));
        self.recipe = recipe;
        Ok(format!("You now play {}.", words::program(&self.recipe)))
    }

    /// Offers a review of the finished game. A pipe gets one only if it has asked already.
    fn offer_review(&mut self) -> Result<()> {
        let line = match self.terminal && io::stdin().is_terminal() {
            true => {
                write!(
                    Stdout,
                    "Type review to go over your mistakes, or press Enter to leave> "
                )
                .and_then(|()| Stdout.flush())?;
                self.input.line()
            }
            false => self.input.pending(),
        };
        if line.is_some_and(|it| command::parse(&it, self.names) == Ok(Command::Review)) {
            advise(self.review())?;
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<Next> {
        match self.record.act(self.human, action) {
            Ok(()) => self.marks = None,
            Err(cause) => {
                return reply(
                    self.names
                        .translate(&format!("You cannot play {action}: {cause}.")),
                );
            }
        }
        Ok(Next::Show)
    }

    fn toggle(&mut self, points: &[Point]) -> Result<Next> {
        match (
            self.game().check_marks(points.iter().copied().collect()),
            self.marks,
        ) {
            (Ok(chains), marks) => {
                let marks = marks.unwrap_or_default();
                self.marks = Some((marks | chains) - (marks & chains));
                Ok(Next::Show)
            }
            (Err(cause), _) => reply(
                self.names
                    .translate(&format!("You cannot mark that: {cause}.")),
            ),
        }
    }

    /// Goes back to before the player's last stone or pass.
    fn undo(&mut self) -> Result<Next> {
        let own_move = |turn: &go_board::Turn| {
            turn.color() == self.human && matches!(turn.action(), Action::Move(_))
        };
        let Some(kept) = self.game().turns().iter().rposition(own_move) else {
            return reply("You have no move to take back.");
        };
        while self.game().turns().len() > kept {
            self.record.undo();
        }
        self.decisions.retain(|(turns, _)| *turns < kept);
        self.marks = None;
        // In a record with two moves in a row, that may leave the program to move.
        Ok(Next::Show)
    }

    fn save(&mut self, path: Option<PathBuf>, replace: bool) -> Result<String> {
        let path = match path {
            Some(path) => self
                .shelf
                .save_as(&path, &self.record, replace)
                .map(|()| path)?,
            None => self.shelf.keep(&self.record)?,
        };
        Ok(format!("Saved in {}", path.shown()))
    }

    /// The count with the stones that the program reads as dead.
    fn estimate(&mut self) -> Result<Assessment> {
        let reading = self.consult(!self.human, |engine, request| engine.assess(request))?;
        Ok(reading.unwrap_or_else(|| Assessment::new(self.game(), PointSet::EMPTY)))
    }

    fn announce_result(&mut self) -> Result<()> {
        let result = self.record.result().unwrap_or_default();
        match self.game().outcome() {
            Some(Outcome::Counted(score)) => {
                self.show(score.dead())?;
                say(words::count(&score, self.game(), self.names))?;
                say(format!(
                    "Result: {} ({}).",
                    words::margin(score.margin(), "wins"),
                    score.margin()
                ))
            }
            outcome => {
                let score = self.estimate()?;
                self.show(score.dead())?;
                say(words::estimate(&score, self.game(), self.names))?;
                match outcome.and_then(|outcome| outcome.winner()) {
                    Some(winner) => {
                        say(format!("Result: {winner} wins by resignation ({result})."))
                    }
                    None => say(format!("Result: {}", result.replace(char::is_control, " "))),
                }
            }
        }
    }
}

/// Prints a line, without its colours if `NO_COLOR` or the terminal says so.
fn say(text: impl Display) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{text}").map_err(on_stdout)?)
}

fn reply(text: impl Display) -> Result<Next> {
    say(text).map(|()| Next::Ask)
}

/// A request that fails does not end the game.
fn advise(advice: Result<String>) -> Result<Next> {
    reply(advice.unwrap_or_else(|cause| format!("That did not work: {cause:#}")))
}
