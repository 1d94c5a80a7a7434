//! Where reviews are written.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use go_review::Review;
use go_sgf::Tree;

use crate::files::{check_output, prepare_folder, replace};
use crate::output::Usage;

pub(super) enum Destination {
    Nowhere,
    Page(PathBuf),
    /// One collection, and its games so far.
    Record(PathBuf, Vec<Tree>),
    /// A page for each game, and the names taken so far.
    Folder(PathBuf, HashSet<String>),
}

impl Destination {
    /// Refuses, before any work is done, an output that could not take these games.
    pub(super) fn new(output: Option<&Path>, files: &[PathBuf], games: usize) -> Result<Self> {
        let Some(path) = output else {
            return Ok(Destination::Nowhere);
        };
        let name = path.to_string_lossy().to_lowercase();
        if path.is_dir() || name.ends_with(std::path::is_separator) {
            prepare_folder(path)?;
            return Ok(Destination::Folder(path.to_owned(), HashSet::new()));
        }
        check_output(path, files, "game")?;
        let ends = |endings: [&str; 2]| endings.iter().any(|ending| name.ends_with(ending));
        let cause = if ends([".sgf", ".sgf.gz"]) {
            return Ok(Destination::Record(path.to_owned(), Vec::new()));
        } else if !ends([".html", ".htm"]) {
            "give a name that ends in .html or .sgf, or a folder such as reviews/".to_owned()
        } else if games > 1 {
            format!("a page holds one game, not {games}; give a folder such as reviews/")
        } else {
            return Ok(Destination::Page(path.to_owned()));
        };
        Err(Usage::new(format_args!("cannot write {}: {cause}", path.display())).into())
    }

    /// Writes a review of a game in `file` at once, so that Ctrl-C loses no earlier one.
    pub(super) fn write(&mut self, file: &Path, review: &Review) -> Result<Option<PathBuf>> {
        let path = match self {
            Destination::Nowhere => return Ok(None),
            Destination::Record(path, trees) => {
                trees.push(review.to_sgf());
                go_sgf::save(&path, trees)?;
                return Ok(Some(path.clone()));
            }
            Destination::Page(path) => path.clone(),
            Destination::Folder(folder, taken) => folder.join(free_name(file, taken)),
        };
        replace(&path, review.to_html())?;
        Ok(Some(path))
    }
}

/// Games of one collection, and files of one name, are numbered from the second on.
fn free_name(file: &Path, taken: &mut HashSet<String>) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let (mut name, mut number) = (format!("{stem}.html"), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}.html");
    }
    name
}
