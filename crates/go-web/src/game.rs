//! A game between the person and an engine. Each request carries its whole record.

use go_board::{Action, Color, Game, Outcome, Phase, Point, PointSet, Score, Turn};
use go_engine::{Recipe, Request, Seed, Stop, take_turn};
use go_record::Record;
use go_view::{color_name, grid, names, rules_name, stones};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::limits::TURNS;
use crate::refusal::{Answer, Refusal, parse};
use crate::roster::Roster;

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

pub(crate) struct Table {
    pub(crate) record: Record,
    pub(crate) human: Color,
    pub(crate) seed: Seed,
    pub(crate) opponent: Recipe,
    /// That the opponent has just been replaced by its later revision.
    pub(crate) upgrade: Option<String>,
}

impl Table {
    pub(crate) fn read(roster: &Roster, body: &[u8]) -> Result<Table, Refusal> {
        Table::with_call(roster, body).map(|(table, _)| table)
    }

    fn with_call(roster: &Roster, body: &[u8]) -> Result<(Table, Call), Refusal> {
        let call: Call = serde_json::from_slice(body).map_err(Refusal::invalid)?;
        Ok((Table::open(roster, &call.sgf, call.action.is_some())?, call))
    }

    /// A finished game keeps its seats, unless it `is_changing`.
    pub(crate) fn open(roster: &Roster, sgf: &str, is_changing: bool) -> Result<Table, Refusal> {
        let mut record = Record::parse(sgf).map_err(Refusal::invalid)?;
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
        let opponent = roster.opponent(seat.spec().name(), level, seat.spec().get("rank"))?;
        let upgrade = record.upgrade_notice(bot, &opponent);
        if record.to_act().is_some() || is_changing {
            record.set_seat(bot, &opponent);
        }
        let upgrade = upgrade.filter(|_| record.to_act().is_some());
        Ok(Table {
            record,
            human: !bot,
            seed,
            opponent,
            upgrade,
        })
    }

    pub(crate) fn game(&self) -> &Game {
        self.record.game()
    }

    fn has_moved(&self, color: Color) -> bool {
        self.game().moves().any(|it| it.0 == color)
    }

    fn has_resigned(&self) -> bool {
        (self.game().turns().last())
            .is_some_and(|it| it.color() == self.human && *it.action() == Action::Resign)
    }

    pub(crate) fn opponent_name(&self) -> String {
        let (kind, level) = (self.opponent.kind(), self.opponent.number("level"));
        let rank = self.opponent.rank().map(|it| it.to_string());
        match (self.opponent.text("rank").or(rank.as_deref()), level) {
            (Some(rank), _) if kind.setting("rank").is_some() => format!("Deiri {rank}"),
            (_, Some(level)) => format!("{}, level {level}", kind.name()),
            _ => kind.name().to_owned(),
        }
    }

    pub(crate) fn state(&self) -> Value {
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
        let facts = [rules_name(game.rules()), format!("komi {}", game.komi())];
        let turn =
            |it: &Turn| json!({"color": color_name(it.color()), "action": it.action().to_string()});
        let is_engine_s_assent =
            |it: &Turn| it.color() != self.human && *it.action() == Action::Accept;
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
            "lastTurns": game.turns().iter().rev().take(2).map(turn).collect::<Value>(),
            "rank": self.opponent.text("rank"),
            "mustCapture": game.needs_cleanup(),
            "disputes": game.disputes(self.human),
            "mayHaveYielded": game.disputes(!self.human) > 0 && game.turns().last().is_some_and(is_engine_s_assent),
            "prisoners": Color::BOTH.map(|color| game.prisoners(color)),
            "facts": facts.into_iter().chain(handicap).collect::<Value>(),
            "canUndo": self.has_moved(self.human) || self.has_resigned(),
            "canExplain": self.has_moved(!self.human),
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

/// Takes the person's turn, if the request has one, and gives the state.
pub(crate) fn act(roster: &Roster, body: &[u8], _: &Stop) -> Answer {
    let (mut table, call) = Table::with_call(roster, body)?;
    match call.action.as_deref() {
        None => {}
        Some("undo") if table.has_resigned() => _ = table.record.undo(),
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
    let color = !table.human;
    let request = Request::new(table.game(), color, &table.seed).with_stop(stop.clone());
    let step =
        take_turn(&mut roster.engine(&table.opponent)?, &request).map_err(Refusal::failed)?;
    let step = step.ok_or_else(|| Refusal::invalid("it is not the engine's turn"))?;
    table
        .record
        .add_step(color, &step)
        .map_err(Refusal::failed)?;
    let words = step.decision.filter(|it| it.has_words());
    Ok(json!({"state": table.state(), "words": words.as_ref().map(|it| it.reason())}))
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
