//! The GTP commands that read a position, whichever engine is playing.
//!
//! They answer in GNU Go's codes, for the side that moves first: 0 fails,
//! 1 succeeds, 2 is a ko in which the opponent needs the first threat, and 3 a ko
//! in which it needs the first itself.

pub(crate) mod overlays;

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use go_board::{Board, Move, Point};
use go_gtp::Command;
use go_life::semeai::Semeai;
use go_tactics::{Limits, Outcome, QuestionError, Reader, Reading};

/// Someone asking about one string can wait longer than an engine reading them all.
const CAPTURE_LIMITS: Limits = Limits::HARUKA.nodes(2500);
const CONNECTION_LIMITS: Limits = Limits::HARUKA.nodes(2500);

/// GoGui shows a reply of this type as text, and marks the point in it.
const TEXT_WITH_POINT: &str = "pstring";

type Answer = Result<Reading, QuestionError>;
type LifeAnswer = Result<(u8, Move), go_life::NoStone>;

/// A reader for two commands, whose tables are made when first needed.
type Shared = Rc<LazyCell<RefCell<Reader>>>;

pub(crate) fn commands() -> Vec<Command> {
    let captures: Shared = Rc::new(LazyCell::new(|| Reader::new(CAPTURE_LIMITS).into()));
    let connections: Shared = Rc::new(LazyCell::new(|| Reader::new(CONNECTION_LIMITS).into()));
    vec![
        capture("attack", "Attack string", captures.clone(), Reader::attack),
        capture("defend", "Defend string", captures, Reader::defend),
        connection(
            "connect",
            "Connect strings",
            connections.clone(),
            Reader::connect,
        ),
        connection(
            "disconnect",
            "Disconnect strings",
            connections,
            Reader::disconnect,
        ),
        life("owl_attack", "Kill group", go_life::owl_attack),
        life("owl_defend", "Save group", go_life::owl_defend),
        semeai(),
    ]
}

fn capture(
    name: &'static str,
    label: &str,
    reader: Shared,
    ask: fn(&mut Reader, &Board, Point) -> Answer,
) -> Command {
    Command::new(name, move |call| {
        let stone = call.stone()?;
        let reading = ask(&mut reader.borrow_mut(), call.game().board(), stone)?;
        Ok(reading_reply(&reading))
    })
    .in_gogui(TEXT_WITH_POINT, label, "%p")
}

fn connection(
    name: &'static str,
    label: &str,
    reader: Shared,
    ask: fn(&mut Reader, &Board, Point, Point) -> Answer,
) -> Command {
    Command::new(name, move |call| {
        let (a, b) = (call.stone()?, call.stone()?);
        let reading = ask(&mut reader.borrow_mut(), call.game().board(), a, b)?;
        Ok(reading_reply(&reading))
    })
    .in_gogui(TEXT_WITH_POINT, label, "%P")
}

fn life(
    name: &'static str,
    label: &str,
    ask: fn(&Board, Point, &go_life::Limits) -> LifeAnswer,
) -> Command {
    Command::new(name, move |call| {
        let stone = call.stone()?;
        let (code, mv) = ask(call.game().board(), stone, &go_life::Limits::default())?;
        Ok(reply(code, mv))
    })
    .in_gogui(TEXT_WITH_POINT, label, "%p")
}

fn semeai() -> Command {
    let mut semeai = None;
    Command::new("analyze_semeai", move |call| {
        let (own, other) = (call.stone()?, call.stone()?);
        let race =
            semeai
                .get_or_insert_with(Semeai::default)
                .analyze(call.game().board(), own, other)?;
        Ok(format!(
            "{} {} {}",
            code(race.defence()),
            code(race.attack()),
            vertex(race.best_move())
        ))
    })
    .in_gogui(TEXT_WITH_POINT, "Capturing race", "%P")
}

/// The protocol has no word for "unknown", so it gets the likeliest outcome.
fn reading_reply(reading: &Reading) -> String {
    reply(
        code(reading.guess()),
        reading.best_move().unwrap_or(Move::Pass),
    )
}

fn reply(code: u8, mv: Move) -> String {
    if code == 0 {
        "0".to_owned()
    } else {
        format!("{code} {}", vertex(mv))
    }
}

fn code(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Fails => 0,
        Outcome::Succeeds => 1,
        Outcome::GoodKo => 2,
        Outcome::BadKo => 3,
    }
}

fn vertex(mv: Move) -> String {
    mv.to_string().to_uppercase()
}
