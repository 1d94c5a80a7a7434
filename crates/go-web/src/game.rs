//! A game between the person and an engine. Each request carries its whole record.

use go_board::{
    Action, Color, Game, Komi, Outcome, Phase, Point, PointSet, Rules, Score, Size, free_handicap,
};
use go_engine::{Recipe, Request, Seed, Stop, take_turn};
use go_record::Record;
use go_review::shared::{candidates, color_name, grid, names, stones};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::limits::TURNS;
use crate::refusal::{Answer, Refusal};
use crate::roster::Roster;

const CANDIDATES_SHOWN: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    engine: String,
    level: Option<u64>,
    size: usize,
    handicap: usize,
    rules: String,
    komi: Option<f64>,
    color: String,
}

/// A record, and what the request adds to it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Call {
    sgf: String,
    /// A turn as `deiri move --play` takes it, or `undo`.
    action: Option<String>,
    /// The stones marked so far, and one whose mark is to change.
    dead: Option<Vec<String>>,
    toggle: Option<String>,
}

fn parse<T: std::str::FromStr<Err: std::fmt::Display>>(text: &str) -> Result<T, Refusal> {
    text.parse().map_err(Refusal::invalid)
}

pub(crate) struct Table {
    pub(crate) record: Record,
    pub(crate) human: Color,
    pub(crate) seed: Seed,
    opponent: Recipe,
    /// That the opponent has just been replaced by its later revision.
    upgrade: Option<String>,
}

impl Table {
    pub(crate) fn read(roster: &Roster, body: &[u8]) -> Result<Table, Refusal> {
        Table::with_call(roster, body).map(|(table, _)| table)
    }

    fn with_call(roster: &Roster, body: &[u8]) -> Result<(Table, Call), Refusal> {
        let call: Call = serde_json::from_slice(body).map_err(Refusal::invalid)?;
        let mut record = Record::parse(&call.sgf).map_err(Refusal::invalid)?;
        if record.game().turns().len() > TURNS {
            return Err(Refusal::invalid(format!(
                "the game has more than {TURNS} turns"
            )));
        }
        let seat = Color::BOTH
            .into_iter()
            .find_map(|it| Some((it, record.seat(it)?)));
        let ((bot, seat), seed) = (seat.zip(record.seed().cloned()))
            .ok_or_else(|| Refusal::invalid("this is not a game against an engine"))?;
        // A game that outlasts an upgrade goes on against the new revision.
        let level = seat.spec().get("level").map(parse).transpose()?;
        let opponent = roster.opponent(seat.spec().name(), level)?;
        let upgrade = record.upgrade_notice(bot, &opponent);
        if record.to_act().is_some() || call.action.is_some() {
            record.set_seat(bot, &opponent);
        }
        let upgrade = upgrade.filter(|_| record.to_act().is_some());
        let table = Table {
            record,
            human: !bot,
            seed,
            opponent,
            upgrade,
        };
        Ok((table, call))
    }

    pub(crate) fn game(&self) -> &Game {
        self.record.game()
    }

    /// The number of turns before this colour's last stone or pass.
    pub(crate) fn last_move_by(&self, color: Color) -> Option<usize> {
        let turns = self.game().turns();
        (turns.iter()).rposition(|it| it.color() == color && matches!(it.action(), Action::Move(_)))
    }

    fn opponent_name(&self) -> String {
        match (self.opponent.kind().name(), self.opponent.number("level")) {
            (name, Some(level)) => format!("{name}, level {level}"),
            (name, None) => name.to_owned(),
        }
    }

    fn state(&self) -> Value {
        let game = self.game();
        let score = match game.outcome() {
            Some(Outcome::Counted(score)) => Some(*score),
            _ if game.phase() == Phase::Answering => game.proposal().map(|dead| game.score(dead)),
            _ => None,
        };
        let phase = match (self.record.to_act(), game.phase()) {
            (None, _) => "finished",
            (_, Phase::Proposing) => "proposing",
            (_, Phase::Answering) => "answering",
            _ => "playing",
        };
        let handicap = (game.handicap() > 1).then(|| format!("handicap {}", game.handicap()));
        let facts = [
            format!("{} rules", game.rules()),
            format!("komi {}", game.komi()),
        ];
        json!({
            "sgf": self.record.to_string(),
            "stones": stones(game.board()),
            "human": color_name(self.human),
            "opponent": self.opponent_name(),
            "upgrade": self.upgrade,
            "phase": phase,
            "toAct": self.record.to_act().map(color_name),
            "moves": game.move_count(),
            "lastMove": game.last_move().map(|(_, mv)| mv.to_string()),
            "lastTurn": game.turns().last().map(|turn| json!({
                "color": color_name(turn.color()),
                "action": turn.action().to_string(),
            })),
            "prisoners": Color::BOTH.map(|color| game.prisoners(color)),
            "facts": facts.into_iter().chain(handicap).collect::<Value>(),
            "canUndo": self.last_move_by(self.human).is_some(),
            "result": self.record.result(),
            "count": score.map(|score| count(game, &score)),
        })
    }
}

fn count(game: &Game, score: &Score) -> Value {
    let territory = Color::BOTH.map(|color| score.territory(color));
    let tally = |color| {
        let tally = score.tally(color);
        json!({
            "Territory": tally.territory,
            "Stones": tally.stones,
            "Prisoners": tally.prisoners,
            "Handicap": tally.compensation,
            "Komi": tally.komi.points(),
            "Total": tally.total(),
        })
    };
    json!({
        "dead": names(score.dead()),
        "territory": grid(game.size(), |point| match territory.map(|it| it.contains(point)) {
            [true, _] => 'u',
            [_, true] => 'a',
            _ => 'k',
        }),
        "tallies": Color::BOTH.map(tally),
        "result": score.margin().to_string(),
    })
}

pub(crate) fn begin(roster: &Roster, body: &[u8], _: &Stop) -> Answer {
    let setup: Setup = serde_json::from_slice(body).map_err(Refusal::invalid)?;
    let opponent = roster.opponent(&setup.engine, setup.level)?;
    let (rules, human): (Rules, Color) = (parse(&setup.rules)?, parse(&setup.color)?);
    let size = Size::new(setup.size).map_err(Refusal::declined)?;
    let komi = setup
        .komi
        .map_or(Ok(rules.usual_komi(setup.handicap)), Komi::new);
    let mut game = (Game::new(size).with_rules(rules)).with_komi(komi.map_err(Refusal::declined)?);
    if setup.handicap >= 2 {
        let placed = free_handicap(size, setup.handicap).and_then(|it| game.place_handicap(&it));
        placed.map_err(Refusal::declined)?;
    }
    let seed = Seed::draw().map_err(Refusal::failed)?;
    let mut table = Table {
        record: Record::new(&game, &seed),
        human,
        seed,
        opponent,
        upgrade: None,
    };
    let name = format!("Deiri ({})", table.opponent_name());
    let record = &mut table.record;
    record.set_player(human, "Human");
    record.set_player(!human, &name);
    record.set_seat(!human, &table.opponent);
    // The game is the person's own, and cannot go on without its seed.
    record.reveal_seed();
    Ok(table.state())
}

/// Takes the person's turn, if the request has one, and gives the state.
pub(crate) fn act(roster: &Roster, body: &[u8], _: &Stop) -> Answer {
    let (mut table, call) = Table::with_call(roster, body)?;
    match call.action.as_deref() {
        None => {}
        Some("undo") => {
            let undone = table.record.take_back(table.human).then_some(());
            undone.ok_or_else(|| Refusal::declined("you have no move to take back"))?;
        }
        Some(action) => {
            (table.record.act(table.human, parse(action)?)).map_err(Refusal::declined)?
        }
    }
    Ok(table.state())
}

/// Takes the engine's turn.
pub(crate) fn reply(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let mut table = Table::read(roster, body)?;
    let (color, before) = (!table.human, stones(table.game().board()));
    let request = Request::new(table.game(), color, &table.seed).with_stop(stop.clone());
    let step =
        take_turn(&mut roster.engine(&table.opponent)?, &request).map_err(Refusal::failed)?;
    let step = step.ok_or_else(|| Refusal::invalid("it is not the engine's turn"))?;
    table
        .record
        .add_step(color, &step)
        .map_err(Refusal::failed)?;
    let thought = step.decision.map(|decision| {
        let all = decision.candidates();
        json!({
            "stones": before,
            "move": decision.choice().to_string(),
            "reason": decision.reason(),
            "value": decision.value().map(|it| json!({"win": it.win(), "lead": it.lead()})),
            "candidates": candidates(&all[..all.len().min(CANDIDATES_SHOWN)]),
        })
    });
    Ok(json!({"state": table.state(), "thought": thought}))
}

/// The count with the person's marks, which start as the engine's reading.
pub(crate) fn mark(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let (table, call) = Table::with_call(roster, body)?;
    let game = table.game();
    let chains = |names: &[String]| {
        let points: Result<PointSet, _> = names.iter().map(|it| parse::<Point>(it)).collect();
        game.check_marks(points?).map_err(Refusal::declined)
    };
    let dead = match &call.dead {
        Some(dead) => chains(dead)?,
        None => {
            let request = Request::new(game, !table.human, &table.seed).with_stop(stop.clone());
            let reading = roster.engine(&table.opponent)?.assess(&request);
            (reading.map_err(Refusal::failed)?).map_or(PointSet::EMPTY, |reading| reading.dead())
        }
    };
    Ok(count(
        game,
        &game.score(dead ^ chains(call.toggle.as_slice())?),
    ))
}
