//! A finished game as SGF.

use go_sgf::Tree;

use crate::entry::Entry;
use crate::table::{Ruling, Table};

pub(crate) fn record(table: &Table, ruling: &Ruling, entry: &Entry) -> Tree {
    let mut tree = Tree::from_game(&table.game);
    tree.root_mut()
        .set("PB", &entry.black.engine)
        .set("PW", &entry.white.engine)
        .set("RE", &entry.result);
    if let Ruling::Count(_, _, dead) = ruling {
        let end = tree.end();
        tree.node_mut(end)
            .set_points("MA", table.game.size(), *dead);
    }
    tree
}
