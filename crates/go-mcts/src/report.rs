//! From a tree to a decision.

use go_board::{Move, PointMap};
use go_engine::{Candidate, Decision};

use crate::playout::{slot, slot_move};
use crate::search::Search;
use crate::tree::Tree;

/// The longest variation shown.
const LONGEST_LINE: usize = 20;

impl Search<'_> {
    /// A node's visited moves, the most visited first.
    fn ranked(&self, parent: usize) -> Vec<usize> {
        let mut children: Vec<usize> = self
            .tree
            .children(parent)
            .filter(|&child| self.tree.node(child).visits > 0)
            .collect();
        children.sort_by(|&a, &b| {
            let (a, b) = (self.tree.node(a), self.tree.node(b));
            b.visits.cmp(&a.visits).then(b.mean().total_cmp(&a.mean()))
        });
        children
    }

    fn candidate(&self, index: usize) -> Candidate {
        let mv = |index: usize| slot_move(self.tree.node(index).slot.into());
        let (node, sign) = (
            self.tree.node(index),
            f64::from(self.request.color().sign()),
        );
        let (wins, lead, visits) = (
            0.5 + sign * (f64::from(node.win) - 0.5),
            sign * f64::from(node.lead),
            node.visits,
        );
        let mut candidate = Candidate::new(mv(index));
        candidate.visits = node.visits.into();
        candidate.win_permille = Some((1000.0 * wins).round() as u16);
        candidate.lead = Some(lead);
        candidate.prior = Some(node.prior.into());
        let line = std::iter::successors(Some(index), |&node| self.ranked(node).first().copied());
        candidate.variation = line.take(LONGEST_LINE).map(mv).collect();
        let standing = if lead < 0.0 { "behind" } else { "ahead" };
        candidate.reason = format!(
            "wins {:.0}% over {visits} playouts, {:.1} points {standing}",
            100.0 * wins,
            lead.abs()
        );
        candidate
    }

    pub(crate) fn decision(&self) -> Decision {
        let candidates: Vec<Candidate> = self
            .ranked(Tree::ROOT)
            .into_iter()
            .map(|index| self.candidate(index))
            .collect();
        let decision = candidates
            .first()
            .map_or(Decision::play(Move::Pass), |best| {
                Decision::play(best.mv).with_reason(explain(best))
            });
        decision
            .with_candidates(candidates)
            .with_ownership(self.ownership())
            .with_work(self.playouts)
            .with_counter("capped", self.capped)
            .with_counter("root_moves", self.tree.children(Tree::ROOT).len() as u64)
            .with_counter(Decision::CARRIED, self.carried.into())
    }

    /// In permille.
    fn ownership(&self) -> PointMap<i16> {
        let playouts = (self.tree.node(Tree::ROOT).visits - self.carried).max(1) as f32;
        // The network saw only the root, and the playouts follow what the search found.
        let (mut ownership, share) = (PointMap::default(), self.network_share / 2.0);
        for point in self.request.game().size().points() {
            let played = self.owners[slot(point)] as f32 / playouts;
            let foreseen = self
                .evaluation
                .as_ref()
                .map_or(played, |it| it.ownership(point));
            ownership[point] = (1000.0 * (played + share * (foreseen - played))) as i16;
        }
        ownership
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
