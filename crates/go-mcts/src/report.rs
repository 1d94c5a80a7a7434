//! From a graph to a decision.

use go_board::Move;
use go_engine::{Assessment, Candidate, Decision, Value};

use crate::graph::{Edge, Graph, Node};
use crate::search::Search;

/// The longest variation shown.
const LONGEST_LINE: usize = 20;

impl Search<'_> {
    fn value(&self, node: &Node) -> Value {
        let sign = self.graph.root().sign();
        Value::new(0.5 + sign * (node.stats.win - 0.5), sign * node.stats.lead)
    }

    fn candidate(&self, edge: &Edge) -> Option<Candidate> {
        let (value, visits) = (self.value(self.graph.node(edge.child?)), edge.visits);
        let mut candidate = Candidate::new(edge.mv);
        candidate.visits = visits.into();
        candidate.win_permille = Some(value.win_permille());
        candidate.lead = Some(value.lead());
        candidate.prior = Some(edge.prior.into());
        let line = std::iter::successors(Some(edge), |edge| {
            let child = edge.child?;
            Some(&self.graph.node(child).edges[*self.graph.ranked(child).first()?])
        });
        candidate.variation = line.take(LONGEST_LINE).map(|edge| edge.mv).collect();
        let standing = if value.lead() < 0.0 {
            "behind"
        } else {
            "ahead"
        };
        candidate.reason = format!(
            "wins {:.0}% over {visits} playouts, {:.1} points {standing}",
            100.0 * value.win(),
            value.lead().abs()
        );
        Some(candidate)
    }

    pub(crate) fn decision(&self) -> Decision {
        let root = self.graph.root();
        let ranked = self.graph.ranked(Graph::ROOT).into_iter();
        let candidates: Vec<Candidate> = ranked
            .filter_map(|at| self.candidate(&root.edges[at]))
            .collect();
        let decision = candidates
            .first()
            .map_or(Decision::play(Move::Pass), |best| {
                Decision::play(best.mv).with_reason(explain(best))
            });
        decision
            .with_candidates(candidates)
            .with_value(self.value(root))
            .with_ownership(Assessment::permille(self.request.game(), |point| {
                self.ownership(point)
            }))
            .with_work(self.playouts)
            .with_counter("root_moves", root.edges.len() as u64)
            .with_counter(Decision::CARRIED, self.carried.into())
    }
}

/// Why a candidate is played, with the line that the search expects.
pub(crate) fn explain(candidate: &Candidate) -> String {
    let replies: Vec<String> = candidate
        .variation
        .iter()
        .skip(1)
        .take(4)
        .map(Move::to_string)
        .collect();
    let expected = if replies.is_empty() {
        String::new()
    } else {
        format!("; expects {}", replies.join(" "))
    };
    format!("{} {}{expected}", candidate.mv, candidate.reason)
}
