//! A review written into its record.

use go_board::{Color, Margin, Move};
use go_engine::Seed;
use go_explain::Worth;
use go_sgf::{Node, NodeId, NodeMut, Tree};

use crate::{Grade, Mistake, Review};

/// Sets the review's lines apart for the reader.
const SIGN: &str = "Deiri:";
/// The private property with a hash of each such line, since a user's may start the same way.
const OWN_LINES: &str = "XL";

pub(crate) fn annotated(review: &Review) -> Tree {
    let mut tree = review.tree.clone();
    remove_earlier_lines(&mut tree);
    note(
        &mut tree.root_mut(),
        format!("reviewed with {}.", review.judge),
    );
    for assumption in &review.assumptions {
        note(&mut tree.root_mut(), format!("assumed {assumption}."));
    }
    for (position, after) in review.positions.iter().zip(&review.opinions[1..]) {
        if let Some((_, node)) = position.next
            && after.worth.is_known()
        {
            note(&mut tree.node_mut(node), standing(after.worth));
        }
    }
    for mistake in &review.mistakes {
        if let Some((_, node)) = review.positions[mistake.number - 1].next {
            add_mistake(&mut tree, review, node, mistake);
        }
    }
    tree
}

fn hash(line: &str) -> String {
    Seed::new(line).commitment().chars().take(6).collect()
}

fn note(node: &mut NodeMut, text: impl std::fmt::Display) {
    let line = format!("{SIGN} {text}");
    node.add_comment(&line).add(OWN_LINES, &hash(&line));
}

/// A second review replaces the words of the first.
fn remove_earlier_lines(tree: &mut Tree) {
    let users = |node: Node| {
        let own: Vec<_> = node.get(OWN_LINES)?.values().map(|it| it.text()).collect();
        let comment = node.comment().unwrap_or_default();
        let lines: Vec<&str> = comment
            .lines()
            .filter(|it| !own.contains(&hash(it).into()))
            .collect();
        Some((node.id(), lines.join("\n").trim_end().to_owned()))
    };
    let comments: Vec<(NodeId, String)> = tree.nodes().filter_map(users).collect();
    for (id, comment) in comments {
        let mut node = tree.node_mut(id);
        match comment.as_str() {
            "" => node.remove("C"),
            comment => node.set("C", comment),
        }
        .remove(OWN_LINES);
    }
}

fn standing(worth: Worth) -> String {
    let lead = go_view::points(worth.lead).map(|lead| Margin::from_points(lead).to_string());
    let win = (worth.win).map(|win| format!("Black wins {:.0}%", 100.0 * win));
    let facts: Vec<String> = lead.into_iter().chain(win).collect();
    format!("{}.", facts.join(", "))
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
    note(&mut node, mistake);
    for reason in &mistake.reasons {
        note(&mut node, reason);
    }
    if !is_judged {
        let is_blunder = mistake.grade() == Grade::Blunder;
        node.set("BM", if is_blunder { "2" } else { "1" });
    }
    if let Some(point) = label {
        node.add_label(size, point, "!");
    }
    if let Some(parent) = parent.filter(|_| !has_set_up) {
        let remark = format!("better than {}.", mistake.played);
        add_line(
            tree,
            review,
            parent,
            mistake.color,
            &mistake.variation,
            &remark,
        );
    }
}

fn add_line(
    tree: &mut Tree,
    review: &Review,
    mut parent: NodeId,
    mut color: Color,
    line: &[Move],
    remark: &str,
) {
    let size = review.positions[0].game.size();
    for (index, &mv) in line.iter().enumerate() {
        let is_same = |child: &Node| child.played(size).ok().flatten() == Some((color, mv));
        let known = tree.node(parent).children().find(is_same).map(Node::id);
        let id = known.unwrap_or_else(|| tree.add_node(parent).set_move(size, color, mv).id());
        let mut node = tree.node_mut(id);
        if index == 0 {
            note(&mut node, remark);
        }
        (parent, color) = (node.id(), !color);
    }
}
