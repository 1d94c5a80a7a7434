//! `deiri score`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_board::{Color, Game, Komi, Outcome, Point, PointSet, Rules};
use go_engine::{Assessment, Recipe, Request, Seed};
use go_record::Record;
use go_review::shared::names;
use serde_json::{Value, json};

use crate::args::PlayerArgs;
use crate::output::{self, print};
use crate::{engines, games};

/// Find the dead stones of a finished game, and count it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri score game.sgf
  deiri score game.sgf --rules japanese --komi 6.5 --json")]
pub(crate) struct Args {
    /// Games, or collections of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Count by these rules instead of the record's
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,

    /// Count with this komi instead of the record's
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<Komi>,

    #[command(flatten)]
    judge: PlayerArgs,

    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

/// A faulty game is reported and makes the status 1, but the rest are still counted.
pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (recipe, mut complete) = (args.judge.recipe()?, true);
    for (origin, tree) in args.files.iter().flat_map(|file| games::each(file)) {
        let name = origin.to_string();
        let record = tree
            .map_err(Into::into)
            .and_then(|it| games::first_record(&name, vec![it]));
        let is_alone = origin.is_alone && args.files.len() == 1;
        let record = match record {
            Ok(record) => record,
            Err(error) if is_alone => return Err(error),
            Err(error) => {
                tracing::error!("{error:#}");
                if args.json {
                    print(origin.label("game", json!({"error": format!("{error:#}")})))?;
                }
                complete = false;
                continue;
            }
        };
        let (game, assessment) = count(&args, &recipe, &record)?;
        let assumptions = record.assumptions(args.rules, args.komi);
        let text = to_text(&game, &assessment, record.result(), &assumptions);
        print(match args.json {
            true => origin
                .label(
                    "game",
                    to_json(&game, &assessment, record.result(), &assumptions),
                )
                .to_string(),
            false if is_alone => text,
            false => format!("{name}\n{text}\n"),
        })?;
    }
    Ok(output::status(complete))
}

fn count(args: &Args, recipe: &Recipe, record: &Record) -> Result<(Game, Assessment)> {
    let game = record.game().clone();
    let (rules, komi) = (
        args.rules.unwrap_or(game.rules()),
        args.komi.unwrap_or(game.komi()),
    );
    // What the players agreed on stands, unless another judge is asked for.
    let has_judge = args.judge.engine.is_some() || args.judge.weights.is_some();
    let agreed = match game.outcome() {
        Some(Outcome::Counted(score))
            if !has_judge && rules.dead_stones == game.rules().dead_stones =>
        {
            Some(score.dead())
        }
        _ => None,
    };
    let game = game.with_rules(rules).with_komi(komi);
    let assessment = match agreed {
        Some(dead) => Assessment::new(&game, dead),
        None => {
            let seed = args.judge.seed().unwrap_or(Seed::new(""));
            let request = Request::new(&game, game.to_move(), &seed);
            engines::build(recipe)?
                .assess(&request)?
                .with_context(|| format!("{recipe} cannot judge dead stones"))?
        }
    };
    Ok((game, assessment))
}

fn to_text(
    game: &Game,
    assessment: &Assessment,
    recorded: Option<String>,
    assumptions: &[String],
) -> String {
    let score = assessment.score();
    let mark = |point: Point| match game.board().stone(point) {
        Some(Color::Black) => score.dead().contains(point).then_some('x'),
        Some(Color::White) => score.dead().contains(point).then_some('o'),
        None if score.territory(Color::Black).contains(point) => Some('b'),
        None => score.territory(Color::White).contains(point).then_some('w'),
    };
    let list = |points: PointSet| {
        if points.is_empty() {
            "none".to_owned()
        } else {
            points.to_string()
        }
    };
    let mut text =
        game.board().diagram(mark) + "\nX O living stones, x o dead stones, b w territory\n\n";
    text += &format!("Dead: {}\n", list(score.dead()));
    if !assessment.seki().is_empty() {
        text += &format!("Seki: {}\n", assessment.seki());
    }
    for assumption in assumptions {
        text += &format!("Assumed: {assumption}\n");
    }
    text += &format!(
        "Rules: {}\n{score}\nResult: {}",
        game.rules(),
        score.margin()
    );
    match recorded.filter(|recorded| *recorded != score.margin().to_string()) {
        Some(recorded) => text + &format!(" (the record says {})", recorded.escape_debug()),
        None => text,
    }
}

fn to_json(
    game: &Game,
    assessment: &Assessment,
    recorded: Option<String>,
    assumptions: &[String],
) -> Value {
    let score = assessment.score();
    let parts = |color: Color| {
        let tally = score.tally(color);
        json!({
            "territory": tally.territory,
            "stones": tally.stones,
            "prisoners": tally.prisoners,
            "compensation": tally.compensation,
            "komi": tally.komi.points(),
            "total": tally.total(),
        })
    };
    json!({
        "result": score.margin().to_string(),
        "black_lead": score.margin().lead(Color::Black),
        "recorded_result": recorded,
        "rules": game.rules().to_string(),
        "assumptions": assumptions,
        "dead": names(score.dead()),
        "seki": names(assessment.seki()),
        "black": parts(Color::Black),
        "white": parts(Color::White),
    })
}
