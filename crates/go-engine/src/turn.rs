//! One turn of a refereed game, in play or in marking, for any engine.

use go_board::{Action, Color, Phase, PointSet};

use crate::{Decision, Engine, EngineError, Request};

/// A bot that disputed every round would make a finished game endless against a
/// stubborn person, so it is the bot that yields.
const MOST_DISPUTES: usize = 1;

/// What an engine does with its turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The action, for [`Game::act`](go_board::Game::act).
    pub action: Action,
    /// The search behind a move or resignation; `None` for a marking step.
    pub decision: Option<Decision>,
}

/// Takes the request's colour through its turn; `None` if the game is over or it
/// is the other player's turn.
///
/// As proposer the engine marks what it reads as dead. As answerer it accepts a
/// proposal that matches its reading, and disputes at most once in a game. The
/// rules never refuse these steps. An engine that cannot assess calls dead only
/// the stones inside pass-alive regions.
pub fn take_turn(
    engine: &mut (impl Engine + ?Sized),
    request: &Request,
) -> Result<Option<Step>, EngineError> {
    let game = request.game();
    if game.to_act() != Some(request.color()) {
        return Ok(None);
    }
    let action = match game.phase() {
        Phase::Proposing => Action::Propose(dead_stones(engine, request)?),
        Phase::Answering => {
            let yields = game.disputes(request.color()) >= MOST_DISPUTES;
            if yields || game.proposal() == Some(dead_stones(engine, request)?) {
                Action::Accept
            } else {
                Action::Dispute
            }
        }
        _ => {
            let decision = engine.decide(request)?;
            return Ok(Some(Step {
                action: decision.choice().into(),
                decision: Some(decision),
            }));
        }
    };
    Ok(Some(Step {
        action,
        decision: None,
    }))
}

fn dead_stones(
    engine: &mut (impl Engine + ?Sized),
    request: &Request,
) -> Result<PointSet, EngineError> {
    let game = request.game();
    let trapped = |color: Color| game.board().stones(color) & game.pass_alive(!color).regions();
    Ok(engine.assess(request)?.map_or_else(
        || trapped(Color::Black) | trapped(Color::White),
        |reading| reading.dead(),
    ))
}
