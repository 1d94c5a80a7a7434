//! Hints, overlays, reasons and warnings during a game. All come from the adviser, whoever plays.

use go_board::{Color, Game, PointSet};
use go_engine::{Request, Stop};
use go_explain::{Appraisal, Opinion};
use go_recognize::Recognizer;
use go_view::{chance, names, overlays, points, reasons};
use serde_json::{Value, json};

use crate::game::Table;
use crate::refusal::{Answer, Refusal};
use crate::roster::Roster;

pub(crate) fn analysis(game: &Game, to_play: Color, opinion: &Opinion) -> Value {
    overlays(&Recognizer::new().recognize(game.board(), to_play), opinion)
}

pub(crate) fn appraisal(appraisal: &Appraisal) -> Value {
    let moves = &appraisal.comparison;
    json!({
        "move": moves.played.to_string(),
        "better": moves.better.to_string(),
        "isGood": appraisal.is_good,
        "points_lost": points(moves.loss.points),
        "win_rate_lost": chance(moves.loss.win),
        "variation": names(&moves.variation),
        "refutation": names(&moves.refutation),
        "reasons": reasons(&appraisal.reasons),
    })
}

/// The adviser's move and every overlay.
pub(crate) fn analyse(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let table = Table::read(roster, body)?;
    let (game, color) = (table.game(), table.game().to_move());
    let hint = roster.advise(game, stop, |mut it| it.hint(game, color))?;
    Ok(json!({
        "analysis": analysis(game, color, &hint.opinion),
        "adviser": roster.adviser_name,
        "hint": hint.mv.to_string(),
        "reasons": reasons(&hint.explanation.reasons),
    }))
}

/// What the engine's last move does, and how the game stands after it.
pub(crate) fn why(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let table = Table::read(roster, body)?;
    let color = !table.human;
    let (game, mv) = (table.game().before_last_move(color))
        .ok_or_else(|| Refusal::declined("it has not moved yet"))?;
    let why = roster.advise(&game, stop, |mut it| it.explain(&game, color, mv))?;
    Ok(json!({
        "move": mv.to_string(),
        "reasons": reasons(&why.reasons),
        "standing": why.after.worth.is_known().then(|| why.after.worth.to_string()),
    }))
}

/// What is wrong with the person's last move, if it loses much.
pub(crate) fn warn(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let table = Table::read(roster, body)?;
    let (game, mv) = (table.game().before_last_move(table.human))
        .ok_or_else(|| Refusal::declined("you have not moved yet"))?;
    let warning = roster.advise(&game, stop, |mut it| it.warning(&game, table.human, mv))?;
    Ok(json!({"warning": warning.as_ref().map(appraisal)}))
}

/// Where every stone counts as alive: the opponent's dead ones that a pass would leave, and the
/// result if the game ended so.
pub(crate) fn leftovers(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let table = Table::read(roster, body)?;
    let game = table.game();
    // Asked under these rules, a judge would call no stone dead.
    let marked = game.clone().with_rules(go_board::Rules::CHINESE);
    let request = Request::new(&marked, table.human, &table.seed).with_stop(stop.clone());
    let reading = roster
        .engine(&roster.adviser)?
        .assess(&request)
        .map_err(Refusal::failed)?;
    let dead = reading.map_or(PointSet::EMPTY, |it| it.dead()) & game.board().stones(!table.human);
    Ok(json!({"dead": names(dead), "result": game.score(PointSet::EMPTY).margin().to_string()}))
}
