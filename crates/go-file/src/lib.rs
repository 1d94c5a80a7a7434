//! The one way in which Deiri writes a file. It knows no Go.
//!
//! An [`Output`] is a path that a user named. It replaces only what the user would not miss:
//!
//! ```
//! use go_file::Output;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("page.html");
//! Output::new(&path, "review", false)?.write("<!-- ", " --> first")?;
//! Output::new(&path, "review", false)?.write("<!-- ", " --> second")?;
//! assert!(Output::new(&path, "report", false).is_err());
//!
//! std::fs::write(&path, "my own notes")?;
//! assert!(Output::new(&path, "review", false).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`replace`] is the atomic step beneath, for a file that the caller has read or owns, and
//! [`Lock`] keeps two such callers apart.

mod draft;
mod error;
mod lock;
mod output;
mod shown;

pub use draft::{check, replace, replace_unsynced};
pub use error::{Cause, Error};
pub use lock::Lock;
pub use output::{Output, pack};
pub use shown::Shown;
