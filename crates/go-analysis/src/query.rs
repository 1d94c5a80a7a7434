//! A query: a game, the turns to search, and what to report.

use std::time::Duration;

use go_board::{
    Board, ByColor, Color, Compensation, Game, KoRule, Komi, Move, Point, PointSet, Rules, Size,
};
use go_engine::Ban;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::fields::{Complaint, Fields};
use crate::{Server, SettingError, Settings};

const LARGEST_KOMI: f64 = 400.0;
const SHORTEST_REPORT: f64 = 0.001;

/// The optional parts of a response.
pub(crate) struct Wishes {
    pub(crate) ownership: bool,
    pub(crate) ownership_deviation: bool,
    pub(crate) moves_ownership: bool,
    pub(crate) moves_ownership_deviation: bool,
    pub(crate) policy: bool,
    pub(crate) line_visits: bool,
    pub(crate) reasons: bool,
}

pub(crate) struct Query {
    pub(crate) id: String,
    start: Game,
    moves: Vec<(Color, Move)>,
    /// Each with its priority.
    pub(crate) turns: Vec<(usize, i64)>,
    pub(crate) settings: Settings,
    pub(crate) wishes: Wishes,
    pub(crate) bans: Vec<Ban>,
    /// The time to the first report during a search, and between the others.
    pub(crate) reports: [Option<Duration>; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Restriction {
    player: String,
    moves: Vec<String>,
    until_depth: usize,
}

impl Query {
    pub(crate) fn read(
        id: &str,
        mut fields: Fields,
        defaults: Settings,
        warn: &mut dyn FnMut(Complaint),
    ) -> Result<Query, Complaint> {
        let size = size(&mut fields)?;
        let moves = pairs("moves", fields.require("moves")?, size)?;
        let start = start(&mut fields, size, moves.first().map(|it| it.0), warn)?;
        let mut game = start.clone();
        for (number, &(color, mv)) in moves.iter().enumerate() {
            let illegal = |cause| format!("Illegal move {number}: {mv}: {cause}");
            (game.play_leniently(color, mv)).map_err(|it| Complaint::new("moves", illegal(it)))?;
        }
        let query = Query {
            id: id.to_owned(),
            turns: turns(&mut fields, moves.len())?,
            start,
            moves,
            settings: settings(&mut fields, defaults, warn)?,
            wishes: Wishes {
                ownership: fields.switch("includeOwnership")?,
                ownership_deviation: fields.switch("includeOwnershipStdev")?,
                moves_ownership: fields.switch("includeMovesOwnership")?,
                moves_ownership_deviation: fields.switch("includeMovesOwnershipStdev")?,
                policy: fields.switch("includePolicy")?,
                line_visits: fields.switch("includePVVisits")?,
                reasons: fields.switch("includeReasons")?,
            },
            bans: bans(&mut fields, size)?,
            reports: [
                seconds(&mut fields, "firstReportDuringSearchAfter")?,
                seconds(&mut fields, "reportDuringSearchEvery")?,
            ],
        };
        for name in fields.0.keys() {
            warn(Complaint::new(name, "Deiri has no use for this field"));
        }
        Ok(query)
    }

    /// The game after so many moves, and who plays next.
    pub(crate) fn at(&self, turn: usize) -> (Game, Color) {
        let mut game = self.start.clone();
        for &(color, mv) in &self.moves[..turn] {
            // They have all been played once.
            _ = game.play_leniently(color, mv);
        }
        let next = self.moves.get(turn).filter(|_| turn > 0);
        let color = next.map_or(game.to_move(), |it| it.0);
        (game, color)
    }
}

fn size(fields: &mut Fields) -> Result<Size, Complaint> {
    let size = Size::new(fields.require("boardXSize")?);
    let size = size.map_err(|cause| Complaint::new("boardXSize", cause))?;
    match fields.require::<usize>("boardYSize")? == size.lines() {
        true => Ok(size),
        false => Err(Complaint::new("boardYSize", "Boards must be square")),
    }
}

fn color(field: &str, text: &str) -> Result<Color, Complaint> {
    (text.parse()).map_err(|_| Complaint::new(field, format!("{text:?} is not B or W")))
}

/// A GTP vertex, or `(x,y)` from the top left.
fn vertex(field: &str, text: &str, size: Size) -> Result<Move, Complaint> {
    let numbered = || {
        let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let row = (size.lines() - 1).checked_sub(y.trim().parse().ok()?)?;
        size.point(x.trim().parse().ok()?, row).map(Move::Play)
    };
    let mv = text.parse().ok().or_else(numbered);
    mv.filter(|mv: &Move| mv.point().is_none_or(|it| size.contains(it)))
        .ok_or_else(|| Complaint::new(field, format!("{text:?} is not a point of the board")))
}

fn pairs(
    field: &str,
    pairs: Vec<(String, String)>,
    size: Size,
) -> Result<Vec<(Color, Move)>, Complaint> {
    if pairs.len() > Server::MOST_MOVES {
        return Err(Complaint::new(
            field,
            format!("The limit is {}", Server::MOST_MOVES),
        ));
    }
    let read =
        |pair: &(String, String)| Ok((color(field, &pair.0)?, vertex(field, &pair.1, size)?));
    pairs.iter().map(read).collect()
}

fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

fn rules(fields: &mut Fields, warn: &mut dyn FnMut(Complaint)) -> Result<Rules, Complaint> {
    let name = text(fields.require("rules")?);
    let unknown = || Complaint::new("rules", format!("Could not parse rules: {name:.200}"));
    let (mut rules, is_exact) = Rules::nearest(&name).ok_or_else(unknown)?;
    if !is_exact {
        warn(Complaint::new(
            "rules",
            format!("Deiri lacks these rules, and uses {rules}"),
        ));
    }
    // That is what KataGo means by the name.
    if name.eq_ignore_ascii_case("chinese") {
        rules.ko = KoRule::Simple;
    }
    rules.compensation = match fields.take("whiteHandicapBonus")?.map(text).as_deref() {
        None => rules.compensation,
        Some("0") => Compensation::None,
        Some("N") => Compensation::EachStone,
        Some("N-1") => Compensation::AllButFirst,
        Some(_) => return Err(Complaint::new("whiteHandicapBonus", "Must be 0, N or N-1")),
    };
    Ok(rules)
}

fn start(
    fields: &mut Fields,
    size: Size,
    first_mover: Option<Color>,
    warn: &mut dyn FnMut(Complaint),
) -> Result<Game, Complaint> {
    const STONES: &str = "initialStones";
    let mut stones = ByColor::<PointSet>::default();
    for (color, mv) in pairs(STONES, fields.take(STONES)?.unwrap_or_default(), size)? {
        let point: Point =
            (mv.point()).ok_or_else(|| Complaint::new(STONES, "A pass is no stone"))?;
        stones[color].insert(point);
    }
    let (black, white) = (stones[Color::Black], stones[Color::White]);
    let board = Board::from_stones(size, black, white).map_err(|it| Complaint::new(STONES, it))?;
    let is_handicap = black.len() >= 2 && white.is_empty();
    let named = fields.take::<String>("initialPlayer")?;
    let named = named.map(|it| color("initialPlayer", &it)).transpose()?;
    let usual = if is_handicap {
        Color::White
    } else {
        Color::Black
    };
    let rules = rules(fields, warn)?;
    let komi = match fields.take::<f64>("komi")? {
        None => Some(rules.usual_komi(0)),
        Some(points) if points.abs() > LARGEST_KOMI || (2.0 * points).fract() != 0.0 => None,
        Some(points) => Komi::new(points).ok(),
    };
    let komi =
        komi.ok_or_else(|| Complaint::new("komi", "Must be whole or half, from -400 to 400"))?;
    let mut game = Game::from_position(&board, first_mover.or(named).unwrap_or(usual));
    game.set_handicap(if is_handicap { black.len() } else { 0 });
    Ok(game
        .with_rules(rules)
        .with_komi(komi)
        .with_passes_in_handicap())
}

fn turns(fields: &mut Fields, moves: usize) -> Result<Vec<(usize, i64)>, Complaint> {
    let turns: Vec<usize> = fields.take("analyzeTurns")?.unwrap_or(vec![moves]);
    if let Some(turn) = turns.iter().find(|&&turn| turn > moves) {
        return Err(Complaint::new(
            "analyzeTurns",
            format!("Invalid turn number: {turn}"),
        ));
    }
    let priority = fields.take("priority")?.unwrap_or(0);
    let priorities = (fields.take("priorities")?).unwrap_or_else(|| vec![priority; turns.len()]);
    if priorities.len() != turns.len() {
        return Err(Complaint::new(
            "priorities",
            "Must be as long as analyzeTurns",
        ));
    }
    let mut turns: Vec<_> = turns.into_iter().zip(priorities).collect();
    turns.sort_by_key(|it| it.0);
    turns.dedup_by_key(|it| it.0);
    Ok(turns)
}

fn settings(
    fields: &mut Fields,
    mut settings: Settings,
    warn: &mut dyn FnMut(Complaint),
) -> Result<Settings, Complaint> {
    const OVERRIDES: &str = "overrideSettings";
    let overrides: Map<String, Value> = fields.take(OVERRIDES)?.unwrap_or_default();
    for (name, value) in overrides {
        match settings.set(&name, &text(value)) {
            Err(unknown @ SettingError::Unknown(_)) => warn(Complaint::new(OVERRIDES, unknown)),
            taken => taken.map_err(|cause| Complaint::new(OVERRIDES, cause))?,
        }
    }
    for name in [
        "maxVisits",
        "analysisPVLen",
        "rootPolicyTemperature",
        "rootFpuReductionMax",
    ] {
        if let Some(value) = fields.take(name)? {
            (settings.set(name, &text(value))).map_err(|cause| Complaint::new(name, cause))?;
        }
    }
    Ok(settings)
}

fn bans(fields: &mut Fields, size: Size) -> Result<Vec<Ban>, Complaint> {
    let mut bans = Vec::new();
    for field in ["avoidMoves", "allowMoves"] {
        for entry in fields.take::<Vec<Restriction>>(field)?.unwrap_or_default() {
            let moves = entry.moves.iter().map(|it| vertex(field, it, size));
            let moves: Vec<Move> = moves.collect::<Result<_, _>>()?;
            let ban = Ban::new(color(field, &entry.player)?, moves, entry.until_depth);
            bans.push(if field == "allowMoves" {
                ban.inverted(size)
            } else {
                ban
            });
        }
    }
    Ok(bans)
}

fn seconds(fields: &mut Fields, name: &str) -> Result<Option<Duration>, Complaint> {
    let read = |seconds: f64| {
        let time = Duration::try_from_secs_f64(seconds).ok();
        (time.filter(|_| seconds >= SHORTEST_REPORT))
            .ok_or_else(|| Complaint::new(name, "Must be a number of seconds from 0.001"))
    };
    fields.take(name)?.map(read).transpose()
}
