//! The positions that a search has seen. Lines that transpose share a node.

use std::collections::HashMap;

use go_board::{Color, Move};

use crate::tuning::Tuning;
use crate::utility::{Outcome, Utility};

/// What a node and an edge count for against the memory limit, on any machine.
const NODE_BYTES: u64 = 288;
const EDGE_BYTES: u64 = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) mv: Move,
    pub(crate) prior: f32,
    pub(crate) child: Option<u32>,
    /// A child may have more, from other parents.
    pub(crate) visits: u32,
}

impl Edge {
    pub(crate) fn new(mv: Move, prior: f32) -> Edge {
        Edge {
            mv,
            prior,
            child: None,
            visits: 0,
        }
    }
}

/// Means over a node's own evaluation and all below it, for Black.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub(crate) weight: f64,
    pub(crate) weight_squares: f64,
    pub(crate) win: f64,
    pub(crate) lead: f64,
    pub(crate) utility: f64,
    pub(crate) utility_square: f64,
}

/// How far searches have moved from the first evaluation, as a weighted sum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drift {
    pub(crate) sum: f64,
    pub(crate) weight: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) to_move: Color,
    /// The likeliest first. A finished game has none.
    pub(crate) edges: Vec<Edge>,
    pub(crate) outcome: Outcome,
    /// The last moves and the stones around them.
    pub(crate) shape: Option<u64>,
    pub(crate) visits: u32,
    /// The utility and weight of the outcome alone.
    pub(crate) own: (f64, f64),
    pub(crate) stats: Stats,
    /// Its part in its shape's drift.
    pub(crate) drift: Drift,
}

impl Node {
    pub(crate) fn new(
        to_move: Color,
        outcome: Outcome,
        edges: Vec<Edge>,
        shape: Option<u64>,
    ) -> Node {
        Node {
            to_move,
            edges,
            outcome,
            shape,
            visits: 1,
            own: (0.0, 0.0),
            stats: Stats::default(),
            drift: Drift::default(),
        }
    }

    /// Turns Black's utility into that of the side to move.
    pub(crate) fn sign(&self) -> f64 {
        self.to_move.sign().into()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Node>,
    /// The root is not among them, since its moves are not all the legal ones.
    known: HashMap<u64, u32>,
    pub(crate) drifts: HashMap<u64, Drift>,
    /// Utility added to each of the root's moves when choosing among them.
    pub(crate) bonuses: Vec<f64>,
    pub(crate) utility: Utility,
    pub(crate) tuning: Tuning,
    bytes_left: u64,
}

impl Graph {
    pub(crate) const ROOT: u32 = 0;

    pub(crate) fn new(
        root: Node,
        bonuses: Vec<f64>,
        utility: Utility,
        tuning: Tuning,
        bytes: u64,
    ) -> Graph {
        let mut graph = Graph {
            nodes: Vec::new(),
            known: HashMap::new(),
            drifts: HashMap::new(),
            bonuses,
            utility,
            tuning,
            bytes_left: bytes,
        };
        graph.push(root);
        graph
    }

    pub(crate) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    pub(crate) fn root(&self) -> &Node {
        self.node(Graph::ROOT)
    }

    pub(crate) fn find(&self, key: u64) -> Option<u32> {
        self.known.get(&key).copied()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bytes_left == 0
    }

    pub(crate) fn add(&mut self, key: u64, node: Node) -> u32 {
        let index = self.push(node);
        self.known.insert(key, index);
        index
    }

    fn push(&mut self, mut node: Node) -> u32 {
        let (index, bytes) = (
            self.nodes.len() as u32,
            NODE_BYTES + EDGE_BYTES * node.edges.len() as u64,
        );
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        node.own = (
            self.utility.of(node.outcome),
            self.utility.weight(node.outcome),
        );
        self.nodes.push(node);
        self.recompute(index);
        index
    }

    /// An edge's child, with the share of its weight that came by this edge.
    pub(crate) fn follow(&self, edge: &Edge) -> Option<(&Node, f64)> {
        let child = self.node(edge.child?);
        Some((
            child,
            child.stats.weight * f64::from(edge.visits) / f64::from(child.visits),
        ))
    }

    /// Takes over what an earlier search knew below its node `from`, which is this root.
    pub(crate) fn graft(&mut self, old: &Graph, from: u32) {
        let keys: HashMap<u32, u64> = old
            .known
            .iter()
            .map(|(&key, &index)| (index, key))
            .collect();
        for at in 0..self.root().edges.len() {
            let mv = self.root().edges[at].mv;
            if let Some(edge) = old.node(from).edges.iter().find(|edge| edge.mv == mv) {
                let child = edge.child.map(|child| self.copy(old, &keys, child));
                let root = &mut self.nodes[Graph::ROOT as usize];
                (root.edges[at].child, root.edges[at].visits) = (child, edge.visits);
                root.visits += edge.visits;
            }
        }
        self.recompute(Graph::ROOT);
    }

    fn copy(&mut self, old: &Graph, keys: &HashMap<u32, u64>, from: u32) -> u32 {
        if let Some(copied) = self.find(keys[&from]) {
            return copied;
        }
        let node = old.node(from);
        let bare = node
            .edges
            .iter()
            .map(|edge| Edge::new(edge.mv, edge.prior))
            .collect();
        let index = self.add(
            keys[&from],
            Node::new(node.to_move, node.outcome, bare, node.shape),
        );
        for (at, edge) in node.edges.iter().enumerate() {
            let child = edge.child.map(|child| self.copy(old, keys, child));
            self.nodes[index as usize].edges[at] = Edge { child, ..*edge };
        }
        self.nodes[index as usize].visits = node.visits;
        self.recompute(index);
        index
    }
}
