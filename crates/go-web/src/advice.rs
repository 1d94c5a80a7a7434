//! Hints, overlays and reasons during a game.

use go_board::{Action, Move};
use go_engine::{Choice, Request, Stop};
use go_review::shared::{default_work, glance, purposes, reason};
use serde_json::{Value, json};

use crate::game::Table;
use crate::limits::HINT_WORK;
use crate::refusal::{Answer, Refusal};
use crate::roster::Roster;

/// The adviser's move and every overlay, whichever engine is the opponent.
pub(crate) fn analyse(roster: &Roster, body: &[u8], stop: &Stop) -> Answer {
    let table = Table::read(roster, body)?;
    let (game, seed) = (table.game(), table.seed.child("hint", 0));
    let color = game.to_move();
    let request = Request::new(game, color, &seed)
        .with_budget(HINT_WORK * default_work(&roster.adviser, game.size()))
        .with_stop(stop.clone());
    let decision = roster.engine(&roster.adviser)?.decide(&request);
    let decision = decision.map_err(Refusal::failed)?;
    let hint = match decision.choice() {
        Choice::Move(mv) => mv,
        // Whoever asks for a hint means to play on.
        Choice::Resign => (decision.candidates().first()).map_or(Move::Pass, |best| best.mv),
    };
    let reasons = (!stop.is_raised()).then(|| purposes(game, color, hint));
    Ok(json!({
        "analysis": glance(game, color, &decision),
        "adviser": roster.adviser_name,
        "hint": hint.to_string(),
        "reasons": reasons.iter().flatten().map(reason).collect::<Value>(),
    }))
}

/// What the reading says of the engine's last move.
pub(crate) fn why(roster: &Roster, body: &[u8], _: &Stop) -> Answer {
    let table = Table::read(roster, body)?;
    let (mut game, color) = (table.game().clone(), !table.human);
    let (kept, mut reasons) = (table.last_move_by(color), Vec::new());
    while let Some(kept) = kept
        && let Some(turn) = game.undo()
    {
        if let (true, Action::Move(mv)) = (game.turns().len() == kept, *turn.action()) {
            reasons = purposes(&game, color, mv);
            break;
        }
    }
    Ok(json!({"reasons": reasons.iter().map(reason).collect::<Value>()}))
}
