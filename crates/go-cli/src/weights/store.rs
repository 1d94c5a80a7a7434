//! The folder of installed networks.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;
use go_engine::Digest;
use go_eval::{Evaluator, ModelId};
use go_file::Shown;
use go_net::Network;

use super::catalog::OFFERS;
use crate::files;

/// Moves the data folder.
const VARIABLE: &str = "DEIRI_DATA";

pub(crate) struct Installed {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) bytes: u64,
}

pub(crate) fn folder() -> Result<PathBuf> {
    let data = match std::env::var_os(VARIABLE).filter(|it| !it.is_empty()) {
        Some(data) => data.into(),
        None => (etcetera::choose_base_strategy())
            .with_context(|| format!("there is no data folder; name one in {VARIABLE}"))?
            .data_dir()
            .join("deiri"),
    };
    Ok(data.join("weights"))
}

/// The folder's files, the strongest first: those of the catalog in its order, and then the
/// others by their size, which is all that is known of them.
pub(crate) fn installed() -> Result<Vec<Installed>> {
    let Ok(folder) = folder() else {
        return Ok(Vec::new());
    };
    let entries = match fs::read_dir(&folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.shown()))?,
    };
    let describe = |entry: fs::DirEntry| {
        let (name, path) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        );
        let bytes = fs::metadata(&path).ok().filter(|it| it.is_file())?.len();
        (!name.starts_with('.')).then_some(Installed { name, path, bytes })
    };
    let mut installed: Vec<_> = entries.flatten().filter_map(describe).collect();
    // The length finds a renamed one, without reading every file for each review.
    installed.sort_by_cached_key(|it| {
        let rank = OFFERS
            .iter()
            .position(|offer| offer.file_name() == it.name || offer.bytes == it.bytes);
        (
            rank.unwrap_or(OFFERS.len()),
            Reverse(it.bytes),
            it.name.clone(),
        )
    });
    Ok(installed)
}

/// Puts a download into the folder, if it has the `expected` digest and loads as a network.
/// Records may need any network that is installed, so another of the same name stays.
pub(crate) fn install(
    download: &[u8],
    folder: &Path,
    name: &str,
    expected: Option<Digest>,
) -> Result<PathBuf> {
    let hex = ModelId::of(download).to_string();
    if let Some(expected) = expected.map(|it| it.hex()) {
        ensure!(
            hex == expected,
            "its SHA-256 is {hex}, and should be {expected}"
        );
    }
    Network::from_bytes(download).context("it is no network that Deiri can use")?;
    let mut path = folder.join(name);
    if Network::open(&path).is_ok_and(|old| old.id().to_string() != hex) {
        path = folder.join(format!("{hex:.12}-{name}"));
    }
    files::prepare_folder(folder)?;
    go_file::replace(&path, download)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_with_another_checksum_is_not_installed() {
        let folder = tempfile::tempdir().unwrap();
        let outcome = install(b"abc", folder.path(), "a.bin.gz", OFFERS[0].digest());
        let message = outcome.unwrap_err().to_string();
        assert!(message.starts_with("its SHA-256 is ba7816bf"), "{message}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
