//! Where reviews are written.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use go_file::{Output, Shown};
use go_review::Review;
use go_sgf::Tree;

use crate::files::{self, prepare_folder, write_page};
use crate::output::Usage;

const KIND: &str = "review";

pub(super) enum Destination {
    Nowhere,
    /// One collection, and its games so far.
    Record(Output, Vec<Tree>),
    /// One for each game.
    Pages(Vec<Output>),
}

impl Destination {
    /// Refuses, before any work is done, an output that could not take games from these files.
    pub(super) fn new(output: Option<&Path>, games: &[&Path], force: bool) -> Result<Self> {
        let Some(path) = output else {
            return Ok(Destination::Nowhere);
        };
        let name = path.to_string_lossy().to_lowercase();
        if path.is_dir() || name.ends_with(std::path::is_separator) {
            prepare_folder(path)?;
            let mut taken = HashSet::new();
            let page =
                |file: &&Path| files::output(&path.join(free_name(file, &mut taken)), KIND, force);
            return Ok(Destination::Pages(
                games.iter().map(page).collect::<Result<_>>()?,
            ));
        }
        let output = files::output(path, KIND, force)?;
        let ends = |endings: [&str; 2]| endings.iter().any(|ending| name.ends_with(ending));
        let cause = if ends([".sgf", ".sgf.gz"]) {
            return Ok(Destination::Record(output, Vec::new()));
        } else if !ends([".html", ".htm"]) {
            "give a name that ends in .html or .sgf, or a folder such as reviews/".to_owned()
        } else if games.len() > 1 {
            format!(
                "a page holds one game, not {}; give a folder such as reviews/",
                games.len()
            )
        } else {
            return Ok(Destination::Pages(vec![output]));
        };
        Err(Usage::new(format_args!("cannot write {}: {cause}", path.shown())).into())
    }

    /// Writes the review of the game at `index` at once, so that Ctrl-C loses no earlier one.
    pub(super) fn write(&mut self, index: usize, review: &Review) -> Result<Option<&Path>> {
        match self {
            Destination::Nowhere => Ok(None),
            Destination::Record(output, trees) => {
                trees.push(review.to_sgf());
                go_sgf::save_as(output, trees)?;
                Ok(Some(output.path()))
            }
            Destination::Pages(pages) => {
                write_page(&pages[index], &review.to_html())?;
                Ok(Some(pages[index].path()))
            }
        }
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
