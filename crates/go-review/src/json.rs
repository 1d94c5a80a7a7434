//! A review for programs.

use go_board::Color;
use serde_json::{Value, json};

use crate::{Mistake, Reason, Review};

const FORMAT: u32 = 1;

/// `black` or `white`.
pub fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

/// Points or moves by their names.
pub fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Points to a tenth. Adding zero turns -0 into 0.
pub(crate) fn points(points: Option<f64>) -> Option<f64> {
    points.map(|points| (points * 10.0).round() / 10.0 + 0.0)
}

/// A chance to a thousandth.
pub(crate) fn chance(chance: Option<f64>) -> Option<f64> {
    chance.map(|chance| (chance * 1000.0).round() / 1000.0 + 0.0)
}

pub(crate) fn review(review: &Review) -> Value {
    let one_move = |index: usize| {
        let (position, loss) = (&review.positions[index], review.losses[index]);
        let after = review.opinions[index + 1].worth;
        json!({
            "number": index + 1,
            "color": color_name(position.to_play),
            "move": position.next.map(|(mv, _)| mv.to_string()),
            "best": review.opinions[index].best().map(|best| best.mv.to_string()),
            "black_win_rate": chance(after.win),
            "black_lead": points(after.lead),
            "points_lost": points(loss.and_then(|loss| loss.points)),
            "win_rate_lost": chance(loss.and_then(|loss| loss.win)),
        })
    };
    json!({
        "version": FORMAT,
        "black": review.fact("PB"),
        "white": review.fact("PW"),
        "result": review.fact("RE"),
        "size": review.positions[0].game.size().lines(),
        "rules": review.positions[0].game.rules().to_string(),
        "komi": review.positions[0].game.komi().points(),
        "assumptions": review.assumptions,
        "judge": review.judge,
        "visits": review.work,
        "seed": review.seed.as_str(),
        "moves": (0..review.losses.len()).map(one_move).collect::<Value>(),
        "mistakes": review.mistakes.iter().map(mistake).collect::<Value>(),
    })
}

/// A reason's cause, text and stones.
pub fn reason(reason: &Reason) -> Value {
    json!({
        "cause": reason.cause().to_string(),
        "text": reason.to_string(),
        "stones": names(reason.stones()),
    })
}

pub(crate) fn mistake(mistake: &Mistake) -> Value {
    json!({
        "number": mistake.number,
        "color": color_name(mistake.color),
        "move": mistake.played.to_string(),
        "better": mistake.better.to_string(),
        "grade": mistake.grade().to_string(),
        "points_lost": points(mistake.points()),
        "win_rate_lost": chance(mistake.win_rate()),
        "variation": names(&mistake.variation),
        "refutation": names(&mistake.refutation),
        "reasons": mistake.reasons.iter().map(reason).collect::<Value>(),
    })
}
