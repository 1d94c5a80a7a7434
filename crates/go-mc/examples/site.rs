//! A site's move transaction: load the record, take the person's turn and the
//! bot's, and store the record again. Nothing else is kept between requests.

use std::error::Error;

use go_board::{Action, Color, Game, Move, Phase, Size};
use go_engine::{Recipe, Registry, Request, Seed, take_turn};
use go_record::Record;

const ENGINES: Registry = Registry::new(&[go_mc::KIND]);
const PERSON: Color = Color::Black;
const BOT: Color = Color::White;

/// The record may be public from the start: it holds only the seed's hash.
fn new_game(seed: &Seed) -> Result<String, Box<dyn Error>> {
    let mut record = Record::new(&Game::new(Size::NINE), seed);
    record.set_seat(BOT, &ENGINES.resolve(&"mc:level=2".parse()?)?);
    Ok(record.to_string())
}

/// One request. An illegal turn is an error, and leaves the stored record as it was.
fn transaction(stored: &str, seed: &Seed, turn: Action) -> Result<String, Box<dyn Error>> {
    let mut record = Record::parse(stored)?;
    record.set_seed(seed)?;
    record.act(PERSON, turn)?;
    let mut bot = record
        .seat(BOT)
        .ok_or("no bot plays this game")?
        .recipe(ENGINES)?
        .build()?;
    // After a dispute the bot may be due twice in a row.
    while let Some(step) = take_turn(&mut bot, &Request::new(record.game(), BOT, seed))? {
        record.add_step(BOT, &step)?;
    }
    Ok(record.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = Seed::draw()?;
    let mut stored = new_game(&seed)?;
    loop {
        // This person never plays a stone, and agrees to anything.
        let turn = match Record::parse(&stored)?.game().phase() {
            Phase::Playing => Action::Move(Move::Pass),
            Phase::Proposing => "propose".parse()?,
            Phase::Answering => Action::Accept,
            _ => break,
        };
        stored = transaction(&stored, &seed, turn)?;
    }
    // The finished record holds the seed, so anyone can do this.
    let verdict = Record::parse(&stored)?.verify(ENGINES, Recipe::build)?;
    assert_eq!(verdict.difference, None);
    println!(
        "{stored}{} turns of the bot replay exactly",
        verdict.agreed[BOT]
    );
    Ok(())
}
