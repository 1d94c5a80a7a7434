//! Monte Carlo search of a graph of positions, which any [`go_eval::Evaluator`] judges.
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
//! [reused](TreeSearch::with_reuse). It reads no clock.

mod attention;
mod backup;
mod candidate;
mod conduct;
mod engine;
mod finale;
mod foresight;
mod graph;
mod kind;
mod leaf;
mod level;
mod mirror;
mod owners;
mod path;
mod playout;
mod playouts;
mod ponder;
mod report;
mod reuse;
mod root;
mod search;
mod select;
mod tuning;
mod utility;
mod workers;

pub use engine::TreeSearch;
pub use kind::KIND;
pub use playout::{Dice, Learned, PlayoutPolicy};
pub use playouts::Playouts;
