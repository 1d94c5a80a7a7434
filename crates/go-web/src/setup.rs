//! A new game, from an empty board or from a position in a record.

use go_board::{Color, Game, Komi, Rules, Size, free_handicap};
use go_engine::{Seed, Stop};
use go_record::Record;
use serde::Deserialize;

use crate::explore::Place;
use crate::game::Table;
use crate::refusal::{Answer, Refusal, parse};
use crate::roster::Roster;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    engine: String,
    level: Option<u64>,
    rank: Option<String>,
    color: String,
    size: usize,
    /// Any number, so that a wrong one is refused in a player's words.
    handicap: f64,
    rules: String,
    komi: Option<f64>,
    /// Stands in for the four above.
    from: Option<Place>,
}

impl Setup {
    fn game(&self) -> Result<Game, Refusal> {
        if let Some(place) = &self.from {
            return place.game();
        }
        let (rules, size): (Rules, _) = (
            parse(&self.rules)?,
            Size::new(self.size).map_err(Refusal::declined)?,
        );
        let (area, handicap) = (size.area(), self.handicap as usize);
        if handicap as f64 != self.handicap || handicap >= area {
            return Err(Refusal::declined(format!(
                "the handicap must be a whole number from 0 to {}",
                area - 1
            )));
        } else if self.komi.is_some_and(|it| it.abs() > area as f64) {
            return Err(Refusal::declined(format!(
                "komi must be between -{area} and {area} on this board"
            )));
        }
        let komi = self.komi.map_or(Ok(rules.usual_komi(handicap)), Komi::new);
        let mut game =
            (Game::new(size).with_rules(rules)).with_komi(komi.map_err(Refusal::declined)?);
        if handicap >= 2 {
            let placed = free_handicap(size, handicap).and_then(|it| game.place_handicap(&it));
            placed.map_err(Refusal::declined)?;
        }
        Ok(game)
    }
}

pub(crate) fn begin(roster: &Roster, body: &[u8], _: &Stop) -> Answer {
    let setup: Setup = serde_json::from_slice(body).map_err(Refusal::invalid)?;
    let opponent = roster.opponent(&setup.engine, setup.level, setup.rank.as_deref())?;
    let (game, human): (_, Color) = (setup.game()?, parse(&setup.color)?);
    let seed = Seed::draw().map_err(Refusal::failed)?;
    let mut record = Record::new(&game, &seed);
    record.set_player(human, "Human");
    record.set_seat(!human, &opponent);
    // The game is the person's own, and cannot go on without its seed.
    record.reveal_seed();
    let mut table = Table {
        record,
        human,
        seed,
        opponent,
        upgrade: None,
    };
    let name = table.opponent_name();
    let name = if name.starts_with("Deiri") {
        name
    } else {
        format!("Deiri ({name})")
    };
    table.record.set_player(!human, &name);
    Ok(table.state())
}
