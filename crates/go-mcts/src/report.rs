//! From a graph to a decision.

use go_board::Move;
use go_engine::{Assessment, Candidate, Decision, Detail, Value};

use crate::graph::{Edge, Graph, Node};
use crate::owners::Owners;
use crate::search::Search;

/// The longest variation shown.
const LONGEST_LINE: usize = 20;

impl Search<'_> {
    fn value(&self, node: &Node) -> Value {
        let sign = self.graph.root().sign();
        Value::new(0.5 + sign * (node.stats.win - 0.5), sign * node.stats.lead)
    }

    fn detail(&self, node: &Node, weight: f64, owners: &Owners) -> Option<Box<Detail>> {
        let (sign, outcome) = (self.graph.root().sign(), node.outcome);
        let mut detail = self.request.wants_detail().then(Box::<Detail>::default)?;
        detail.utility = sign * node.stats.utility;
        detail.weight = weight;
        detail.score = sign * (node.stats.lead + outcome.score - outcome.lead);
        detail.deviation = outcome.deviation;
        for point in self.request.game().size().points() {
            detail.ownership[point] = owners.mean(point);
            detail.ownership_deviation[point] = owners.deviation(point);
        }
        Some(detail)
    }

    fn candidate(&self, edge: &Edge) -> Option<Candidate> {
        let (child, weight) = self.graph.follow(edge)?;
        let (value, visits) = (self.value(child), edge.visits);
        let mut candidate = Candidate::new(edge.mv);
        candidate.visits = visits.into();
        candidate.win_permille = Some(value.win_permille());
        candidate.lead = Some(value.lead());
        candidate.prior = Some(edge.prior.into());
        let line = std::iter::successors(Some(edge), |edge| {
            let child = edge.child?;
            Some(&self.graph.node(child).edges[*self.graph.ranked(child).first()?])
        });
        let line: Vec<&Edge> = line.take(LONGEST_LINE).collect();
        candidate.variation = line.iter().map(|edge| edge.mv).collect();
        let owners = self.owners_after.get(&edge.mv).unwrap_or(&self.owners);
        candidate.detail = self.detail(child, weight, owners);
        if let Some(detail) = &mut candidate.detail {
            detail.line_visits = line.iter().map(|edge| edge.visits.into()).collect();
        }
        let standing = if value.lead() < 0.0 {
            "behind"
        } else {
            "ahead"
        };
        candidate.reason = format!(
            "wins {:.0}%, {:.1} points {standing}",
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
            .with_detail(self.detail(root, root.stats.weight, &self.owners))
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
