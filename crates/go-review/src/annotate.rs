//! A review written into its record.

use go_board::{Color, Margin, Move};
use go_sgf::{Node, NodeId, Tree};

use crate::opinion::Worth;
use crate::{Grade, Mistake, Review, json};

/// Sets the review's lines apart from the user's own.
const SIGN: &str = "Deiri:";

pub(crate) fn annotated(review: &Review) -> Tree {
    let mut tree = review.tree.clone();
    remove_earlier_lines(&mut tree);
    let heading = format!("{SIGN} reviewed with {}.", review.judge);
    tree.root_mut().add_comment(&heading);
    for assumption in &review.assumptions {
        tree.root_mut()
            .add_comment(&format!("{SIGN} assumed {assumption}."));
    }
    for (position, after) in review.positions.iter().zip(&review.opinions[1..]) {
        if let Some((_, node)) = position.next
            && after.worth.is_known()
        {
            tree.node_mut(node).add_comment(&standing(after.worth));
        }
    }
    for mistake in &review.mistakes {
        if let Some((_, node)) = review.positions[mistake.number - 1].next {
            add_mistake(&mut tree, review, node, mistake);
        }
    }
    tree
}

/// A second review replaces the words of the first.
fn remove_earlier_lines(tree: &mut Tree) {
    let users = |node: Node| {
        let comment = node.comment().filter(|comment| comment.contains(SIGN))?;
        let lines: Vec<&str> = comment.lines().filter(|it| !it.starts_with(SIGN)).collect();
        Some((node.id(), lines.join("\n").trim_end().to_owned()))
    };
    let comments: Vec<(NodeId, String)> = tree.nodes().filter_map(users).collect();
    for (id, comment) in comments {
        let mut node = tree.node_mut(id);
        match comment.as_str() {
            "" => node.remove("C"),
            comment => node.set("C", comment),
        };
    }
}

fn standing(worth: Worth) -> String {
    let lead = json::points(worth.lead).map(|lead| Margin::from_points(lead).to_string());
    let win = (worth.win).map(|win| format!("Black wins {:.0}%", 100.0 * win));
    let facts: Vec<String> = lead.into_iter().chain(win).collect();
    format!("{SIGN} {}.", facts.join(", "))
}

fn add_mistake(tree: &mut Tree, review: &Review, id: NodeId, mistake: &Mistake) {
    let size = review.positions[0].game.size();
    let node = tree.node(id);
    // SGF allows one verdict on a move and one label on a point; the user's stand.
    let is_judged = (["BM", "DO", "IT", "TE"].iter()).any(|name| node.get(name).is_some());
    let labels = node.labels(size).unwrap_or_default();
    let label = (mistake.better.point()).filter(|point| labels.iter().all(|(at, _)| at != point));
    let parent = node.parent().map(|parent| parent.id());
    let has_set_up = (["AB", "AW", "AE"].iter()).any(|name| node.get(name).is_some());

    let mut node = tree.node_mut(id);
    node.add_comment(&format!("{SIGN} {mistake}"));
    for reason in &mistake.reasons {
        node.add_comment(&format!("{SIGN} {reason}"));
    }
    if !is_judged {
        let is_blunder = mistake.grade() == Grade::Blunder;
        node.set("BM", if is_blunder { "2" } else { "1" });
    }
    if let Some(point) = label {
        node.add_label(size, point, "!");
    }
    if let Some(parent) = parent.filter(|_| !has_set_up) {
        let note = format!("{SIGN} better than {}.", mistake.played);
        add_line(
            tree,
            review,
            parent,
            mistake.color,
            &mistake.variation,
            &note,
        );
    }
}

fn add_line(
    tree: &mut Tree,
    review: &Review,
    mut parent: NodeId,
    mut color: Color,
    line: &[Move],
    note: &str,
) {
    let size = review.positions[0].game.size();
    for (index, &mv) in line.iter().enumerate() {
        let is_same = |child: &Node| child.played(size).ok().flatten() == Some((color, mv));
        let known = tree.node(parent).children().find(is_same).map(Node::id);
        let id = known.unwrap_or_else(|| tree.add_node(parent).set_move(size, color, mv).id());
        let mut node = tree.node_mut(id);
        if index == 0 {
            node.add_comment(note);
        }
        (parent, color) = (node.id(), !color);
    }
}
