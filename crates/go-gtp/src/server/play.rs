//! Commands that make and take back moves.

use std::thread;
use std::time::{Duration, Instant};

use go_board::Color;
use go_engine::{Ban, Choice, Decision, Request, Seed};

use super::{Call, Command, Failure, Reply, graphics};

/// Regression tests need the same answer in every run.
const REGRESSION_SEED: &str = "reg_genmove";

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::silent("play", |call| {
            let (color, mv) = (call.color()?, call.vertex()?);
            call.session
                .play(color, mv)
                .map_err(|_| Failure::new("illegal move"))
        }),
        Command::new("genmove", |call| genmove(call, false)),
        Command::new("kgs-genmove_cleanup", |call| genmove(call, true)),
        Command::new("reg_genmove", reg_genmove).in_gogui("var", "Suggest a Move", "%m"),
        Command::silent("undo", |call| match call.session.game_mut().undo() {
            Some(_) => Ok(()),
            None => Err(Failure::new("cannot undo")),
        }),
        Command::new("showboard", showboard).in_gogui("string", "Show Board", ""),
        Command::new("gomill-explain_last_move", explain_last_move).in_gogui(
            "pstring",
            "Explain Last Move",
            "",
        ),
    ]
}

fn genmove(call: &mut Call, cleanup: bool) -> Reply {
    let color = call.color()?;
    let show = graphics::live(call, color);
    let decision = take_turn(call, color, cleanup, &[], &show)?;
    Ok(decision.choice().to_string())
}

/// Has the engine choose on its clock, and plays its move.
pub(super) fn take_turn(
    call: &mut Call,
    color: Color,
    cleanup: bool,
    bans: &[Ban],
    observer: &(dyn Fn(&Decision) + Sync),
) -> Result<Decision, Failure> {
    let start = Instant::now();
    let (clock, allowance) = call.session.time.plan(color, call.game());
    let allowance = allowance
        .into_iter()
        .chain(call.session.params.time())
        .min();
    let budget = call.session.params.budget();
    let deadline = allowance.and_then(|allowance| start.checked_add(allowance));
    let stop = deadline.map_or_else(|| call.stop().clone(), |deadline| call.stop().at(deadline));
    let (engine, request) = call.session.engine(color)?;
    let mut request = request
        .with_cleanup(cleanup)
        .with_bans(bans)
        .with_stop(stop);
    if let Some(budget) = budget {
        request = request.with_budget(budget);
    }
    if engine.can_analyse() {
        request = request.with_observer(observer);
    }
    if let Some(clock) = clock {
        request = request.with_clock(clock);
    }
    let decision = engine.decide(&request)?;
    let choice = decision.choice();
    if let Choice::Move(mv) = choice {
        call.session.play(color, mv).map_err(|illegal| {
            Failure::new(format!(
                "the engine chose {mv}, which is illegal: {illegal}"
            ))
        })?;
        let number = call.game().move_count();
        (call.session.reasons).insert(number, decision.reason().to_owned());
    }
    let least = call
        .session
        .time
        .least
        .min(allowance.unwrap_or(Duration::MAX));
    thread::sleep(least.saturating_sub(start.elapsed()));
    call.session.time.charge(color, start.elapsed());
    call.session.last_reason = decision.reason().to_owned();
    call.session.unexplained = match choice {
        Choice::Move(_) if !decision.has_words() => Some((color, call.game().turns().len())),
        _ => None,
    };
    // With the seed, the work is what replays a move that a clock cut short.
    tracing::debug!(work = decision.work(), "{color} chose {choice}");
    Ok(decision)
}

fn explain_last_move(call: &mut Call) -> Reply {
    let session = &*call.session;
    let last = session.unexplained.and_then(|(color, turns)| {
        let (game, mv) = session.game().before_last_move(color)?;
        (game.turns().len() + 1 == turns).then_some((game, color, mv))
    });
    match last.zip(session.explainer.as_ref()) {
        Some(((game, color, mv), explain)) => explain(&game, color, mv),
        None => Ok(session.last_reason.clone()),
    }
}

fn reg_genmove(call: &mut Call) -> Reply {
    let (color, stop) = (call.color()?, call.stop().clone());
    let seed = call
        .session
        .given_seed
        .clone()
        .unwrap_or_else(|| Seed::new(REGRESSION_SEED));
    let game = call.game().clone();
    let request = Request::new(&game, color, &seed).with_stop(stop);
    Ok(call.session.engine.decide(&request)?.choice().to_string())
}

fn showboard(call: &mut Call) -> Reply {
    let game = call.game();
    let last = game
        .last_move()
        .map(|(color, mv)| format!(" after {color} {mv}"));
    Ok(format!(
        "\n{}\n{} to move{}\nPrisoners: Black (X) has {}, White (O) has {}\nKomi {}, {} rules",
        game.board().diagram(|_| None),
        game.to_move(),
        last.unwrap_or_default(),
        game.prisoners(Color::Black),
        game.prisoners(Color::White),
        game.komi(),
        game.rules(),
    ))
}
