//! The record that `loadsgf` read, so that `printsgf` loses nothing of it.

use std::iter::successors;
use std::path::{Path, PathBuf};

use go_board::Game;
use go_file::Lock;
use go_sgf::{Node, NodeId, Reader, Tree};

use super::Failure;

/// The versions of a bot's record and of the metamachine's tree. Moves added by anyone else
/// would make either false.
const OTHERS_FORMATS: [&str; 2] = ["XV", "MV"];

pub(super) struct Loaded {
    path: PathBuf,
    tree: Tree,
    /// The moves before the set-up stones that the game starts from.
    skipped: usize,
    /// The file's first game, as it was last read or written.
    stored: String,
}

fn has_move(node: &Node) -> bool {
    node.get("B").or(node.get("W")).is_some()
}

/// A node and its first variation's.
fn onwards(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(Some(node), |it| it.children().next())
}

fn goes_on(node: Node) -> bool {
    onwards(node).skip(1).any(|it| has_move(&it))
}

impl Loaded {
    pub(super) fn new(path: &Path, tree: Tree, skipped: usize) -> Loaded {
        Loaded {
            path: path.to_owned(),
            stored: tree.to_string(),
            tree,
            skipped,
        }
    }

    /// The record with the game as its main line, unless the game has left it altogether.
    pub(super) fn with(&self, game: &Game) -> Option<Tree> {
        let (mut tree, end) = (self.tree.clone(), self.tree.end());
        let first = self.tree.main_line().filter(has_move).nth(self.skipped);
        let mut last = first.map_or(end, |it| it.parent().unwrap_or(it).id());
        // A move may stand in the root.
        let in_root = usize::from(first.is_some_and(|it| it.parent().is_none()));
        for (color, mv) in game.moves().skip(in_root) {
            let is_same = |node: &Node| node.played(game.size()).ok() == Some(Some((color, mv)));
            let known = tree
                .node(last)
                .children()
                .find_map(|it| onwards(it).find(has_move).filter(is_same))
                .map(Node::id);
            let next = known.unwrap_or_else(|| {
                let parent = if goes_on(tree.node(last)) {
                    last
                } else {
                    tree.end()
                };
                tree.add_node(parent).set_move(game.size(), color, mv).id()
            });
            let path = successors(Some(tree.node(next)), |it| it.parent()).map(Node::id);
            let path: Vec<NodeId> = path.take_while(|&it| it != last).collect();
            path.into_iter().for_each(|node| tree.promote(node));
            last = next;
        }
        if goes_on(tree.node(last)) {
            // An empty node keeps the later moves off the main line.
            let stop = tree.add_node(last).id();
            tree.promote(stop);
        }
        if tree.end() != end {
            for name in OTHERS_FORMATS {
                tree.root_mut().remove(name);
            }
            if let Some(result) = self.tree.root().text("RE").filter(|it| !it.is_empty()) {
                tree.root_mut().remove("RE");
                tree.node_mut(end).add_comment(&format!("Result: {result}"));
            }
        }
        if let Some(outcome) = game.outcome().filter(|_| tree.root().get("RE").is_none()) {
            tree.root_mut().set("RE", &outcome.to_string());
        }
        tree.set_terms(game);
        let replayed = tree.replay().ok()?;
        (replayed.start() == game.start() && replayed.moves().eq(game.moves())).then_some(tree)
    }

    /// Puts the merged record in the first game's place, if this is the file that was loaded
    /// and nothing in it would be lost. It tells whether it did.
    pub(super) fn write_back(&mut self, path: &Path, merged: &Tree) -> Result<bool, Failure> {
        let real = |path: &Path| path.canonicalize().ok().filter(|it| it.is_file());
        if real(path).is_none()
            || real(path) != real(&self.path)
            || go_sgf::check_save(path).is_err()
        {
            return Ok(false);
        }
        let (lock, text) = (Lock::wait(path, false)?, merged.to_string());
        let games = Reader::new(lock.file()).games();
        let Some(mut games) = games.ok().filter(|it| it[0].to_string() == self.stored) else {
            return Ok(false);
        };
        if text != self.stored {
            if OTHERS_FORMATS
                .iter()
                .any(|name| games[0].root().get(name).is_some())
            {
                return Ok(false);
            }
            games[0] = merged.clone();
            go_sgf::save(path, &games)?;
            self.stored = text;
        }
        Ok(true)
    }
}
