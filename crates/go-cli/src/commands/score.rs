//! `deiri score`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_board::{Color, Game, Komi, Point, PointSet, Rules};
use go_engine::{Assessment, Recipe, Request, Seed};
use go_record::Record;
use go_view::names;
use serde_json::{Value, json};

use crate::args::PlayerArgs;
use crate::console::words;
use crate::output::{self, print};
use crate::{engines, games};

/// An estimate shows the points whose ownership reaches this, in permille.
const LIKELY: i32 = 500;

/// Find the dead stones of a game and count it, or estimate it if it is unfinished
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
    // In a bot game a pass is a pass, and the result has been signed.
    let game = match record.commitment() {
        Some(_) => record.game().clone(),
        None => record.game().clone().with_passes_in_handicap(),
    };
    let (rules, komi) = (
        args.rules.unwrap_or(game.rules()),
        args.komi.unwrap_or(game.komi()),
    );
    // What the players agreed on stands, unless another judge is asked for.
    let has_judge = args.judge.engine.is_some() || args.judge.weights.is_some();
    let agreed = (record.agreed_dead()?)
        .filter(|_| !has_judge && rules.dead_stones == game.rules().dead_stones);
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
    let (dead, is_estimate) = (assessment.dead(), assessment.is_estimate());
    let owns = |color: Color, point: Point| match assessment.ownership(point) {
        Some(owner) if is_estimate => i32::from(owner) * color.sign() >= LIKELY,
        _ => assessment.score().territory(color).contains(point),
    };
    let mark = |point: Point| match game.board().stone(point) {
        Some(Color::Black) => dead.contains(point).then_some('x'),
        Some(Color::White) => dead.contains(point).then_some('o'),
        None if owns(Color::Black, point) => Some('b'),
        None => owns(Color::White, point).then_some('w'),
    };
    let likely = if is_estimate { "likely " } else { "" };
    let mut lines = vec![
        game.board().diagram(mark),
        format!("X O living stones, x o {likely}dead stones, b w {likely}territory\n"),
        match dead.is_empty() {
            true => "Dead: none".to_owned(),
            false => format!("Dead: {dead}"),
        },
    ];
    if !assessment.seki().is_empty() && !is_estimate {
        lines.push(format!("Seki: {}", assessment.seki()));
    }
    lines.extend(words::unsettled(assessment, PointSet::to_string));
    for color in Color::BOTH
        .into_iter()
        .filter(|&it| !assessment.finish(it).is_empty())
    {
        lines.push(format!(
            "Played out for {color}: {}",
            assessment.finish(color)
        ));
    }
    lines.extend(assumptions.iter().map(|it| format!("Assumed: {it}")));
    lines.push(format!("Rules: {}", game.rules()));
    let margin = assessment.margin().to_string();
    let text = lines.join("\n")
        + &match is_estimate {
            true => {
                format!("\nThe game is unfinished, so it cannot be counted.\nEstimate: {margin}")
            }
            false => format!("\n{}\nResult: {margin}", assessment.score()),
        };
    match recorded.filter(|recorded| *recorded != margin) {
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
        (!assessment.is_estimate()).then(|| {
            json!({
                "territory": tally.territory,
                "stones": tally.stones,
                "prisoners": tally.prisoners,
                "compensation": tally.compensation,
                "komi": tally.komi.points(),
                "total": tally.total(),
                "played_out": names(assessment.finish(color)),
            })
        })
    };
    let unsettled = (assessment.unsettled().iter())
        .map(|group| json!({"stones": names(group.stones), "stake": group.stake}));
    let owner = |point| Some(f64::from(assessment.ownership(point)?) / 1000.0);
    let rows = game.size().rows().map(|row| row.map(owner).collect());
    let ownership: Option<Vec<Vec<f64>>> = rows.collect();
    json!({
        "result": assessment.margin().to_string(),
        "estimate": assessment.is_estimate(),
        "black_lead": assessment.margin().lead(Color::Black),
        "recorded_result": recorded,
        "rules": game.rules().to_string(),
        "assumptions": assumptions,
        "dead": names(assessment.dead()),
        "seki": names(assessment.seki()),
        "unsettled": unsettled.collect::<Vec<_>>(),
        "ownership": ownership.filter(|_| assessment.is_estimate()),
        "black": parts(Color::Black),
        "white": parts(Color::White),
    })
}
