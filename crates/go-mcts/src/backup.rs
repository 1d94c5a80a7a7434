//! A node's value, from its own evaluation and its children's values.
//!
//! In a graph a child changes without its parents' knowing, so each value is worked out
//! afresh rather than added to.

use crate::graph::{Drift, Graph, Node, Stats};

/// The gap in utility at which a move loses most of the visits beyond its prior's share.
const NOISE_GAP: f64 = 0.15;

impl Stats {
    fn add(&mut self, other: &Stats, weight: f64) {
        let share = weight / other.weight;
        self.weight += weight;
        self.weight_squares += share * share * other.weight_squares;
        self.win += weight * other.win;
        self.lead += weight * other.lead;
        self.utility += weight * other.utility;
        self.utility_square += weight * other.utility_square;
    }
}

impl Graph {
    /// Counts one more visit along a path of nodes, each with the edge that was taken.
    pub(crate) fn back_up(&mut self, path: &[(u32, Option<usize>)]) {
        for &(index, edge) in path.iter().rev() {
            let node = &mut self.nodes[index as usize];
            node.visits += 1;
            if let Some(edge) = edge {
                node.edges[edge].visits += 1;
            }
            self.recompute(index);
        }
    }

    pub(crate) fn recompute(&mut self, index: u32) {
        let mut sums = Stats::default();
        for (child, weight) in self.weighed_children(self.node(index)) {
            sums.add(&child.stats, weight);
        }
        let node = &mut self.nodes[index as usize];
        let (mut utility, weight) = node.own;
        if let Some(shape) = node.shape {
            // The evaluator tends to misjudge a local shape alike wherever the search meets it.
            let all = self.drifts.entry(shape).or_default();
            if sums.weight > 0.0 {
                let weight = libm::pow(sums.weight, 0.85);
                let sum = weight * (sums.utility / sums.weight - utility);
                all.sum += sum - node.drift.sum;
                all.weight += weight - node.drift.weight;
                node.drift = Drift { sum, weight };
            }
            utility += self.tuning.shape_bias * all.sum / all.weight.max(1e-3);
        }
        let own = Stats {
            weight,
            weight_squares: weight * weight,
            win: node.outcome.win,
            lead: node.outcome.lead,
            utility,
            utility_square: utility * utility,
        };
        // Visits that ended here: the first, and any to a finished game or a full graph.
        let ended = f64::from(node.visits - node.edges.iter().map(|it| it.visits).sum::<u32>());
        sums.add(&own, weight * ended);
        sums.weight_squares -= weight * weight * ended * (ended - 1.0);
        node.stats = Stats {
            win: sums.win / sums.weight,
            lead: sums.lead / sums.weight,
            utility: sums.utility / sums.weight,
            utility_square: sums.utility_square / sums.weight,
            ..sums
        };
    }

    /// Exploring a bad move should not make its parent look bad, so such moves weigh less.
    fn weighed_children(&self, node: &Node) -> Vec<(&Node, f64)> {
        let mut children = Vec::new();
        let (mut total, mut utilities, mut priors) = (0.0, 0.0, 0.0);
        for edge in node.edges.iter().filter(|edge| edge.visits > 0) {
            let Some((child, mut weight)) = self.follow(edge) else {
                continue;
            };
            let (utility, prior) = (node.sign() * child.stats.utility, f64::from(edge.prior));
            if total > 0.0 {
                let (gap, excess) = (
                    utilities / total - utility,
                    weight - 2.0 * total * prior / priors,
                );
                if gap > 0.0 && excess > 0.0 {
                    weight -= excess * (1.0 - libm::exp(-gap / NOISE_GAP));
                }
            }
            (total, utilities, priors) =
                (total + weight, utilities + weight * utility, priors + prior);
            children.push((child, weight));
        }
        for (child, weight) in &mut children {
            let lead = node.sign() * child.stats.utility - utilities / total;
            let errors = lead * (1.5 * weight.sqrt()).sqrt();
            let is_no_worse = 0.5 + 0.5 * errors / (2.0 + errors * errors).sqrt();
            *weight *= is_no_worse.sqrt().sqrt();
        }
        let scale = total / children.iter().map(|it| it.1).sum::<f64>();
        children.iter_mut().for_each(|it| it.1 *= scale);
        children
    }
}
