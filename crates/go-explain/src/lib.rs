//! What a move does, and why another is better, in a player's words.
//!
//! Any [`Engine`](go_engine::Engine) is the judge. What is said of the fate of stones is
//! a [`Claim`], which both the judge's ownership and a reader must bear out after the move.
//!
//! ```
//! use go_board::{Board, Color, Game, Move};
//! use go_engine::{Decision, Engine, EngineError, Request};
//! use go_explain::Explainer;
//!
//! /// Has no view of who owns what, which leaves it all to the readers.
//! struct Silent;
//!
//! impl Engine for Silent {
//!     fn decide(&mut self, _: &Request) -> Result<Decision, EngineError> {
//!         Ok(Decision::play(Move::Pass))
//!     }
//! }
//!
//! let board: Board = ". . X . .
//!                     . X O X .
//!                     . . . . .
//!                     . O O O .
//!                     . . . . .".parse()?;
//! let game = Game::from_position(&board, Color::Black);
//! let explanation = Explainer::new(&mut Silent).explain(&game, Color::Black, "C3".parse()?)?;
//! assert_eq!(explanation.to_string(), "C3 captures the white stone at C4.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate knows no engine, file or clock.

mod cause;
mod claim;
mod explainer;
mod faults;
mod fight;
mod ko;
mod opinion;
mod place;
mod purposes;
mod reason;
mod stage;
mod study;
mod tuning;
mod words;

pub use cause::Cause;
pub use claim::{Claim, Fate};
pub use explainer::{Appraisal, Comparison, Explainer, Explanation, Hint};
pub use opinion::{Loss, Opinion, Worth};
pub use reason::Reason;
pub use stage::Stage;
pub use tuning::usual_work;
