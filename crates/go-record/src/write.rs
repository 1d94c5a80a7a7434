//! From a record to SGF.

use std::fmt;
use std::path::Path;

use go_board::{Action, ByColor, Color, Outcome, Turn};
use go_sgf::{NodeId, NodeMut, Tree};

use crate::record::Entry;
use crate::{Error, Record, Seat, format};

impl Record {
    /// Replaces the file atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let trees: Vec<Tree> = std::iter::once(self.to_tree())
            .chain(self.later_games.iter().cloned())
            .collect();
        Ok(go_sgf::save(path, &trees)?)
    }

    /// The game as an SGF tree. It holds the seed only if the game is over, or after
    /// [`reveal_seed`](Record::reveal_seed).
    pub fn to_tree(&self) -> Tree {
        let mut tree = self.tree.clone();
        self.write_root(tree.root_mut());
        // With a version, a record's terms are read more narrowly.
        tree.set_terms(&self.game);
        let mut written = seats_at(&tree, self.tail);
        let mut last = self.tail;
        let mut new = self
            .entries
            .iter()
            .zip(self.game.turns())
            .filter(|(entry, _)| entry.node.is_none())
            .peekable();
        if new.peek().is_none() && tree.node(last).children().next().is_some() {
            // Turns were undone, and an empty node keeps them off the main line.
            last = add_to_main_line(&mut tree, last);
        }
        if last == NodeId::ROOT {
            // An engine that plays from the start is named at the root.
            for color in Color::BOTH {
                let first = new.clone().find(|(_, turn)| turn.color() == color);
                write_seat(
                    tree.root_mut(),
                    &mut written,
                    color,
                    first.map_or(&self.seats[color], |(entry, _)| &entry.seat),
                );
            }
        }
        for (entry, turn) in new {
            last = add_to_main_line(&mut tree, last);
            write_seat(tree.node_mut(last), &mut written, turn.color(), &entry.seat);
            self.write_turn(tree.node_mut(last), turn, entry);
            write_comments(tree.node_mut(last), entry);
        }
        for entry in &self.entries {
            if let Some(node) = entry.node {
                write_comments(tree.node_mut(node), entry);
            }
        }
        if Color::BOTH
            .iter()
            .any(|&color| written[color] != self.seats[color])
        {
            // On a turn's own node, a new seat would claim that turn.
            last = add_to_main_line(&mut tree, last);
            for color in Color::BOTH {
                write_seat(tree.node_mut(last), &mut written, color, &self.seats[color]);
            }
        }
        if let Some(Outcome::Counted(score)) = self.game.outcome() {
            let size = self.game.size();
            tree.node_mut(last)
                .set_points("TB", size, score.territory(Color::Black))
                .set_points("TW", size, score.territory(Color::White));
        }
        tree
    }

    fn write_root(&self, mut root: NodeMut) {
        root.set(format::VERSION, &format::FORMAT.to_string());
        if let Some(commitment) = &self.commitment {
            root.set(format::COMMITMENT, commitment);
        }
        if let Some(seed) = self
            .seed
            .as_ref()
            .filter(|_| self.reveals_seed || self.to_act().is_none())
        {
            root.set(format::SEED, &format::protect(seed.as_str()));
        }
        let had_result = self.tree.info().is_ok_and(|info| info.result().is_some());
        match self.result() {
            Some(result) => _ = root.set("RE", &result),
            None if had_result => _ = root.remove("RE"),
            None => {}
        }
    }

    fn write_turn(&self, mut node: NodeMut, turn: &Turn, entry: &Entry) {
        let (size, color) = (self.game.size(), turn.color().letter().to_string());
        match *turn.action() {
            Action::Move(mv) => node.set_move(size, turn.color(), mv),
            Action::Propose(dead) => {
                node.add_pair(format::STEP, &color, "propose")
                    .set_points(format::DEAD, size, dead)
            }
            step => node.add_pair(format::STEP, &color, &step.to_string()),
        };
        for (name, count) in [(format::WORK, entry.work), (format::CARRIED, entry.carried)] {
            if let Some(count) = count {
                node.set(name, &count.to_string());
            }
        }
    }
}

fn write_comments(mut node: NodeMut, entry: &Entry) {
    for text in &entry.comments {
        node.add_comment(text);
    }
}

fn add_to_main_line(tree: &mut Tree, parent: NodeId) -> NodeId {
    let node = tree.add_node(parent).id();
    tree.promote(node);
    node
}

/// The seats that hold at this node.
fn seats_at(tree: &Tree, node: NodeId) -> ByColor<Option<Seat>> {
    let upwards = || std::iter::successors(Some(tree.node(node)), |node| node.parent());
    ByColor::from_fn(|color| {
        Seat::from_text(
            upwards()
                .find_map(|node| node.text(format::seat(color)))?
                .trim(),
        )
    })
}

fn write_seat(
    mut node: NodeMut,
    written: &mut ByColor<Option<Seat>>,
    color: Color,
    seat: &Option<Seat>,
) {
    if written[color] != *seat {
        if let Some((old, new)) = written[color].as_ref().zip(seat.as_ref()) {
            node.add_comment(&format!("From here {color} is {new}, in place of {old}."));
        }
        node.set(
            format::seat(color),
            &seat.as_ref().map(Seat::to_text).unwrap_or_default(),
        );
        written[color] = seat.clone();
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_tree().fmt(f)?;
        self.later_games.iter().try_for_each(|tree| tree.fmt(f))
    }
}
