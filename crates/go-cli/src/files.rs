//! The files that commands read and write.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use go_file::{Cause, Output, Shown};

use crate::output::Usage;

const LONGEST_SETTINGS: u64 = 1 << 20;

pub(crate) fn read_settings(path: &Path) -> Result<Vec<u8>> {
    let (name, mut bytes) = (path.shown(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(LONGEST_SETTINGS + 1).read_to_end(&mut bytes))
        .with_context(|| name.to_string())?;
    if bytes.len() as u64 > LONGEST_SETTINGS {
        return Err(Usage::new(format!("{name} is longer than {LONGEST_SETTINGS} bytes")).into());
    }
    Ok(bytes)
}

/// Refuses, before any work is done, an output that would fail or lose something.
pub(crate) fn output(path: &Path, kind: &'static str, force: bool) -> Result<Output> {
    Output::new(path, kind, force).map_err(|error| match error.cause {
        Cause::Io(_) => error.into(),
        _ => Usage::new(error).into(),
    })
}

/// Even an earlier output is not replaced by what is made from it. The inputs are of this `kind`.
pub(crate) fn check_apart<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
    kind: &str,
) -> Result<()> {
    let real = output.canonicalize().ok();
    if real.is_some()
        && inputs
            .into_iter()
            .any(|file| file.canonicalize().ok() == real)
    {
        let name = output.shown();
        return Err(Usage::new(format!(
            "cannot write {name}: it is one of the {kind} files"
        ))
        .into());
    }
    Ok(())
}

/// Makes a folder if need be, and checks that it takes new files.
pub(crate) fn prepare_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path)
        .and_then(|()| go_file::check(&path.join(".deiri")).map_err(|it| it.cause.into()))
        .with_context(|| format!("cannot write {}", path.shown()))
}

/// The seal is a comment after the page's `<!DOCTYPE html>`.
pub(crate) fn write_page(output: &Output, page: &str) -> Result<()> {
    let (doctype, rest) = page.split_at(page.find('>').map_or(0, |end| end + 1));
    Ok(output.write(&format!("{doctype}<!-- "), &format!(" -->{rest}"))?)
}
