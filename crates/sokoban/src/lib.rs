//! A Sokoban solver on IDA*, after Rolling Stone by Junghanns and Schaeffer.
//!
//! This crate knows no Go and reads no clock: the same level and settings give
//! the same report on every machine. Each solution is replayed before it is
//! returned, and a level is called unsolvable only when that is proved.
//!
//! ```
//! use sokoban::{Settings, Verdict, read_collection, solve};
//!
//! let text = "######\n#@ $.#\n######\n";
//! let entries = read_collection(text.as_bytes())?;
//! let level = entries[0].level().map_err(Clone::clone)?;
//! let Verdict::Solved(solution) = solve(level, &Settings::default()).verdict else {
//!     panic!("one push solves it");
//! };
//! assert_eq!(solution.lurd(), "rR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collection;
mod direction;
mod level;
mod run_length;
mod settings;
mod solution;
mod solver;
mod text;

pub use collection::{CollectionError, Entry, MAX_FILE_BYTES, read_collection};
pub use level::{IllegalStep, Level, LevelError};
pub use settings::{Enhancement, Settings};
pub use solution::Solution;
pub use solver::{Report, Verdict, solve, solve_until};
