//! Moves that the person tries in a position from a record.

use go_board::{Game, Move, Phase};
use go_engine::Stop;
use go_explain::usual_work;
use go_sgf::Tree;
use go_view::{color_name, stones};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::advice::{analysis, appraisal};
use crate::limits::{DEPTHS, TURNS};
use crate::refusal::{Answer, Refusal, parse};
use crate::roster::Roster;

/// So many moves into a record's main line, and then these.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    sgf: String,
    moves: usize,
    line: Vec<String>,
    /// Whether the deepest search is left out, as nobody would watch it.
    #[serde(default, rename = "isBrief")]
    is_brief: bool,
}

impl Place {
    pub(crate) fn game(&self) -> Result<Game, Refusal> {
        if self.moves.saturating_add(self.line.len()) > TURNS {
            return Err(Refusal::declined(format!(
                "the line has more than {TURNS} moves"
            )));
        }
        let game = Tree::parse(&self.sgf).and_then(|it| it.replay_before(self.moves + 1));
        let mut game = game.map_err(Refusal::declined)?;
        for mv in &self.line {
            game.play(game.to_move(), parse::<Move>(mv)?)
                .map_err(Refusal::declined)?;
        }
        Ok(game)
    }
}

/// The position, what the line's last move is worth and why, and the analysis after it. Each
/// report looks deeper than the last.
pub(crate) fn explore(roster: &Roster, body: &[u8], stop: &Stop, report: &dyn Fn(Value)) -> Answer {
    let place: Place = serde_json::from_slice(body).map_err(Refusal::invalid)?;
    let game = place.game()?;
    let color = game.to_move();
    let last = game
        .before_last_move(!color)
        .filter(|_| !place.line.is_empty());
    let mut answer = json!({
        "stones": stones(game.board()),
        "toPlay": color_name(color),
        "isOver": game.phase() != Phase::Playing,
    });
    for &depth in &DEPTHS[..DEPTHS.len() - usize::from(place.is_brief)] {
        report(answer.clone());
        let work = depth * usual_work(&roster.adviser, game.size());
        let (opinion, found) = roster.advise(&game, stop, |explainer| {
            let mut explainer = explainer.with_work(work);
            Ok(match &last {
                Some((before, mv)) => {
                    let found = explainer.appraise(before, !color, *mv)?;
                    (found.comparison.after_played.clone(), Some(found))
                }
                None => (explainer.opinion(&game, color)?, None),
            })
        })?;
        // A search that was cut short knows less than the one before it.
        if stop.is_raised() && depth > DEPTHS[0] {
            break;
        }
        answer["analysis"] = analysis(&game, color, &opinion);
        answer["appraisal"] = found.as_ref().map(appraisal).into();
    }
    Ok(answer)
}
