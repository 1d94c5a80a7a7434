//! Iterative-deepening A* for one-player problems.
//!
//! A [`Problem`] needs five methods. Its other methods have defaults, and each
//! feeds one [`Enhancement`]: a transposition table, move ordering, macro moves
//! and cuts, relevance cuts, overestimation and rapid random restarts. Some of
//! these can lose solutions, so the search notes when one of them acted and
//! claims a proof only if none did.
//!
//! ```
//! use go_search::ida::{Budget, Options, Outcome, Problem, Search};
//!
//! /// Reach 10 from 1 by adding one or doubling.
//! struct Count(Vec<u32>);
//!
//! impl Count {
//!     fn now(&self) -> u32 {
//!         self.0[self.0.len() - 1]
//!     }
//! }
//!
//! impl Problem for Count {
//!     type Move = u32;
//!     fn is_goal(&mut self) -> bool {
//!         self.now() == 10
//!     }
//!     fn lower_bound(&mut self) -> Option<u32> {
//!         (self.now() <= 10).then_some(u32::from(self.now() < 10))
//!     }
//!     fn moves(&mut self, moves: &mut Vec<u32>) {
//!         moves.extend([self.now() + 1, self.now() * 2]);
//!     }
//!     fn play(&mut self, to: u32) -> u32 {
//!         self.0.push(to);
//!         1
//!     }
//!     fn undo(&mut self, _: u32) {
//!         self.0.pop();
//!     }
//! }
//!
//! let mut search = Search::new(Options::default());
//! let Outcome::Solved(line) = search.solve(&mut Count(vec![1]), Budget::nodes(1000)) else {
//!     panic!("10 can be reached");
//! };
//! assert_eq!(line.moves(), [2, 4, 5, 10]);
//! assert!(line.is_optimal());
//! ```

mod options;
mod outcome;
mod problem;
mod search;
mod selection;
mod table;

pub use options::{Budget, Enhancement, Options};
pub use outcome::{Outcome, Solution, Statistics, Unknown};
pub use problem::Problem;
pub use search::Search;
