//! Uniformly random Go games, hundreds at a time.
//!
//! Each move is drawn uniformly from the legal moves that do not fill the mover's
//! own [eye](go_board::Board::is_eye). A game ends with two passes or at a move
//! cap, and is counted by area.
//!
//! ```
//! use go_board::{Board, Color, Komi, Size};
//! use go_engine::Seed;
//! use go_playout::{Batch, Start};
//!
//! let start = Start::new(&Board::new(Size::NINE), Color::Black);
//! let mut stream = Seed::new("example").stream("playouts", Color::Black, 0);
//! let results = Batch::new(&start, 10_000).play(&mut stream);
//! let komi = Komi::from_halves(13);
//! let wins = results.playouts().iter().filter(|game| game.winner(komi) == Some(Color::Black));
//! assert!((4200..4700).contains(&wins.count()));
//! ```
//!
//! [`play_out`] plays one game at a time, steered by a [`Policy`].
//!
//! Vector instructions are chosen at run time and never change a result. This
//! crate knows no threads, clocks or superko, and chooses no stone.

mod batch;
mod instructions;
mod results;
mod scalar;
mod sliced;
mod start;

pub use batch::Batch;
pub use instructions::Instructions;
pub use results::{Playout, Results};
pub use scalar::{Policy, area, play_out};
pub use start::Start;
