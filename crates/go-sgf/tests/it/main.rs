//! The reader, the writer and replay, through the public interface.

mod archives;
mod encodings;
mod files;
mod formats;
mod properties;
mod replay;
mod syntax;
mod terms;

use go_sgf::Tree;

fn tree(bytes: impl AsRef<[u8]>) -> Tree {
    Tree::parse(bytes).unwrap()
}

fn warnings(tree: &Tree) -> Vec<String> {
    tree.warnings().iter().map(ToString::to_string).collect()
}

/// The message for a record that cannot be read or replayed.
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let replayed = go_sgf::parse(bytes).and_then(|trees| trees[0].replay());
    replayed.unwrap_err().to_string()
}
