//! A plain Monte Carlo bot, after Game::Go::Bot, whose games replay from a seed.
//!
//! It plays each move out at random many times and keeps the one that wins most.
//! Its playouts know nothing of Go but not to fill their own eyes, so it is weak,
//! and weakest on the big board.
//!
//! ```
//! use go_board::{Color, Game, Size};
//! use go_engine::Seed;
//! use go_mc::{Bot, Level};
//!
//! let mut game = Game::new(Size::NINE);
//! let mut bot = Bot::new(Level::new(3)?, Seed::new("example"));
//! assert_eq!(bot.choose(&game, Color::White), None);
//! let action = bot.choose(&game, Color::Black).expect("it is Black's turn");
//! game.act(Color::Black, action)?;
//! assert_eq!(bot.last_search().map(|search| search.playouts), Some(bot.budget(Size::NINE)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Bot`] is for a site's move transaction, and [`MonteCarlo`] is the same player
//! as an [`Engine`](go_engine::Engine). Budgets are playouts, never seconds: a slow
//! machine, or another number of threads, plays the same moves.

mod bot;
mod ending;
mod engine;
mod level;
mod search;
mod workers;

pub use bot::{Bot, LastSearch};
pub use ending::Reading;
pub use engine::{KIND, MonteCarlo};
pub use level::{Level, LevelError};
