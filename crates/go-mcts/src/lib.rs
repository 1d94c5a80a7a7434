//! Monte Carlo tree search that weighs a small network against learned playouts.
//!
//! ```
//! use go_board::{Color, Game, Size};
//! use go_engine::{Engine, Request, Seed};
//! use go_mcts::TreeSearch;
//!
//! let (game, seed) = (Game::new(Size::NINE), Seed::new("example"));
//! let request = Request::new(&game, Color::Black, &seed);
//! let engine = TreeSearch::default().with_playouts(200);
//! let alone = engine.clone().decide(&request)?;
//! assert_eq!(engine.with_threads(3).decide(&request)?, alone);
//! # Ok::<(), go_engine::EngineError>(())
//! ```
//!
//! A move depends only on the game, the seed and the options, unless the tree is
//! [reused](TreeSearch::with_reuse). It reads no clock, and below the root it knows only
//! simple ko.

mod conduct;
mod engine;
mod kind;
mod level;
mod memo;
mod outlook;
mod pipeline;
mod playout;
mod ponder;
mod probe;
mod report;
mod reuse;
mod search;
mod tree;
mod tuning;
mod utility;

pub use engine::TreeSearch;
pub use kind::KIND;

/// What the trainer needs. It is no part of the stable interface.
#[doc(hidden)]
pub mod training {
    pub use crate::playout::endings;
}
