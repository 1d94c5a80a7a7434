//! A game's secret seed. `ps` shows arguments to everyone, so it may come by other ways.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use go_engine::Seed;
use go_file::Shown;

const VARIABLE: &str = "DEIRI_SEED";
const LONGEST_FILE: u64 = 64 << 10;

/// An unset shell variable gives an empty seed, which anyone can guess.
pub(crate) const EMPTY: &str = "the seed is empty, so anyone could foresee the moves";

pub(crate) fn is_empty(seed: &Seed) -> bool {
    seed.as_str().trim().is_empty()
}

/// The seed of `--seed` or `--seed-file`.
pub(crate) fn given(text: Option<&str>, file: Option<&Path>) -> Result<Option<Seed>> {
    match file {
        Some(file) => read(file).map(Some).with_context(|| file.shown()),
        None => Ok(text.map(Seed::new)),
    }
}

/// It yields to a flag and to a record that reveals its own.
pub(crate) fn from_environment() -> Option<Seed> {
    std::env::var(VARIABLE).ok().map(Seed::new)
}

fn read(file: &Path) -> Result<Seed> {
    let mut bytes = Vec::new();
    File::open(file)?
        .take(LONGEST_FILE + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= LONGEST_FILE,
        "a seed has at most {LONGEST_FILE} bytes"
    );
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_garbled, "a seed is text in UTF-8, and this is not");
    Ok(Seed::new(text.trim_end_matches(['\r', '\n'])))
}
