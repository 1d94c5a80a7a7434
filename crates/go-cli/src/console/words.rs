//! The console's sentences.

use std::path::Path;

use go_board::{Action, Color, Game, Margin, Move, PointSet, Score};
use go_engine::{Assessment, Candidate, Choice, Decision, Recipe, Unsettled, Value};
use go_review::Review;

use super::board::stone;
use super::coords::Names;
use crate::engines;

const CANDIDATES_SHOWN: usize = 5;

pub(super) const RANK_SUGGESTION: &str = "That is its full strength. For an even game, type your rank: rank 25k if \
    you are new to Go, rank 10k for a club player.";

/// The engine by its level, unless a rank or a number of playouts has replaced that.
pub(super) fn program(recipe: &Recipe) -> String {
    let (name, levels) = (engines::name(recipe), recipe.kind().levels().len());
    match (recipe.number("level"), recipe.number("playouts")) {
        (Some(_), Some(playouts)) => format!("{name} at {playouts} playouts"),
        _ if recipe.text("rank").is_some() => {
            format!("{name} at {}", recipe.text("rank").unwrap_or_default())
        }
        (Some(level), None) if levels > 0 => {
            let rank = recipe.rank().map(|it| format!(" (about {it})"));
            format!(
                "{name} at level {level} of {levels}{}",
                rank.unwrap_or_default()
            )
        }
        _ => recipe.to_string(),
    }
}

/// A file's name as a shell takes it.
pub(super) fn argument(path: &Path) -> String {
    let name = path.to_string_lossy();
    match shlex::try_quote(&name) {
        Ok(quoted) if cfg!(unix) || quoted == name => quoted.into_owned(),
        _ => format!("\"{name}\""),
    }
}

pub(super) fn opening(recipe: &Recipe, game: &Game, human: Color) -> String {
    let side = |color: Color| format!("{color} ({})", stone(color));
    let program = program(recipe);
    let handicap = match game.handicap() {
        0 => String::new(),
        stones => format!(", handicap {stones}"),
    };
    let other_side = match human == Color::White && game.turns().is_empty() {
        true => " To play Black, start with --color black.",
        false => "",
    };
    format!(
        "You play {} and {program} plays {}: {size}x{size}, {} rules, komi {}{handicap}.\n\
         Type a point such as c3, or pass, or help.{other_side}",
        side(human),
        side(!human),
        game.rules(),
        game.komi(),
        size = game.size().lines(),
    )
}

/// What the program did, after its colour.
pub(super) fn deed(action: Action, game: &Game, captured: usize, names: Names) -> String {
    match action {
        Action::Move(Move::Play(point)) if captured > 0 => {
            format!("plays {} and captures {captured}", names.name(point))
        }
        Action::Move(Move::Play(point)) => format!("plays {}", names.name(point)),
        Action::Move(Move::Pass) => "passes".to_owned(),
        Action::Resign => "resigns".to_owned(),
        Action::Propose(dead) => format!("marks {} as dead", chains(dead, game, names)),
        Action::Accept => "agrees".to_owned(),
        Action::Dispute => {
            "disagrees, so play goes on: capture the stones that you think are dead".to_owned()
        }
        other => other.to_string(),
    }
}

/// Each chain by one of its stones.
pub(super) fn chains(stones: PointSet, game: &Game, names: Names) -> String {
    let marked = game
        .board()
        .chains()
        .filter(|chain| stones.contains(chain.anchor()));
    let mut listed: Vec<String> = marked
        .map(|chain| {
            let name = names.name(chain.stones().first().unwrap_or(chain.anchor()));
            match chain.stone_count() {
                1 => name,
                count => format!("{name} ({count} stones)"),
            }
        })
        .collect();
    listed.sort();
    if listed.is_empty() {
        "no stones".to_owned()
    } else {
        listed.join(", ")
    }
}

/// A side's prospects, such as `62% to win, 3.5 points ahead`.
pub(super) fn prospects(value: Value) -> String {
    let standing = if value.lead() < 0.0 {
        "behind"
    } else {
        "ahead"
    };
    format!(
        "{:.0}% to win, {:.1} points {standing}",
        100.0 * value.win(),
        value.lead().abs()
    )
}

/// What the engine made of the game, if it resigned and says.
pub(crate) fn resignation(decision: &Decision) -> Option<String> {
    let value = decision
        .value()
        .filter(|_| decision.choice() == Choice::Resign)?;
    Some(format!("Its estimate: {}.", prospects(value)))
}

/// An engine's own reason, with the best moves that it compared.
pub(super) fn explanation(decision: &Decision) -> String {
    let line = |it: &Candidate| {
        let lead = it.lead.map(|lead| format!("{lead:+.1} points"));
        let facts: Vec<String> = (!it.reason.is_empty())
            .then(|| it.reason.clone())
            .into_iter()
            .chain(lead)
            .collect();
        format!("\n  {:<5}{}", it.mv.to_string(), facts.join(", "))
    };
    let compared = decision.candidates().iter().take(CANDIDATES_SHOWN);
    decision.reason().to_owned() + &compared.map(line).collect::<String>()
}

/// A player's mistakes in the order of the game, and what to practise.
pub(super) fn lessons(review: &Review, color: Color) -> String {
    let mut own: Vec<_> = (review.mistakes().iter())
        .filter(|it| it.color() == color && it.repeats().is_none())
        .collect();
    own.sort_by_key(|it| it.number());
    let told = own.iter().map(|it| {
        let reasons: String = it
            .reasons()
            .iter()
            .map(|reason| format!("\n  {reason}"))
            .collect();
        format!("Move {}: {it}{reasons}\n", it.number())
    });
    match told.collect::<String>() {
        none if none.is_empty() => "You have made no clear mistake.".to_owned(),
        mistakes => format!("{mistakes}{}", review.summary(color)),
    }
}

/// The count, or an estimate if it is too early for one.
pub(super) fn estimate(assessment: &Assessment, game: &Game, names: Names) -> String {
    let lead = format!(
        "{} ({}).",
        margin(assessment.margin(), "leads"),
        assessment.margin()
    );
    let mut lines = unsettled(assessment, |&it| chains(it, game, names));
    if assessment.is_estimate() {
        lines.push(format!("It is too early to count. As an estimate, {lead}"));
        return lines.join("\n");
    }
    lines.push(count(assessment.score(), game, names));
    lines.push(
        match Color::BOTH.map(|it| assessment.finish(it).is_empty()) {
            [true, true] => format!("Counted as it stands, {lead}"),
            _ => format!("With the neutral points played out, {lead}"),
        },
    );
    lines.join("\n")
}

/// Each side's points, after the stones that were counted as dead.
pub(super) fn count(score: &Score, game: &Game, names: Names) -> String {
    format!("Dead: {}.\n{score}", chains(score.dead(), game, names))
}

/// Such as `White wins by 3.5`, where `verb` is `wins`.
pub(super) fn margin(margin: Margin, verb: &str) -> String {
    match margin.winner() {
        Some(winner) => format!("{winner} {verb} by {}", margin.lead(winner)),
        None => "the score is level".to_owned(),
    }
}

/// A line for each group whose fate is open.
pub(crate) fn unsettled(
    assessment: &Assessment,
    name: impl Fn(&PointSet) -> String,
) -> Vec<String> {
    let line = |group: &Unsettled| {
        let fate = if assessment.dead().intersects(group.stones) {
            "dead"
        } else {
            "alive"
        };
        format!(
            "Unsettled: {}. Taken as {fate}, but the next move or a ko decides about {} points.",
            name(&group.stones),
            group.stake
        )
    };
    assessment.unsettled().iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_resignation_with_a_value_gets_an_estimate() {
        let (pass, value) = (Decision::play(Move::Pass), Value::new(0.012, -25.34));
        let resigns = pass.clone().with_choice(Choice::Resign);
        assert_eq!(
            resignation(&resigns).or(resignation(&pass.with_value(value))),
            None
        );
        assert_eq!(
            resignation(&resigns.with_value(value)).unwrap(),
            "Its estimate: 1% to win, 25.3 points behind."
        );
    }
}
