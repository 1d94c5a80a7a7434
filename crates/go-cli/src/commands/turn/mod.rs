//! `deiri move`: one stateless turn of a bot game.

mod code;
mod opponent;
mod report;
mod store;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_board::{Action, Color, Size};
use go_engine::{Request, Seed, take_turn};
use go_record::Record;
use serde_json::Value;

use self::code::Code;
use self::report::Report;
use self::store::Store;
use crate::adviser::Adviser;
use crate::args::{GameArgs, PlayerArgs};
use crate::output::{Usage, print, print_if_read};
use crate::{engines, secret};

/// Take the bot's next turn in a record: a move, pass, resignation or marking step
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("terms").args(["size", "komi", "rules", "handicap"]).multiple(true).requires("new"))]
#[command(after_help = "Examples:
  deiri move game.sgf --new --size 9 --color white --level 3
  deiri move game.sgf --play D4 --append       the person plays, the bot answers
  deiri move game.sgf --play accept --append
  deiri move - --play D4 --json < game.sgf     the new record is in the answer")]
pub(crate) struct Args {
    /// The game so far; `-` reads standard input and prints the new record
    file: PathBuf,

    #[command(flatten)]
    player: PlayerArgs,

    /// A file with the secret seed [default: the variable DEIRI_SEED]
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    seed_file: Option<PathBuf>,

    /// The bot's colour [default: the one it has in the record, else the side to move]
    #[arg(long, alias = "colour")]
    color: Option<Color>,

    /// The person's turn, taken first: a point, pass, resign, accept, dispute or "propose A1 B2"
    #[arg(long, value_name = "TURN")]
    play: Option<Action>,

    /// Take back the person's last move and all after it, before any --play
    #[arg(long, conflicts_with = "new")]
    undo: bool,

    /// End the game: this colour has lost on time
    #[arg(long, value_name = "COLOR", conflicts_with_all = ["play", "undo", "new"])]
    out_of_time: Option<Color>,

    /// End the game: this colour has lost by forfeit
    #[arg(long, value_name = "COLOR", conflicts_with_all = ["play", "undo", "new", "out_of_time"])]
    forfeit: Option<Color>,

    /// Write the turns into the record
    #[arg(long)]
    append: bool,

    /// Print one line of JSON, also for an error
    #[arg(long)]
    json: bool,

    /// Begin a game in a file that is missing or empty; 19x19 with the usual komi by default
    #[arg(long, help_heading = "A new game")]
    new: bool,

    /// Stones for Black
    #[arg(long, value_name = "N", help_heading = "A new game")]
    handicap: Option<usize>,

    #[command(flatten, next_help_heading = "A new game")]
    game: GameArgs,
}

/// What a site is told of arguments that could not be parsed.
pub(crate) fn usage_json(mistake: &clap::Error) -> Value {
    let text = mistake.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default();
    Code::Usage.json(cause.trim_start_matches("error: "))
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let answer = transact(&args).or_else(|error| {
        let code = Code::of(&error);
        if args.json {
            print_if_read(code.json(&error))?;
        }
        Err(match code.is_usage() {
            true => Usage::new(format_args!("{error:#}")).into(),
            false => error,
        })
    })?;
    print(answer.trim_end())?;
    Ok(ExitCode::SUCCESS)
}

/// Nothing is written unless every step succeeds.
fn transact(args: &Args) -> Result<String> {
    let (store, record, report) = if args.new {
        let game = (args.game).start(Size::NINETEEN, args.handicap.unwrap_or(0))?;
        let mut record = Record::new(&game, &seed(args, None)?);
        // The file is made last, so that a refusal leaves none, but one in the way is refused first.
        let held = args
            .file
            .exists()
            .then(|| Store::create(&args.file))
            .transpose()?;
        let report = take_turns(args, &mut record)?;
        (
            held.map_or_else(|| Store::create(&args.file), Ok)?,
            record,
            report,
        )
    } else {
        let store = Store::open(&args.file, args.append)?;
        let mut record = store.read()?;
        let seed = seed(args, Some(&record))?;
        record.set_seed(&seed).with_context(|| store.name())?;
        let report = take_turns(args, &mut record).with_context(|| store.name())?;
        (store, record, report)
    };
    Ok(match (store.write(&record)?, args.json) {
        (None, false) => report.text(&record),
        (None, true) => report.json(&record).to_string(),
        (Some(sgf), false) => {
            tracing::info!("{}", report.text(&record));
            sgf
        }
        (Some(sgf), true) => {
            let mut answer = report.json(&record);
            answer["record"] = sgf.into();
            answer.to_string()
        }
    })
}

fn seed(args: &Args, record: Option<&Record>) -> Result<Seed> {
    let given = secret::given(args.player.seed.as_deref(), args.seed_file.as_deref());
    let seed = (given.map_err(|error| Code::NoSeed.error(error))?)
        .or_else(|| record?.seed().cloned())
        .or_else(secret::from_environment)
        .ok_or_else(|| {
            Code::NoSeed.error(
                "--seed is needed, or --seed-file or DEIRI_SEED: the game's seed, the same for every turn",
            )
        })?;
    // A game that began with it must still be able to end.
    if secret::is_empty(&seed) && record.and_then(Record::commitment) != Some(&seed.commitment()) {
        return Err(Code::EmptySeed.error(secret::EMPTY));
    }
    Ok(seed)
}

fn take_turns(args: &Args, record: &mut Record) -> Result<Report> {
    let color = bot_color(args, record);
    let mut report = Report {
        color,
        step: None,
        why: None,
        has_playouts: false,
        upgrade: None,
        assumptions: record.assumptions(None, None),
    };
    act_for_site(args, record, !color)?;
    // A game can end without its engine, which this build may lack.
    if record.to_act().is_none() {
        return Ok(report);
    }
    let recipe = opponent::recipe(&args.player, record.seat(color))?;
    let mut engine = engines::build(&recipe)?;
    report.has_playouts = recipe.kind().setting("playouts").is_some();
    report.upgrade = record.upgrade_notice(color, &recipe);
    record.set_seat(color, &recipe);
    if let Some(seed) = record.seed().filter(|_| record.to_act() == Some(color)) {
        report.step = take_turn(&mut engine, &Request::new(record.game(), color, seed))?;
    }
    if let Some(step) = &report.step {
        // A move stands even if nothing can be said of it.
        if let Action::Move(mv) = step.action {
            report.why = Adviser::built_in()
                .and_then(|mut it| it.briefly(record.game(), color, mv))
                .ok();
        }
        let refused =
            |error| Code::EngineFailed.error(format!("{recipe} chose {}: {error}", step.action));
        record.add_step(color, step).map_err(refused)?;
    }
    Ok(report)
}

/// What the person and the referee do.
fn act_for_site(args: &Args, record: &mut Record, person: Color) -> Result<()> {
    let loss = (args.out_of_time.zip(Some('T'))).or(args.forfeit.zip(Some('F')));
    // The seed of a finished game is public, so it never reopens.
    if let Some(result) = record.result().filter(|_| args.undo || loss.is_some()) {
        return Err(Code::GameOver.error(format!("the game is over: {}", result.escape_debug())));
    }
    if let Some((loser, how)) = loss {
        record.end(&format!("{}+{how}", (!loser).letter()));
    }
    if args.undo && !record.take_back(person) {
        return Err(Code::NothingToUndo.error(format!("{person} has no move to take back")));
    }
    if let Some(action) = args.play {
        (record.act(person, action)).with_context(|| format!("{person} cannot play {action}"))?;
    }
    Ok(())
}

fn bot_color(args: &Args, record: &Record) -> Color {
    let next = record.game().to_act().unwrap_or(record.game().to_move());
    let due = if args.play.is_some() || args.undo {
        !next
    } else {
        next
    };
    args.color
        .or([due, !due]
            .into_iter()
            .find(|&color| record.seat(color).is_some()))
        .unwrap_or(due)
}
