//! The engine `random`: the floor that every other engine must beat.
//!
//! ```
//! use go_board::{Color, Game, Move, Size};
//! use go_engine::{Choice, Registry, Request, Seed};
//!
//! let registry = Registry::new(&[go_random::KIND]);
//! let mut engine = registry.resolve(&"random".parse()?)?.build()?;
//! let (game, seed) = (Game::new(Size::NINE), Seed::new("example"));
//! let decision = engine.decide(&Request::new(&game, Color::Black, &seed))?;
//! assert!(matches!(decision.choice(), Choice::Move(Move::Play(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It knows nothing of Go but the rules and not to fill its own eyes.

use go_board::{Move, Point};
use go_engine::{Decision, Engine, EngineError, Kind, Request};

/// The engine's entry in a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new(
    "random",
    "plays any legal move that does not fill its own eye",
    |_recipe| Ok(Box::new(Random)),
);

struct Random;

impl Engine for Random {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let (game, color) = (request.game(), request.color());
        let mut stream = request.stream("random");
        let mut points: Vec<Point> = game.board().empty_points().iter().collect();
        while !points.is_empty() {
            let point = points.swap_remove(stream.below(points.len()));
            if !game.board().is_eye(color, point) && game.is_playable(color, point) {
                return Ok(Decision::play(point.into()).with_reason("a random point"));
            }
        }
        Ok(Decision::play(Move::Pass).with_reason("only its own eyes are left"))
    }
}
