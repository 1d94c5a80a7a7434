//! Positions and their overlays, as the board component reads them. A grid is a string
//! with one character for each point, in rows from the top.

use go_board::{Board, Color, Game, Point, Size};
use go_engine::{Candidate, Decision};
use serde_json::{Value, json};

use crate::json::{chance, names, points};
use crate::opinion::Opinion;

const LONGEST_VARIATION: usize = 10;

/// The grid with this symbol on each point.
pub fn grid(size: Size, symbol: impl FnMut(Point) -> char) -> String {
    size.rows().flatten().map(symbol).collect()
}

/// From `a` for -1000, which is White's, through `k` to `u` for 1000.
fn shade(permille: i32) -> char {
    char::from(b'a' + ((permille.clamp(-1000, 1000) + 1050) / 100) as u8)
}

/// The grid of stones: `X`, `O` or `.`.
pub fn stones(board: &Board) -> String {
    grid(board.size(), |point| match board.stone(point) {
        Some(Color::Black) => 'X',
        Some(Color::White) => 'O',
        None => '.',
    })
}

/// Candidates with their numbers, which are the mover's.
pub fn candidates(candidates: &[Candidate]) -> Value {
    let one = |candidate: &Candidate| {
        json!({
            "move": candidate.mv.to_string(),
            "visits": candidate.visits,
            "win": chance(candidate.win_permille.map(|win| f64::from(win) / 1000.0)),
            "lead": points(candidate.lead),
            "line": names(candidate.variation.iter().take(LONGEST_VARIATION)),
        })
    };
    candidates.iter().map(one).collect()
}

/// Every overlay of a position, from a search of it for `to_play`.
pub fn glance(game: &Game, to_play: Color, decision: &Decision) -> Value {
    overlays(game, to_play, &Opinion::of(decision, game.size(), to_play))
}

pub(crate) fn overlays(game: &Game, _to_play: Color, opinion: &Opinion) -> Value {
    let (size, ownership) = (game.size(), opinion.ownership.as_ref());
    let influence = go_patterns::ryder_influence(game.board(), Color::Black);
    json!({
        "win": chance(opinion.worth.win),
        "lead": points(opinion.worth.lead),
        "candidates": candidates(&opinion.candidates),
        "ownership": ownership.map(|owners| grid(size, |point| shade(owners[point].into()))),
        "influence": grid(size, |point| shade(i32::from(influence[point]) * 40)),
        "groups": Value::Null,
    })
}
