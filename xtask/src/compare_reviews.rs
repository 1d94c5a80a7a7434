//! How far one judge's reviews agree with a stronger judge's.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::claims;
use crate::deiri::Binary;

/// The points that the referee must see lost to confirm a mistake.
const CONFIRMING_LOSS: f64 = 3.0;
/// The referee's worst moves in a game that are looked for, if they lose this much.
const WORST: usize = 3;
const LARGE_LOSS: f64 = 5.0;

/// Check the mistakes in `deiri review --json` against a referee's review of the same games
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The reviews to check
    reviews: PathBuf,
    /// The referee's, best made with `--worst 0`
    referee: PathBuf,
    /// Also check what the reasons claim, by this engine's ownership
    #[arg(long, value_name = "SPEC")]
    claims: Option<String>,
    #[command(flatten)]
    binary: Binary,
}

/// Hits, out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Share(usize, usize);

impl Share {
    fn count(&mut self, hit: bool) {
        *self = Share(self.0 + usize::from(hit), self.1 + 1);
    }
}

#[derive(Debug, Default, PartialEq)]
struct Tally {
    games: usize,
    mistakes: Share,
    worst_found: Share,
    reasoned: Share,
    claims: Share,
}

impl Tally {
    fn add(&mut self, review: &Value, referee: &Value) {
        let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let loss = |mv: &Value| mv["points_lost"].as_f64().unwrap_or_default();
        let (listed, mut moves) = (items(&review["mistakes"]), items(&referee["moves"]));
        self.games += 1;
        for mistake in &listed {
            self.reasoned
                .count(mistake["reasons"][0]["cause"] != "search");
            let confirms =
                |mv: &Value| mv["number"] == mistake["number"] && loss(mv) >= CONFIRMING_LOSS;
            self.mistakes.count(moves.iter().any(confirms));
        }
        moves.sort_by(|a, b| loss(b).partial_cmp(&loss(a)).unwrap_or(Ordering::Equal));
        for mv in moves.iter().take(WORST).filter(|it| loss(it) >= LARGE_LOSS) {
            let is_listed = listed.iter().any(|it| it["number"] == mv["number"]);
            self.worst_found.count(is_listed);
        }
    }
}

fn read(path: &Path) -> Result<Vec<Value>> {
    let parse = || -> Result<_> {
        let text = fs::read_to_string(path)?;
        Ok(text
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<_, _>>()?)
    };
    parse().with_context(|| path.display().to_string())
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (referees, mut by_size) = (read(&args.referee)?, BTreeMap::<u64, Tally>::new());
    let mut all = Tally::default();
    let owners = (args
        .claims
        .map(|engine| anyhow::Ok((args.binary.or_build("release")?, engine))))
    .transpose()?;
    for review in read(&args.reviews)? {
        let is_same = |other: &&Value| ["file", "game"].iter().all(|key| other[key] == review[key]);
        let referee = referees.iter().find(is_same);
        let (referee, size) = (referee.filter(|referee| referee["moves"].is_array()))
            .zip(review["size"].as_u64())
            .with_context(|| format!("{} does not have two reviews", review["file"]))?;
        let claims = owners
            .as_ref()
            .map(|(deiri, engine)| claims::check(deiri, engine, &review));
        let claims = claims.transpose()?.unwrap_or_default();
        for tally in [by_size.entry(size).or_default(), &mut all] {
            tally.add(&review, referee);
            claims.iter().for_each(|&holds| tally.claims.count(holds));
        }
    }
    println!(
        "| Board | Games | Mistakes confirmed | Worst three found | With a reason | Claims confirmed |"
    );
    let sizes = by_size
        .iter()
        .map(|(size, tally)| (format!("{size}x{size}"), tally));
    for (name, tally) in sizes.chain([("All".to_owned(), &all)]) {
        let shares = [
            tally.mistakes,
            tally.worst_found,
            tally.reasoned,
            tally.claims,
        ]
        .map(|Share(hits, of)| {
            format!(
                "{hits} of {of} ({:.0}%)",
                100.0 * hits as f64 / of.max(1) as f64
            )
        });
        println!("| {name} | {} | {} |", tally.games, shares.join(" | "));
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Share, Tally};

    #[test]
    fn mistakes_are_confirmed_by_the_referee_s_losses() {
        let losses = (1..).zip([0.5, 3.0, 9.0, 2.9, 5.0]);
        let moves = losses.map(|(number, loss)| json!({"number": number, "points_lost": loss}));
        let listed = [(3, "ko"), (4, "search"), (2, "search")]
            .map(|(number, cause)| json!({"number": number, "reasons": [{"cause": cause}]}));
        let mut tally = Tally::default();
        tally.add(
            &json!({"mistakes": listed}),
            &json!({"moves": moves.collect::<Vec<_>>()}),
        );
        let shares = [tally.mistakes, tally.worst_found, tally.reasoned];
        assert_eq!(shares, [Share(2, 3), Share(1, 2), Share(1, 3)]);
    }
}
