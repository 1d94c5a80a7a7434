//! Which move to look at next, and which to play.

use crate::graph::{Graph, Node};

/// The usual standard deviation of utility below a node, and the weight of that guess.
const USUAL_DEVIATION: (f64, f64) = (0.4, 2.0);
/// A move needs this share of the heaviest move's weight to be played instead of it.
const LEAST_SHARE: f64 = 0.15;

impl Graph {
    fn bonus(&self, index: u32, edge: usize) -> f64 {
        if index == Graph::ROOT {
            self.bonuses[edge]
        } else {
            0.0
        }
    }

    /// The most urgent edge by PUCT, had each the `extra` visits that changed no value.
    pub(crate) fn select(&self, index: u32, extra: &[u32]) -> Option<usize> {
        let node = self.node(index);
        let usual = node.stats.weight / f64::from(node.visits);
        let weight = |at: usize| {
            let real = self.follow(&node.edges[at]).map_or(0.0, |it| it.1);
            real + extra
                .get(at)
                .map_or(0.0, |&visits| usual * f64::from(visits))
        };
        let (mut total, mut tried) = (0.0, 0.0);
        for (at, edge) in node.edges.iter().enumerate() {
            if let weight @ 1e-9.. = weight(at) {
                (total, tried) = (total + weight, tried + f64::from(edge.prior));
            }
        }
        let loss = match index {
            Graph::ROOT => self.tuning.root_first_play_loss,
            _ => self.tuning.first_play_loss,
        };
        let trust = (tried * tried).min(1.0);
        let expected = node.sign() * (trust * node.stats.utility + (1.0 - trust) * node.own.0);
        let (untried, reach) = (expected - loss * tried.sqrt(), self.reach(node, total));
        let mut best = (None, f64::MIN);
        for (at, edge) in node.edges.iter().enumerate() {
            let utility = match edge.child {
                Some(child) => node.sign() * self.node(child).stats.utility,
                None if self.is_full() => continue,
                None => untried,
            };
            let urgency = utility
                + self.bonus(index, at)
                + reach * f64::from(edge.prior) / (1.0 + weight(at));
            if urgency > best.1 {
                best = (Some(at), urgency);
            }
        }
        best.0
    }

    /// How much a prior counts at a node whose children weigh this much.
    fn reach(&self, node: &Node, children: f64) -> f64 {
        let ((usual, guess), stats) = (USUAL_DEVIATION, node.stats);
        let square = stats.utility * stats.utility;
        let deviation = if stats.weight > 1.0 {
            let squares =
                (square + usual * usual) * guess + stats.utility_square.max(square) * stats.weight;
            (squares / (guess + stats.weight - 1.0) - square)
                .max(0.0)
                .sqrt()
        } else {
            usual
        };
        let volatility = 1.0 + self.tuning.volatility * (deviation / usual - 1.0);
        let rate = self.tuning.exploration + 0.45 * libm::log1p(children / 500.0);
        rate * volatility * (children + 0.01).sqrt()
    }

    /// A node's visited edges, the heaviest first, but for the safest of the heavy ones.
    pub(crate) fn ranked(&self, index: u32) -> Vec<usize> {
        let node = self.node(index);
        let mut ranked: Vec<(usize, f64, f64)> = Vec::new();
        for (at, edge) in node.edges.iter().enumerate() {
            let Some((child, weight)) = self.follow(edge) else {
                continue;
            };
            let utility = node.sign() * child.stats.utility + self.bonus(index, at);
            let bound = utility - self.tuning.caution * self.standard_error(child, weight);
            // One visit says little, and the prior still counts.
            let visits = f64::from(edge.visits);
            ranked.push((
                at,
                weight * (visits - 1.0) / visits + 2.0 * f64::from(edge.prior),
                bound,
            ));
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let heavy = ranked
            .iter()
            .take_while(|it| it.1 >= LEAST_SHARE * ranked[0].1);
        let safest = heavy
            .enumerate()
            .reduce(|best, it| if it.1.2 > best.1.2 { it } else { best });
        if let Some((place, _)) = safest {
            ranked[..=place].rotate_right(1);
        }
        ranked.into_iter().map(|it| it.0).collect()
    }

    fn standard_error(&self, child: &Node, weight: f64) -> f64 {
        let stats = child.stats;
        let samples = weight * stats.weight / stats.weight_squares;
        let variance = (stats.utility_square - stats.utility * stats.utility).max(0.0);
        // A few samples that happen to agree prove nothing.
        let doubt = 1.0 / (1.0 + samples * samples * samples);
        ((variance + doubt * self.utility.range() * self.utility.range()) / samples).sqrt()
    }
}
