//! KataGo's JSON analysis protocol: a query on each line in, a response for each turn out.
//!
//! ```
//! use go_analysis::Server;
//! use go_mcts::TreeSearch;
//!
//! let query = r#"{"id":"a","moves":[["B","E5"]],"rules":"japanese","boardXSize":9,"boardYSize":9,"maxVisits":10}"#;
//! let mut output = Vec::new();
//! Server::new(TreeSearch::default()).serve(query.as_bytes(), &mut output)?;
//! assert!(output.ends_with(b"\"turnNumber\":1}\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod fields;
mod query;
mod queue;
mod reasons;
mod response;
mod server;
mod settings;

pub use server::Server;
pub use settings::{SettingError, Settings};
