//! The report's web page.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use go_arena::Report;
use go_file::{Output, Shown};

use crate::files;

const NAME: &str = "report.html";
/// How a report without a seal begins, as those in folders of version 1 may.
const UNSEALED: [&str; 2] = ["<!DOCTYPE html><html ", "<title>Deiri match: "];

pub(super) struct Page {
    path: PathBuf,
    force: bool,
}

impl Page {
    /// The page that was named, or else the folder's own.
    pub(super) fn new(
        named: Option<&PathBuf>,
        folder: Option<&PathBuf>,
        force: bool,
    ) -> Option<Page> {
        let path = named.cloned().or(folder.map(|folder| folder.join(NAME)))?;
        let force = force || (named.is_none() && is_unsealed_report(&path));
        Some(Page { path, force })
    }

    /// Refuses it before the games are played, unless it lies in a folder that they will make.
    pub(super) fn check(&self, folder: Option<&PathBuf>) -> Result<()> {
        match folder {
            Some(folder) if self.path.starts_with(folder) && !self.path.exists() => Ok(()),
            _ => self.output().map(drop),
        }
    }

    pub(super) fn save(&self, report: &Report) -> Result<()> {
        files::write_page(&self.output()?, &report.to_html())?;
        tracing::info!("wrote {}", self.path.shown());
        Ok(())
    }

    fn output(&self) -> Result<Output> {
        files::output(&self.path, "match report", self.force)
    }
}

fn is_unsealed_report(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = path.is_file()
        && File::open(path)
            .and_then(|it| it.take(256).read_to_end(&mut head))
            .is_ok();
    let head = String::from_utf8_lossy(&head);
    read && head.starts_with(UNSEALED[0]) && head.contains(UNSEALED[1])
}
