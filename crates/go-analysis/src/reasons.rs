//! A candidate's reason, in a player's words.

use go_board::{Color, Game};
use go_engine::Candidate;
use go_explain::Explainer;

/// Moves that differ by fewer points are as good as each other.
const AS_GOOD: f64 = 0.5;

/// What the move does, if there is time for an `explainer`, and how it compares with the best.
pub(crate) fn reason(
    game: &Game,
    color: Color,
    own: &Candidate,
    best: &Candidate,
    explainer: Option<Explainer>,
) -> String {
    let purposes = explainer.and_then(|mut it| it.explain(game, color, own.mv).ok());
    let mut sentences: Vec<String> = purposes.iter().map(ToString::to_string).collect();
    let (mv, lead) = (own.mv, own.lead.unwrap_or_default());
    let loss = best.lead.unwrap_or_default() - lead;
    let leader = if lead < 0.0 { !color } else { color };
    sentences.push(match loss {
        _ if mv == best.mv => format!(
            "{mv} looks best, and leaves {leader} {:.1} points ahead.",
            lead.abs()
        ),
        AS_GOOD.. => format!("{mv} gives up about {loss:.1} points beside {}.", best.mv),
        _ => format!("{mv} is about as good as {}.", best.mv),
    });
    sentences.extend(
        own.variation
            .get(1)
            .map(|it| format!("{} is likely to answer {it}.", !color)),
    );
    sentences.join(" ")
}
