//! Monte Carlo tree search on the one question of the group's life.

use std::ops::Range;

use go_board::Move;

use super::arena::{Arena, PASS};
use super::cells::{ByCell, Cell};
use super::fight::Fight;
use super::playout::Playouts;
use super::policy::Policy;
use crate::frame::Side;
use crate::tuning::{
    BASELINE_VISITS, EVEN_PRIOR, EXPLORATION, LATER_LIMIT, LATER_WEIGHT, MEMORY, OPTIMISM,
    PRIOR_VISITS, ROOT_SHARE, SURE,
};

/// Playouts between looks at whether the answer is plain.
const BATCH: u32 = 250;
/// The main line ends at a move with fewer visits.
const LINE_VISITS: f32 = 30.0;

#[derive(Clone, Copy, Default)]
struct Node {
    cell: Cell,
    child_count: u8,
    first_child: u32,
    prior: f32,
    visits: f32,
    /// The share of playouts won by the side that made this move.
    value: f32,
    /// The same for playouts that made this move at any later time.
    later_visits: f32,
    later_value: f32,
}

impl Node {
    /// The value, less a margin for having few visits.
    fn assured_value(&self) -> f32 {
        self.value - 2.0 / (self.visits + 1.0).sqrt()
    }
}

/// What one search found for the side that moves first.
pub(crate) struct Finding {
    /// The share of playouts that its best move won.
    pub(crate) value: f32,
    pub(crate) line: Vec<Move>,
    /// Its moves, the best first.
    pub(crate) ranking: Vec<Move>,
    pub(crate) playouts: u32,
}

pub(super) struct Tree<'a> {
    arena: &'a Arena,
    start: Fight,
    fight: Fight,
    playouts: Playouts<'a>,
    nodes: Vec<Node>,
    max_nodes: usize,
    path: Vec<usize>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(arena: &'a Arena, policy: &'a Policy, start: Fight, memory: usize) -> Self {
        let mut tree = Tree {
            arena,
            fight: start.clone(),
            start,
            playouts: Playouts::new(arena, policy, 0),
            nodes: vec![Node {
                value: 0.5,
                ..Node::default()
            }],
            // A growing vector may take twice what it holds.
            max_nodes: (memory / size_of::<Node>() / 2).min(1 << 30),
            path: Vec::new(),
        };
        // A ko on the real board is not to be retaken after a supposed threat.
        tree.fight.threats = [0; 2];
        tree.expand(0);
        tree
    }

    /// Runs at most `budget` playouts, and fewer if a move plainly succeeds.
    pub(super) fn search(mut self, budget: u32) -> Finding {
        let mut playouts = 0;
        while playouts < budget {
            self.grow();
            playouts += 1;
            let is_plain = |node: &Node| node.value > SURE && node.visits > budget as f32 / 8.0;
            if playouts % BATCH == 0 && self.nodes[self.children(0)].iter().any(is_plain) {
                break;
            }
        }
        let mut ranking: Vec<usize> = self.children(0).collect();
        let most = ranking
            .iter()
            .map(|&node| self.nodes[node].visits)
            .fold(0.0, f32::max);
        let merit = |node: &Node| {
            if node.visits * 8.0 < most {
                node.visits - most - 2.0
            } else {
                node.assured_value()
            }
        };
        ranking.sort_by(|&a, &b| merit(&self.nodes[b]).total_cmp(&merit(&self.nodes[a])));
        Finding {
            value: self.nodes[ranking[0]].value,
            line: self.line(ranking[0]),
            ranking: ranking
                .iter()
                .map(|&node| self.arena.to_move(self.nodes[node].cell))
                .collect(),
            playouts,
        }
    }

    fn children(&self, node: usize) -> Range<usize> {
        let first = self.nodes[node].first_child as usize;
        first..first + usize::from(self.nodes[node].child_count)
    }

    fn expand(&mut self, node: usize) {
        let first = self.nodes.len();
        // The policy is too sure of itself for a search that must find tesuji,
        // so the priors are its probabilities to the power 3/8.
        let flattened = |share: f32| (share * share.sqrt()).sqrt().sqrt();
        let moves = self.playouts.probabilities(&self.fight);
        self.nodes.extend(moves.map(|(pick, share)| Node {
            cell: pick.cell,
            prior: flattened(share),
            ..Node::default()
        }));
        let children = &mut self.nodes[first..];
        let (total, count) = (
            children.iter().map(|child| child.prior).sum::<f32>(),
            children.len(),
        );
        for child in children {
            child.prior = (1.0 - EVEN_PRIOR) * child.prior / total + EVEN_PRIOR / count as f32;
        }
        (self.nodes[node].first_child, self.nodes[node].child_count) = (first as u32, count as u8);
    }

    fn select(&self, parent: usize) -> usize {
        let node = &self.nodes[parent];
        let curiosity = EXPLORATION * (node.visits + 1.0).sqrt();
        let expected = (1.0 - node.value + OPTIMISM) * PRIOR_VISITS;
        let most_visits = if parent == 0 {
            ROOT_SHARE * node.visits
        } else {
            f32::MAX
        };
        let (mut best, mut best_score) = (node.first_child as usize, f32::MIN);
        for index in self.children(parent) {
            let child = &self.nodes[index];
            let later = child.later_visits * LATER_WEIGHT;
            let later = later * LATER_LIMIT / (later + LATER_LIMIT);
            let wins = child.value * child.visits + child.later_value * later + expected;
            let score = wins / (child.visits + later + PRIOR_VISITS)
                + curiosity * child.prior / (1.0 + child.visits);
            if score > best_score && child.visits <= most_visits {
                (best, best_score) = (index, score);
            }
        }
        best
    }

    /// Runs one playout through the tree.
    fn grow(&mut self) {
        self.fight.reset_to(&self.start);
        self.path.clear();
        self.path.push(0);
        let mut node = 0;
        while node == 0
            || (self.fight.winner().is_none() && self.path.len() < self.arena.longest_game())
        {
            if self.nodes[node].child_count == 0 {
                if self.nodes[node].visits == 0.0 || self.nodes.len() >= self.max_nodes {
                    break;
                }
                self.expand(node);
            }
            node = self.select(node);
            self.path.push(node);
            self.fight.play(self.arena, self.nodes[node].cell);
        }
        let result = f32::from(self.playouts.finish(&mut self.fight) == self.start.mover);
        let surprise = result - self.expected();
        self.playouts.adapt(if self.start.mover == Side::Attacker {
            surprise
        } else {
            -surprise
        });
        self.back_up(result);
    }

    /// The first player's likely result at the end of the path.
    fn expected(&self) -> f32 {
        let known = self
            .path
            .iter()
            .enumerate()
            .rfind(|&(_, &node)| self.nodes[node].visits >= BASELINE_VISITS);
        known.map_or(0.5, |(depth, &node)| {
            for_mover(self.nodes[node].value, depth)
        })
    }

    fn back_up(&mut self, result: f32) {
        // The depth, odd for the first player, at which each cell was first played.
        let mut played = ByCell::filled(0_u16);
        for (index, decision) in self.playouts.decisions.iter().enumerate().rev() {
            played[decision.played.cell] = (self.path.len() + index) as u16;
        }
        for depth in (0..self.path.len()).rev() {
            let (index, value) = (self.path[depth], for_mover(result, depth));
            let children = self.children(index);
            for child in &mut self.nodes[children] {
                let when = usize::from(played[child.cell]);
                if when > depth && (when - depth) % 2 == 1 && child.cell != PASS {
                    child.later_visits += 1.0;
                    child.later_value +=
                        (1.0 - value - child.later_value) / child.later_visits.min(MEMORY);
                }
            }
            let node = &mut self.nodes[index];
            // Later playouts know more, so each counts in proportion to its number.
            node.value += (value - node.value) / (1.0 + node.visits / 2.0).min(MEMORY);
            node.visits += 1.0;
            played[node.cell] = depth as u16;
        }
    }

    /// The move `first`, and the moves after it that were tried often.
    fn line(&self, first: usize) -> Vec<Move> {
        let next = |&node: &usize| {
            let visits = |node: &usize| self.nodes[*node].visits;
            let trusted = self
                .children(node)
                .filter(|child| visits(child) >= LINE_VISITS);
            trusted.max_by(|a, b| visits(a).total_cmp(&visits(b)))
        };
        let (mut fight, mut line) = (self.start.clone(), Vec::new());
        for cell in std::iter::successors(Some(first), next).map(|node| self.nodes[node].cell) {
            if cell == fight.ko && cell != PASS {
                line.extend([Move::Pass; 2]);
            }
            line.push(self.arena.to_move(cell));
            fight.play(self.arena, cell);
        }
        line
    }
}

/// Turns the first player's result into that of whoever moved at `depth`, or back.
#[inline]
fn for_mover(result: f32, depth: usize) -> f32 {
    if depth % 2 == 1 { result } else { 1.0 - result }
}
