//! The end of a game: which stones are dead, what is left to play, and the score.
//!
//! An [evaluator](go_eval::Evaluator) says who owns each point, and exact search overrules it
//! wherever a group is small enough to prove.
//!
//! ```
//! use go_board::{Color, Game, Rules};
//! use go_ending::Judge;
//!
//! let board = "
//!     . . X O . . .
//!     . . X O . . .
//!     . . X O . X .
//!     . . X O . . .
//!     . . X . O . .
//!     . . X O O . .
//!     . . X O . . ."
//!     .parse()?;
//! let game = Game::from_position(&board, Color::Black).with_rules(Rules::JAPANESE);
//! let assessment = Judge::new(go_net::Network::builtin()).assess(&game);
//! assert_eq!(assessment.dead().to_string(), "F5");
//! assert!(!assessment.is_estimate());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Dead stones depend only on the stones, never on a seed, a clock or who is to move. So passing
//! does not change them, and everyone with the same evaluator agrees.

mod finish;
mod judge;
mod proofs;
mod reading;
mod threats;

pub use finish::Closer;
pub use judge::Judge;
pub use reading::Reading;
