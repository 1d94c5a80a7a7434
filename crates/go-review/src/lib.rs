//! Game reviews for any [`Engine`](go_engine::Engine): how much each move lost, and why.
//!
//! The judge gives the numbers, and go-explain the reasons.
//!
//! ```
//! use go_engine::{Candidate, Decision, Engine, EngineError, Request, Seed};
//! use go_review::Reviewer;
//!
//! /// Holds that whoever plays E5 wins by ten points.
//! struct Centre;
//!
//! impl Engine for Centre {
//!     fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
//!         let centre = "E5".parse().unwrap();
//!         let (mv, lead) = match request.game().board().stone(centre) {
//!             None => (centre.into(), 10.0),
//!             Some(owner) if owner == request.color() => (go_board::Move::Pass, 10.0),
//!             Some(_) => (go_board::Move::Pass, -10.0),
//!         };
//!         let mut best = Candidate::new(mv);
//!         best.lead = Some(lead);
//!         Ok(Decision::play(mv).with_candidates(vec![best]))
//!     }
//! }
//!
//! let tree = go_sgf::Tree::parse("(;SZ[9];B[aa];W[ee])")?;
//! let review = Reviewer::new("centre", Box::new(Centre)).review(&tree, &Seed::new(""))?;
//! let mistake = &review.mistakes()[0];
//! assert_eq!((mistake.number(), mistake.points()), (1, Some(20.0)));
//! assert_eq!(mistake.better().to_string(), "E5");
//! assert!(review.to_html().starts_with("<!DOCTYPE html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate knows no engine, file or clock. With a judge that repeats itself, the
//! same seed gives the same review on any number of threads.

mod annotate;
mod error;
mod exercises;
mod inquiry;
mod json;
mod line;
mod mistake;
mod page;
mod panel;
mod review;
mod reviewer;
mod summary;
mod tuning;

pub use error::Error;
pub use go_explain::{Cause, Reason, Stage};
pub use mistake::{Grade, Mistake};
pub use page::{SCRIPTS, STYLE};
pub use review::Review;
pub use reviewer::Reviewer;
pub use summary::{Summary, Tally};
pub use tuning::{MOST_MOVES, WORST};
