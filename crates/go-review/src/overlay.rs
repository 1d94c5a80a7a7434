//! Positions and their overlays, as the board component reads them. A grid is a string
//! with one character for each point, in rows from the top.

use go_board::{Board, Color, Game, Point, Size};
use go_engine::{Candidate, Decision};
use go_recognize::{Recognition, Recognizer, Status};
use serde_json::{Value, json};

use crate::json::{chance, names, points};
use crate::opinion::Opinion;

const LONGEST_VARIATION: usize = 10;
/// The influence that is drawn at full strength: that of one stone on its neighbour.
const FULL_INFLUENCE: i32 = 64;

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
    let seen = Recognizer::new().recognize(game.board(), to_play);
    overlays(&seen, &Opinion::of(decision, game.size(), to_play))
}

pub(crate) fn overlays(seen: &Recognition, opinion: &Opinion) -> Value {
    let (size, ownership) = (seen.board().size(), opinion.ownership.as_ref());
    let influence = |point| {
        // A living stone is shaded too, so that its influence has no hole in it.
        if let Some(group) = seen.group_at(point) {
            return group.color().sign() * (20 * i32::from(group.strength()) - 1000);
        }
        let [black, white] = Color::BOTH.map(|color| i32::from(seen.influence(color, point)));
        1000 * (black - white) / FULL_INFLUENCE
    };
    let status = |point| match seen.group_at(point).map(|group| group.status()) {
        None => '.',
        Some(Status::Dead) => 'd',
        Some(Status::Critical) => 'c',
        Some(Status::Weak) => 'w',
        Some(_) => 'a',
    };
    json!({
        "win": chance(opinion.worth.win),
        "lead": points(opinion.worth.lead),
        "candidates": candidates(&opinion.candidates),
        "ownership": ownership.map(|owners| grid(size, |point| shade(owners[point].into()))),
        "influence": grid(size, |point| shade(influence(point))),
        "groups": grid(size, status),
    })
}
