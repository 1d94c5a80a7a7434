//! Monte Carlo tree search with learned priors and learned playouts.
//!
//! ```
//! use go_board::{Color, Game, Size};
//! use go_engine::{Engine, Request, Seed};
//! use go_mcts::TreeSearch;
//!
//! let (game, seed) = (Game::new(Size::NINE), Seed::new("example"));
//! let request = Request::new(&game, Color::Black, &seed);
//! let engine = TreeSearch::default().with_playouts(500);
//! let alone = engine.clone().decide(&request)?;
//! assert_eq!(engine.with_threads(3).decide(&request)?, alone);
//! # Ok::<(), go_engine::EngineError>(())
//! ```
//!
//! A move depends only on the game, the seed and the options. The engine keeps
//! nothing between moves and reads no clock. Below the root it knows only simple ko.

mod engine;
mod level;
mod pipeline;
mod playout;
mod probe;
mod report;
mod search;
mod tree;
mod tuning;
mod utility;

pub use engine::{KIND, TreeSearch};
