//! Whether a referee's ownership bears out what a review says of stones.

use std::fs;

use anyhow::{Context, Result};
use go_board::{Color, Point, PointSet, Size};
use go_sgf::Tree;
use serde_json::Value;

use crate::deiri::Deiri;

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> Result<&str> {
    value
        .as_str()
        .with_context(|| format!("{value} is no text"))
}

/// A verdict for each claim in one line of `deiri review --json`, of a file with one game.
pub(crate) fn check(deiri: &Deiri, engine: &str, review: &Value) -> Result<Vec<bool>> {
    let file = fs::canonicalize(text(&review["file"])?)?;
    let (tree, mut commands, mut claims) = (Tree::read(&file)?, Vec::new(), Vec::new());
    for mistake in items(&review["mistakes"]) {
        let number = mistake["number"]
            .as_u64()
            .context("a mistake has no number")?;
        let (game, mover): (_, Color) = (
            tree.replay_before(number as usize)?,
            text(&mistake["color"])?.parse()?,
        );
        for claim in items(&mistake["reasons"]).flat_map(|it| items(&it["claims"])) {
            let stones: Result<PointSet> = items(&claim["stones"])
                .map(|it| Ok(text(it)?.parse::<Point>()?))
                .collect();
            let stones = stones?;
            let is_opponent_s = stones.intersects(game.board().stones(!mover));
            claims.push((
                game.size(),
                stones,
                is_opponent_s,
                text(&claim["fate"])?,
                number,
            ));
            commands.extend([
                format!("loadsgf {} {number}", file.display()),
                format!("play {mover} {}", text(&claim["after"])?),
                format!("kata-genmove_analyze {} 100000 ownership true", !mover),
            ]);
        }
    }
    let answers = deiri.answers(engine, &commands)?;
    let verdict = |((size, stones, is_opponent_s, fate, number), answers): (_, &[String])| {
        let (_, map) = answers[2]
            .rsplit_once("ownership")
            .context("the referee gave no ownership")?;
        // It reports for the opponent, who is to play.
        let is_owned = map
            .split_whitespace()
            .map_while(|it| it.parse().ok())
            .map(|it: f64| (it > 0.0) == is_opponent_s);
        let owned = Size::rows(size)
            .flatten()
            .zip(is_owned)
            .filter(|it| it.1)
            .map(|it| it.0)
            .collect();
        let holds = holds(fate, stones, owned);
        if !holds {
            eprintln!("{}, move {number}: {stones} are not {fate}", file.display());
        }
        Ok(holds)
    };
    claims
        .into_iter()
        .zip(answers.chunks(3))
        .map(verdict)
        .collect()
}

/// `owned` are the points that lean to the stones' own colour.
fn holds(fate: &str, stones: PointSet, owned: PointSet) -> bool {
    let is_joined = owned.components().any(|it| stones.is_subset(it));
    match fate {
        "alive" => stones.is_subset(owned),
        "dead" => !stones.intersects(owned),
        "connected" => is_joined,
        _ => !is_joined,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stone_must_meet_the_fate_and_a_connection_needs_a_path() {
        let set = |text: &str| {
            text.split(' ')
                .map(|it| it.parse::<Point>().unwrap())
                .collect()
        };
        let fates = |owned| {
            ["alive", "dead", "connected", "cut"].map(|it| holds(it, set("A1 C1"), set(owned)))
        };
        assert_eq!(fates("A1 B1 C1"), [true, false, true, false]);
        assert_eq!(fates("A1 C1"), [true, false, false, true]);
        assert_eq!(fates("A1 B1"), [false, false, false, true]);
        assert_eq!(fates("B1"), [false, true, false, true]);
    }
}
