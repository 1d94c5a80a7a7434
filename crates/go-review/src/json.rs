//! A review for programs.

use go_board::Color;
use go_view::{chance, color_name, names, points, reasons};
use serde_json::{Value, json};

use crate::{Mistake, Review, Summary, Tally};

const FORMAT: u32 = 1;

pub(crate) fn review(review: &Review) -> Value {
    let one_move = |index: usize| {
        let (position, loss) = (&review.positions[index], review.losses[index]);
        let after = review.opinions[index + 1].worth;
        json!({
            "number": index + 1,
            "color": color_name(position.to_play),
            "move": position.next.map(|(mv, _)| mv.to_string()),
            "best": review.opinions[index].best().map(|best| best.to_string()),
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
        "summaries": Color::BOTH.map(|color| summary(&review.summary(color))),
    })
}

pub(crate) fn summary(summary: &Summary) -> Value {
    let row = |name: String, tally: Tally| json!({"name": name, "mistakes": tally.mistakes, "points_lost": points(Some(tally.points))});
    json!({
        "color": color_name(summary.color),
        "phases": summary.stages.map(|(stage, tally)| row(stage.to_string(), tally)),
        "kinds": summary.causes.iter().map(|&(cause, tally)| row(cause.title().to_owned(), tally)).collect::<Value>(),
        "practise": summary.advice().collect::<Value>(),
    })
}

pub(crate) fn mistake(mistake: &Mistake) -> Value {
    json!({
        "number": mistake.number,
        "color": color_name(mistake.color),
        "move": mistake.played.to_string(),
        "better": mistake.better.to_string(),
        "grade": mistake.grade().to_string(),
        "phase": mistake.stage.to_string(),
        "kind": mistake.cause().title(),
        "repeats": mistake.repeats,
        "points_lost": points(mistake.points()),
        "win_rate_lost": chance(mistake.win_rate()),
        "variation": names(&mistake.variation),
        "refutation": names(&mistake.refutation),
        "reasons": reasons(&mistake.reasons),
    })
}
