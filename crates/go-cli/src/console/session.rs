//! The turns of one game, the program's and the player's.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use go_board::{Action, Color, Game, Move, Outcome, Phase, Point, PointSet};
use go_engine::{Assessment, Decision, Engine, EngineError, Request, Seed, take_turn};
use go_file::Shown;
use go_record::Record;

use super::adviser::Counsel;
use super::command::{self, Command};
use super::coords::Names;
use super::input::Input;
use super::saving::Shelf;
use super::{board, words};
use crate::output::{Stdout, on_stdout};

pub(super) struct Session {
    pub(super) record: Record,
    pub(super) engine: Box<dyn Engine>,
    pub(super) counsel: Counsel,
    pub(super) name: &'static str,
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
        played.and(say(&news).inspect_err(|_| tracing::info!("{news}")))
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

    fn game(&self) -> &Game {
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
            .with_context(|| format!("{} gave no answer", self.name))
    }

    /// The same question to whoever gives hints.
    fn take_advice<T>(
        &mut self,
        question: impl FnOnce(&mut dyn Engine, &Request) -> Result<T, EngineError>,
    ) -> Result<T> {
        let Some(adviser) = self.counsel.adviser()? else {
            return self.consult(self.human, question);
        };
        let request = Request::new(self.record.game(), self.human, &self.seed)
            .with_stop(self.input.stop.clone());
        question(adviser.engine.as_mut(), &request)
            .with_context(|| format!("{} gave no answer", adviser.name))
    }

    /// Advice with its source, unless that is the opponent.
    fn signed(&mut self, advice: String) -> Result<String> {
        Ok(match self.counsel.adviser()? {
            Some(adviser) => format!("{advice}\nJudged by {}.", adviser.name),
            None => advice,
        })
    }

    fn hint(&mut self) -> Result<String> {
        let hint = self.take_advice(|engine, request| engine.decide(request))?;
        let mut text = format!("Hint: {}", words::reasoned(&hint, self.names));
        if let Some(value) = hint.value() {
            text += &format!("\nYour position: {}.", words::prospects(value));
        }
        self.signed(text)
    }

    /// The count with the marks under discussion, or else with the adviser's.
    fn score(&mut self) -> Result<String> {
        if let Some(dead) = self.marked() {
            return Ok(self.describe_estimate(&Assessment::new(self.game(), dead)));
        }
        let score = match self.counsel.adviser()? {
            Some(_) => {
                let reading = self.take_advice(|engine, request| engine.assess(request))?;
                reading.unwrap_or_else(|| Assessment::new(self.game(), PointSet::EMPTY))
            }
            None => self.estimate()?,
        };
        self.signed(self.describe_estimate(&score))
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
            .with_context(|| format!("{} broke the rules", self.name))?;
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
    fn marked(&self) -> Option<PointSet> {
        self.marks.or(self.game().proposal())
    }

    fn show(&self, dead: PointSet) -> Result<()> {
        say(format!(
            "\n{}",
            board::draw(self.game(), self.names, dead, self.terminal)
        ))
    }

    /// Prompts until a line has something on it.
    fn ask(&self) -> Result<Option<String>> {
        let prompt = match self.marked() {
            Some(_) => "Dead stones".to_owned(),
            None => format!("{}'s move", self.human),
        };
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
                [point] => self.act(Action::Move(point.into())),
                _ => reply("One stone at a time, please."),
            },
            (Command::Points(points), Phase::Proposing) => self.toggle(&points),
            (Command::Points(_), _) => {
                reply("These marks are the program's: type done to agree, or dispute to play on.")
            }
            (Command::Pass, Phase::Playing) => self.act(Action::Move(Move::Pass)),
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
            (Command::Why, _) => match self.decisions.last() {
                Some((_, decision)) => reply(words::explanation(decision, self.names)),
                None => reply("The program has not moved since it was started."),
            },
            (Command::Score, _) => advise(self.score()),
            (Command::Save { path, replace }, _) => advise(self.save(path, replace)),
            (Command::Board, _) => Ok(Next::Show),
            (Command::Help, _) => reply(command::HELP),
            (Command::Quit, _) => Ok(Next::Leave),
        }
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

    fn describe_estimate(&self, assessment: &Assessment) -> String {
        let (game, margin) = (self.game(), assessment.margin());
        let lead = format!("{} ({margin}).", words::margin(margin, "leads"));
        let mut lines = words::unsettled(assessment, |&it| words::chains(it, game, self.names));
        if assessment.is_estimate() {
            lines.push(format!("It is too early to count. As an estimate, {lead}"));
            return lines.join("\n");
        }
        lines.push(words::count(assessment.score(), game, self.names));
        lines.push(
            match Color::BOTH.map(|it| assessment.finish(it).is_empty()) {
                [true, true] => format!("Counted as it stands, {lead}"),
                _ => format!("With the neutral points played out, {lead}"),
            },
        );
        lines.join("\n")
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
                say(self.describe_estimate(&score))?;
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
