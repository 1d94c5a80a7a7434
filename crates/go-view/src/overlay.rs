//! What the judge and go-recognize see in a position.

use go_board::{Color, Point};
use go_engine::Candidate;
use go_explain::Opinion;
use go_recognize::{Recognition, Status};
use serde_json::{Value, json};

use crate::{chance, grid, names, points};

const LONGEST_VARIATION: usize = 10;
/// The influence that is drawn at full strength: that of one stone on its neighbour.
const FULL_INFLUENCE: i32 = 64;

/// From `a` for -1000, which is White's, through `k` to `u` for 1000.
fn shade(permille: i32) -> char {
    char::from(b'a' + ((permille.clamp(-1000, 1000) + 1050) / 100) as u8)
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

/// Every overlay of a position, with the figures for Black.
pub fn overlays(seen: &Recognition, opinion: &Opinion) -> Value {
    let size = seen.board().size();
    let owner = |point: Point| opinion.owner(point).map(|it| shade((1000.0 * it) as i32));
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
        "ownership": size.rows().flatten().map(owner).collect::<Option<String>>(),
        "influence": grid(size, |point| shade(influence(point))),
        "groups": grid(size, status),
    })
}
