//! The engine `wally`, after Wallyplus: an instant opponent for beginners.
//!
//! It answers atari. Otherwise it opens where Ryder's influence is nearest zero,
//! and then plays the best shape that it recognises, which it names.
//!
//! ```
//! use go_board::{Color, Game, Size};
//! use go_engine::{Engine, Request, Seed};
//! use go_wally::Wally;
//!
//! let (game, seed) = (Game::new(Size::NINE), Seed::new("example"));
//! let decision = Wally::default().decide(&Request::new(&game, Color::Black, &seed))?;
//! assert_eq!(decision.reason(), "open area (influence 0)");
//! # Ok::<(), go_engine::EngineError>(())
//! ```
//!
//! It reads only ladders. It knows neither which stones are dead nor who is
//! winning, so it never resigns.

mod field;
mod moves;

use std::cmp::Reverse;

use go_board::Move;
use go_engine::{Candidate, Decision, Engine, EngineError, Kind, Recipe, Request, Setting};
use go_patterns::Shapes;

use crate::field::Field;

/// The engine's entry in a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new(
    "wally",
    "plays at once, by influence and named shapes",
    build,
)
.with_settings(&[Setting::text(
    "shapes",
    "a file of shapes to add; they replace built-in shapes of the same name",
)]);

/// How many moves a decision lists.
const CANDIDATES: usize = 5;

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    let mut wally = Wally::default();
    if let Some(path) = recipe.text("shapes") {
        wally
            .shapes
            .merge(Shapes::read(path).map_err(EngineError::failed)?);
    }
    Ok(Box::new(wally))
}

/// The engine. By default it has the built-in shapes.
#[derive(Clone, Debug)]
pub struct Wally {
    shapes: Shapes,
}

impl Wally {
    /// An engine that knows only these shapes.
    pub fn new(shapes: Shapes) -> Wally {
        Wally { shapes }
    }
}

impl Default for Wally {
    fn default() -> Wally {
        Wally::new(Shapes::builtin().clone())
    }
}

impl Engine for Wally {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let field = Field::new(request);
        let mut ideas = moves::answers_to_atari(&field);
        if ideas.is_empty() {
            ideas = moves::openings(&field);
        }
        if ideas.is_empty() {
            ideas = moves::shapes(&field, &self.shapes);
        }
        if ideas.is_empty() && request.cleanup() {
            ideas = moves::cleanup(&field);
        }
        // The sort is stable, so the seed settles ties.
        request.stream("wally").shuffle(&mut ideas);
        ideas.sort_by_key(|idea| Reverse(idea.merit));
        let best = ideas.iter().take(CANDIDATES).map(|idea| {
            let mut candidate = Candidate::new(idea.point.into());
            candidate.reason = idea.reason.to_string();
            candidate
        });
        let candidates: Vec<_> = best.collect();
        let decision = match candidates.first() {
            Some(best) => Decision::play(best.mv).with_reason(&best.reason),
            None => Decision::play(Move::Pass).with_reason("no useful move is left"),
        };
        Ok(decision.with_candidates(candidates))
    }
}
