//! The search tree: choosing a line, and learning from its playout.

use std::ops::Range;

use go_board::Color;
use go_net::Forecast;

use crate::outlook::Outlook;
use crate::playout::{Grid, PASS, Slot};
use crate::tuning::Tuning;
use crate::utility::Worth;

/// Lines that go round a long ko end here.
const DEEPEST: usize = 120;

/// A move, and the position after it. Sums are for the player who made the move;
/// they are doubles so that they keep growing through hours of analysis.
#[derive(Clone, Default)]
pub(crate) struct Node {
    pub(crate) slot: u16,
    /// Probes that have passed through and not come back.
    pending: u8,
    /// Whether a probe has been asked for this position's outlook.
    asked: bool,
    pub(crate) prior: f32,
    pub(crate) visits: u32,
    /// Playouts in which this player took the point first, at any later time.
    rave_visits: u32,
    value: f64,
    rave_value: f64,
    /// The plain means behind the value, for Black.
    pub(crate) win: f32,
    pub(crate) lead: f32,
    forecast: Option<Forecast>,
    children: Range<u32>,
}

impl Node {
    pub(crate) fn mean(&self) -> f32 {
        (self.value / f64::from(self.visits.max(1))) as f32
    }
}

#[derive(Clone)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// With this many nodes, leaves stay leaves and the search goes on.
    most_nodes: usize,
    tuning: Tuning,
}

impl Tree {
    /// The root's index.
    pub(crate) const ROOT: usize = 0;

    pub(crate) fn new(root: &Outlook, bytes: usize, tuning: Tuning) -> Tree {
        // A fixed figure, so that the cap is the same whatever a compiler makes of `Node`.
        const NODE_BYTES: usize = 64;
        let mut tree = Tree {
            nodes: vec![Node::default()],
            most_nodes: bytes / NODE_BYTES,
            tuning,
        };
        tree.expand(Tree::ROOT, root);
        tree
    }

    pub(crate) fn node(&self, index: usize) -> &Node {
        &self.nodes[index]
    }

    pub(crate) fn children(&self, index: usize) -> Range<usize> {
        let children = &self.nodes[index].children;
        children.start as usize..children.end as usize
    }

    pub(crate) fn child(&self, parent: usize, slot: Slot) -> Option<usize> {
        self.children(parent)
            .find(|&child| Slot::from(self.nodes[child].slot) == slot)
    }

    /// The forecast nearest to the end of a path.
    pub(crate) fn forecast(&self, path: &[usize]) -> Option<Forecast> {
        path.iter()
            .rev()
            .find_map(|&node| self.nodes[node].forecast)
    }

    /// Takes over what another tree knows of the root's moves, where it has the root's
    /// position at `node`.
    pub(crate) fn graft(&mut self, other: &Tree, node: usize) {
        for child in self.children(Tree::ROOT) {
            if let Some(known) = other.child(node, self.nodes[child].slot.into()) {
                let known = &other.nodes[known];
                self.nodes[child] = Node {
                    prior: self.nodes[child].prior,
                    ..known.clone()
                };
                self.nodes[Tree::ROOT].visits += known.visits;
                self.nodes[Tree::ROOT].value += f64::from(known.visits) - known.value;
            }
        }
        // Each copied node still points into the other tree until its turn comes.
        let mut next = Tree::ROOT + 1;
        while next < self.nodes.len() {
            let first = self.nodes.len() as u32;
            self.nodes
                .extend_from_slice(&other.nodes[self.children(next)]);
            self.nodes[next].children = first..self.nodes.len() as u32;
            next += 1;
        }
    }

    /// The nodes from the root to a leaf, and whether the leaf wants its outlook.
    pub(crate) fn descend(&mut self) -> (Vec<usize>, bool) {
        let (mut path, mut at) = (Vec::with_capacity(16), Tree::ROOT);
        path.push(at);
        while !self.nodes[at].children.is_empty() {
            at = self.choose(at);
            self.nodes[at].pending += 1;
            path.push(at);
        }
        let has_room = self.nodes.len() < self.most_nodes && path.len() < DEEPEST;
        let leaf = &mut self.nodes[at];
        let wants_outlook =
            has_room && !leaf.asked && leaf.visits as f32 >= self.tuning.expand_after;
        leaf.asked |= wants_outlook;
        (path, wants_outlook)
    }

    /// PUCT over a blend of each move's own results and its RAVE results.
    fn choose(&self, parent: usize) -> usize {
        let (tuning, node, children) = (&self.tuning, &self.nodes[parent], self.children(parent));
        let width = tuning.first_width + tuning.widening * (node.visits + 1).ilog2() as f32;
        let urge = tuning.exploration * (node.visits as f32 + 1.0).sqrt();
        let first_play = if node.visits == 0 {
            0.5
        } else {
            1.0 - node.mean() - tuning.first_play_loss
        };
        let (mut best, mut highest) = (children.start, f32::MIN);
        for (index, child) in children
            .clone()
            .zip(&self.nodes[children])
            .take(width as usize)
        {
            let rave_visits = child.rave_visits as f32 + tuning.first_play_weight + f32::EPSILON;
            let rave =
                (child.rave_value as f32 + first_play * tuning.first_play_weight) / rave_visits;
            // RAVE counts as this many visits: all of them at first, never more than `rave_visits`.
            let trusted = rave_visits * tuning.rave_visits / (rave_visits + tuning.rave_visits);
            let visits = child.visits as f32;
            let value = (child.value as f32 + rave * trusted) / (visits + trusted + f32::EPSILON);
            // A probe still out counts as a visit, which sends the next one elsewhere. One
            // that is out for the child's outlook would only be repeated.
            let awaited = f32::from(child.asked && child.visits == 0);
            let score =
                value - awaited + urge * child.prior / (1.0 + visits + f32::from(child.pending));
            if score > highest {
                (best, highest) = (index, score);
            }
        }
        best
    }

    pub(crate) fn expand(&mut self, leaf: usize, outlook: &Outlook) {
        let first = self.nodes.len() as u32;
        self.nodes
            .extend(outlook.moves.iter().map(|&(slot, prior)| Node {
                slot: slot as u16,
                prior,
                ..Node::default()
            }));
        self.nodes[leaf].forecast = outlook.forecast;
        self.nodes[leaf].children = first..self.nodes.len() as u32;
    }

    /// Adds a playout to every node of its path. `mover` moves at the root, and `first`
    /// says who first played each point after the leaf.
    pub(crate) fn back_up(
        &mut self,
        path: &[usize],
        mover: Color,
        worth: Worth,
        first: &mut Grid<i8>,
    ) {
        for (depth, &index) in path.iter().enumerate().rev() {
            let to_move = if depth % 2 == 0 { mover } else { !mover };
            let (sign, value) = (
                to_move.sign() as i8,
                f64::from(if to_move == Color::Black {
                    worth.value
                } else {
                    1.0 - worth.value
                }),
            );
            let children = self.children(index);
            for child in &mut self.nodes[children] {
                let played = u32::from(first[child.slot.into()] == sign);
                child.rave_visits = child.rave_visits.saturating_add(played);
                child.rave_value += f64::from(played) * value;
            }
            let node = &mut self.nodes[index];
            node.pending = node.pending.saturating_sub(1);
            node.visits += 1;
            node.value += 1.0 - value;
            node.win += (worth.win - node.win) / node.visits as f32;
            node.lead += (worth.lead - node.lead) / node.visits as f32;
            if Slot::from(node.slot) != PASS {
                first[node.slot.into()] = -sign;
            }
        }
    }
}
