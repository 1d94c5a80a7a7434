//! The contract between Go engines and whatever calls them.
//!
//! An [`Engine`] answers a [`Request`] with a [`Decision`] and keeps no board
//! that a caller must hold in step. The same revision, options, seed and game
//! give the same decision on any machine.
//!
//! ```
//! use go_board::{Color, Game, Move, Size};
//! use go_engine::{Decision, Engine, EngineError, Request, Seed};
//!
//! struct Anywhere;
//!
//! impl Engine for Anywhere {
//!     fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
//!         let points: Vec<_> = request.game().playable(request.color()).iter().collect();
//!         let point = request.stream("anywhere").pick(&points);
//!         Ok(Decision::play(point.map_or(Move::Pass, |&point| point.into())))
//!     }
//! }
//!
//! let (game, seed) = (Game::new(Size::NINE), Seed::new("example"));
//! let request = Request::new(&game, Color::Black, &seed);
//! assert_eq!(Anywhere.decide(&request)?, Anywhere.decide(&request)?);
//! # Ok::<(), EngineError>(())
//! ```
//!
//! This crate knows no engine, protocol or file format. Clocks belong to the
//! caller: an engine counts its work and stops between batches when told to.

mod assessment;
mod ban;
mod clock;
mod decision;
mod detail;
mod engine;
mod file;
mod kind;
mod rank;
mod recipe;
mod registry;
mod request;
mod revision;
mod seed;
mod spec;
mod stop;
mod stream;
mod turn;
mod value;

pub use assessment::{Assessment, Unsettled};
pub use ban::Ban;
pub use clock::{Clock, TimeControl};
pub use decision::{Candidate, Choice, Decision};
pub use detail::Detail;
pub use engine::{Engine, EngineError, Judged};
pub use file::{BadDigest, Digest, FileError, HashedFile};
pub use kind::{Kind, Setting};
pub use rank::{ParseRankError, Rank};
pub use recipe::Recipe;
pub use registry::Registry;
pub use request::Request;
pub use seed::{NoRandomness, Seed};
pub use spec::{Spec, SpecError};
pub use stop::Stop;
pub use stream::Stream;
pub use turn::{Step, take_turn};
pub use value::Value;
