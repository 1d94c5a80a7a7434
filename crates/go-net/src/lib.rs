//! Networks that look at a whole position, and say which moves are likely, who will own
//! each point, and who will win.
//!
//! ```
//! use go_board::{Color, Game, Size};
//!
//! let mut game = Game::new(Size::NINE);
//! game.play(Color::Black, "E5".parse()?)?;
//! let view = go_net::evaluate(game.board(), Color::White, &["E5".parse()?]);
//! assert!(game.size().line(view.moves()[0].0) >= 3);
//! assert!(view.ownership("E5".parse()?) > 0.0);
//! assert!(view.forecast().black_wins(0.5) > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Network`] is the built-in one or one of KataGo's, and is a [`go_eval::Evaluator`], which
//! also takes the rules and komi. One version of this crate gives the same bits on every
//! machine; a later one may have better weights.

mod error;
mod inputs;
mod kernels;
mod lanes;
mod layers;
mod network;
mod raw;
mod reader;

use go_board::{Board, Color, Move};
use go_eval::{Evaluation, Evaluator, Position};

pub use error::LoadError;
pub use inputs::Inputs;
pub use lanes::Instructions;
pub use network::Network;
pub use raw::{Logits, Raw};

/// The built-in network's view of a board with `color` to move, under Chinese rules with
/// komi 7.5. `history` ends with the last move, and only the last few count.
pub fn evaluate(board: &Board, color: Color, history: &[Move]) -> Evaluation {
    let recent: Vec<Move> = history
        .iter()
        .rev()
        .take(Position::HISTORY)
        .copied()
        .collect();
    Network::builtin().evaluate(&Position::from_board(board, color, &recent))
}
