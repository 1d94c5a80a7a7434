//! `deiri move`: one stateless turn of a bot game.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_board::{Action, Color, Phase};
use go_engine::{Decision, Digest, Recipe, Request, Setting, Spec, Step, take_turn};
use go_mc::LastSearch;
use go_record::{Record, Seat};
use go_review::shared::{color_name, names};
use serde_json::{Value, json};

use super::{read_record, seated_recipe};
use crate::args::PlayerArgs;
use crate::console::resignation;
use crate::output::{Usage, print};
use crate::{engines, weights};

/// Take the bot's next turn in a record: a move, pass, resignation or marking step
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri move game.sgf --seed S --level 3 --append    the bot takes the side to move
  deiri move game.sgf --seed S --play D4 --append    the person plays, the bot answers
  deiri move game.sgf --seed S --play accept --append")]
pub(crate) struct Args {
    /// The game so far
    file: PathBuf,

    #[command(flatten)]
    player: PlayerArgs,

    /// The bot's colour [default: the one it has in the record, else the side to move]
    #[arg(long, alias = "colour")]
    color: Option<Color>,

    /// The person's turn, taken first: a point, pass, resign, accept, dispute or "propose A1 B2"
    #[arg(long, value_name = "TURN")]
    play: Option<Action>,

    /// Write the turns into the record
    #[arg(long)]
    append: bool,

    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let mut record = read_record(&args.file)?;
    let in_file = || args.file.display().to_string();
    let seed = args.player.seed().or(record.seed().cloned());
    let seed = seed
        .ok_or_else(|| Usage::new("--seed is needed: the game's seed, the same for every turn"))?;
    record.set_seed(&seed).with_context(in_file)?;
    let color = bot_color(&args, &record);
    let recipe = recipe(&args.player, record.seat(color)).with_context(in_file)?;
    let mut engine = engines::build(&recipe)?;
    record.set_seat(color, &recipe);
    if let Some(action) = args.play {
        record
            .act(!color, action)
            .with_context(|| format!("{}: {} cannot play {action}", in_file(), !color))?;
    }
    let mut step = None;
    if record.to_act() == Some(color) {
        step = take_turn(&mut engine, &Request::new(record.game(), color, &seed))?;
    }
    if let Some(step) = &step {
        record
            .add_step(color, step)
            .with_context(|| format!("{recipe} chose {}", step.action))?;
    }
    if args.append {
        record.save(&args.file)?;
    }
    print(if args.json {
        to_json(&record, color, step.as_ref()).to_string()
    } else {
        to_text(&record, color, step.as_ref())
    })?;
    Ok(ExitCode::SUCCESS)
}

fn bot_color(args: &Args, record: &Record) -> Color {
    let next = record.game().to_act().unwrap_or(record.game().to_move());
    let due = if args.play.is_some() { !next } else { next };
    args.color
        .or([due, !due]
            .into_iter()
            .find(|&color| record.seat(color).is_some()))
        .unwrap_or(due)
}

/// A game keeps the engine that it began with, or the revision that has replaced it.
fn recipe(player: &PlayerArgs, seat: Option<&Seat>) -> Result<Recipe> {
    let Some(seat) = seat else {
        return player.recipe();
    };
    // The record names its weights by digest, and this tells where they are.
    player.weights.as_deref().map(weights::choose).transpose()?;
    let successor = seat.successor(engines::registry());
    let present = successor.as_ref().unwrap_or(seat);
    let pinned = |spec: Spec| spec.with("revision", present.revision());
    let recipe = match &player.engine {
        // Only the user may name a command; `Seat::recipe` refuses one from the record.
        None => player.recipe_or(pinned(seated_recipe(present)?.spec()))?,
        Some(named) if named.name() == seat.spec().name() => {
            let player = PlayerArgs {
                engine: Some(completed(pinned(named.clone()), present)?),
                ..player.clone()
            };
            player.recipe()?
        }
        Some(_) => player.recipe()?,
    };
    // A later revision may have more options, which have their defaults.
    let filled = (successor.as_ref()).and_then(|it| it.recipe(engines::registry()).ok());
    let kept = filled.as_ref().map_or_else(|| present.clone(), Seat::from);
    if Seat::from(&recipe) != kept {
        return Err(Usage::new(format!("this game is played by {kept}, not {recipe}")).into());
    }
    Ok(recipe)
}

/// The spec with the seat's numbers, switches and digests where it has none, since the defaults that
/// the game began with may have changed.
fn completed(mut spec: Spec, seat: &Seat) -> Result<Spec> {
    let kind = engines::kind(&spec)?;
    for (key, value) in seat.spec().options() {
        let is_plain = |setting: &Setting| {
            !setting.is_text() && (!setting.is_file() || value.parse::<Digest>().is_ok())
        };
        if spec.get(key).is_none() && kind.setting(key).is_some_and(is_plain) {
            spec = spec.with(key, value);
        }
    }
    Ok(spec)
}

fn to_text(record: &Record, color: Color, step: Option<&Step>) -> String {
    let mut lines = Vec::new();
    if let Some(step) = step {
        lines.push(format!("{color}: {}", step.action));
    }
    if let Some(decision) = step.and_then(|step| step.decision.as_ref()) {
        lines.extend((!decision.reason().is_empty()).then(|| decision.reason().to_owned()));
        lines.extend(resignation(decision));
        let search = LastSearch::from(decision);
        if search.root_moves > 0 {
            lines.push(format!(
                "{} playouts over {} root moves, {} stopped at the move cap",
                search.playouts, search.root_moves, search.capped
            ));
        }
    }
    lines.push(match (record.to_act(), record.game().phase()) {
        (None, _) => format!("The game is over: {}", record.result().unwrap_or_default()),
        (Some(next), Phase::Proposing) => format!("{next} to propose the dead stones"),
        (Some(next), Phase::Answering) => format!("{next} to accept or dispute"),
        (Some(next), _) => format!("{next} to play"),
    });
    lines.join("\n")
}

fn to_json(record: &Record, color: Color, step: Option<&Step>) -> Value {
    let (action, point, dead) = match step.map(|step| step.action) {
        None => (None, None, None),
        Some(Action::Move(go_board::Move::Play(point))) => {
            (Some("play".to_owned()), Some(point.to_string()), None)
        }
        Some(Action::Propose(dead)) => (Some("propose".to_owned()), None, Some(names(dead))),
        Some(other) => (Some(other.to_string()), None, None),
    };
    let decision = step.and_then(|step| step.decision.as_ref());
    json!({
        "color": color_name(color),
        "action": action,
        "point": point,
        "dead": dead,
        "reason": decision.map(Decision::reason),
        "value": decision.and_then(Decision::value).map(|value| json!({
            "win_permille": value.win_permille(),
            "lead": (value.lead() * 10.0).round() / 10.0,
        })),
        "last_search": decision.map(LastSearch::from).map(|search| json!({
            "point": search.point.map(|point| point.to_string()),
            "playouts": search.playouts,
            "visits": search.visits,
            "win_permille": search.win_permille,
            "capped": search.capped,
            "root_moves": search.root_moves,
        })),
        "phase": match (record.to_act(), record.game().phase()) {
            (None, _) => "finished",
            (_, Phase::Proposing) => "proposing",
            (_, Phase::Answering) => "answering",
            _ => "playing",
        },
        "to_act": record.to_act().map(color_name),
        "result": record.result(),
    })
}
