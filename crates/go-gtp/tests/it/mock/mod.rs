//! Builds the mock program. As a Cargo target it would be installed with the crate.

#[allow(dead_code, reason = "it is a module only to be formatted and linted")]
mod program;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

const SOURCE: &str = include_str!("program.rs");

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    SOURCE.hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let path = folder.join(format!(
        "gtp-mock-{:x}{}",
        hasher.finish(),
        env::consts::EXE_SUFFIX
    ));
    if !path.exists() {
        let scratch = tempfile::tempdir_in(folder).unwrap();
        let built = scratch.path().join("mock");
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["-", "--edition=2024", "-o"]).arg(&built);
        let mut rustc = rustc.stdin(Stdio::piped()).spawn().unwrap();
        rustc
            .stdin
            .take()
            .unwrap()
            .write_all(SOURCE.as_bytes())
            .unwrap();
        assert!(rustc.wait().unwrap().success());
        fs::rename(built, &path).unwrap();
    }
    path
});

/// The command line of a mock with these arguments.
pub(crate) fn command_line(arguments: &str) -> String {
    format!("'{}' {arguments}", PROGRAM.display())
}
