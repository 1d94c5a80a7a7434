//! Matches between Go engines, and what their results are worth.
//!
//! ```
//! use go_arena::{Match, Settings};
//! use go_engine::Registry;
//!
//! let registry = Registry::new(&[go_random::KIND]);
//! let mut settings = Settings::new(vec!["random".parse()?, "random".parse()?]);
//! settings.games = 20;
//! let report = Match::new(registry, settings)?.run(|_progress| {})?;
//! let win_rate = report.pairings[0].win_rate;
//! assert!(win_rate.low < 0.5 && 0.5 < win_rate.high);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game depends only on the [`Settings`] and its number. So a [`Match`] can run
//! on many threads, resume in its folder or be split into [`Shard`]s, and
//! [`merge`] gives the same [`Report`].
//!
//! This crate knows no engine: they all come from the caller's registry.

mod duplicates;
mod entrant;
mod entry;
mod error;
mod folder;
mod header;
mod log;
mod merge;
mod openings;
mod report;
mod ruling;
mod run;
mod schedule;
mod seat;
mod settings;
mod stats;
mod succession;
mod table;
mod tally;
mod time;

pub use entry::FaultKind;
pub use error::Error;
pub use merge::merge;
pub use openings::Openings;
pub use report::{
    Conditions, Endings, EngineReport, FaultReport, Gaps, PairingReport, Report, Results,
    SprtReport,
};
pub use run::{Match, Progress};
pub use schedule::{Format, Shard};
pub use settings::Settings;
pub use stats::{Estimate, Sprt, Verdict};
pub use time::{parse_duration, parse_time_control};
