//! The engine that suggests moves and counts results.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use go_board::{DeadStones, Margin, Move, PointSet};
use go_ending::Judge;
use go_engine::{Assessment, Choice, Engine, EngineError, Recipe, Request};
use go_gtp::{Client, Fault, Ranking};
use go_net::Network;

use crate::book::is_playable;

/// The most candidates kept for a position, and so the largest `top`.
pub(crate) const MOST_CANDIDATES: usize = 20;

pub(crate) enum Oracle {
    BuiltIn(Box<dyn Engine>),
    Outside(Box<Client>),
}

impl Oracle {
    pub(crate) fn is_outside(recipe: &Recipe) -> bool {
        recipe.kind().name() == go_gtp::KIND.name()
    }

    /// `timeout` is how long an outside program may take to answer.
    pub(crate) fn build(recipe: &Recipe, timeout: Duration) -> Result<Oracle, EngineError> {
        if !Oracle::is_outside(recipe) {
            return recipe.build().map(Oracle::BuiltIn);
        }
        let client = Client::spawn(recipe.text("command").unwrap_or_default())?;
        Ok(Oracle::Outside(Box::new(client.with_timeout(timeout))))
    }

    pub(crate) fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Oracle::BuiltIn(engine) => engine,
            Oracle::Outside(client) => &mut **client,
        }
    }

    /// Makes the answers that follow independent of those before, so that it does not
    /// matter which oracle gets which task. Gives an outside program's way of ranking.
    pub(crate) fn start_afresh(
        &mut self,
        request: &Request,
    ) -> Result<Option<Ranking>, EngineError> {
        let Oracle::Outside(client) = self else {
            return Ok(None);
        };
        client.start_afresh(request)?;
        Ok(Some(client.ranking(request)?))
    }

    /// Playable moves, best first: several if `widely`, and otherwise perhaps only one.
    /// There are none only if the oracle resigns and names no move.
    pub(crate) fn suggest(
        &mut self,
        request: &Request,
        widely: bool,
    ) -> Result<Vec<Move>, EngineError> {
        let (choice, others) = match self {
            Oracle::BuiltIn(engine) => {
                let decision = guarded(|| engine.decide(request))?;
                (
                    Some(decision.choice()),
                    decision.candidates().iter().map(|other| other.mv).collect(),
                )
            }
            Oracle::Outside(client) => ask_outside(client, request, widely)?,
        };
        let mut moves = Vec::new();
        if let Some(Choice::Move(mv)) = choice {
            moves.push(mv);
        }
        for mv in others {
            if !moves.contains(&mv) {
                moves.push(mv);
            }
        }
        moves.retain(|&mv| is_playable(request.game(), request.color(), mv));
        moves.truncate(MOST_CANDIDATES);
        if moves.is_empty() && choice != Some(Choice::Resign) {
            moves.push(Move::Pass);
        }
        Ok(moves)
    }

    pub(crate) fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        guarded(|| self.engine().assess(request))
    }

    /// The score by the oracle's dead stones, or by the built-in judge if it names none.
    pub(crate) fn count(&mut self, request: &Request) -> Result<Margin, EngineError> {
        let game = request.game();
        if game.rules().dead_stones == DeadStones::Captured && game.outcome().is_some() {
            return Ok(game.score(PointSet::EMPTY).margin());
        }
        let assessment = self
            .assess(request)?
            .unwrap_or_else(|| Judge::new(Network::builtin()).assess(game));
        Ok(assessment.margin())
    }
}

/// The program's choice, if it was asked for one and made a legal one, and its list.
fn ask_outside(
    client: &mut Client,
    request: &Request,
    widely: bool,
) -> Result<(Option<Choice>, Vec<Move>), EngineError> {
    // GNU Go's list is headed by its choice, and unlike `genmove` never resigns.
    let list_suffices = client.ranking(request)? == Ranking::TopMoves && !request.cleanup();
    let listed = if widely || list_suffices {
        client.ranked_moves(request)?
    } else {
        Vec::new()
    };
    let usable = listed.is_empty()
        || listed
            .iter()
            .any(|&mv| is_playable(request.game(), request.color(), mv));
    if list_suffices && usable {
        return Ok((None, listed));
    }
    match client.genmove(request) {
        Err(error) if matches!(error.fault(), Fault::Illegal(..)) => Ok((None, listed)),
        choice => Ok((Some(choice?), listed)),
    }
}

/// A built-in oracle crashes by panicking.
fn guarded<T>(ask: impl FnOnce() -> Result<T, EngineError>) -> Result<T, EngineError> {
    panic::catch_unwind(AssertUnwindSafe(ask))
        .unwrap_or_else(|_| Err(EngineError::failed("it panicked")))
}
