//! Records of bot games that anyone can replay and check.
//!
//! A [`Record`] is an SGF game with a few more properties: which engine sat where,
//! the hash of the seed from the start, the seed itself once the game is over, the
//! work behind each move, and the marking phase.
//!
//! ```
//! use go_board::{Action, Color, Game, Phase, Size};
//! use go_engine::Seed;
//! use go_record::Record;
//!
//! let mut record = Record::new(&Game::new(Size::NINE), &Seed::new("secret"));
//! record.act(Color::Black, "pass".parse()?)?;
//! record.act(Color::White, "pass".parse()?)?;
//! assert!(!record.to_string().contains("secret"));
//!
//! let mut record = Record::parse(record.to_string())?;
//! assert_eq!(record.game().phase(), Phase::Proposing);
//! record.set_seed(&Seed::new("secret"))?;
//! record.act(Color::Black, Action::Resign)?;
//! assert!(record.to_string().contains("XS[secret]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate knows no engine: callers bring a [`Registry`](go_engine::Registry).
//! A record can never make it run a command or open another file.

mod error;
mod format;
mod read;
mod record;
mod seat;
mod verify;
mod write;

pub use error::Error;
pub use record::Record;
pub use seat::Seat;
pub use verify::{Difference, Verdict};
