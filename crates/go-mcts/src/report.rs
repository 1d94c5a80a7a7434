//! From a tree to a decision.

use go_board::{Color, Move, PointMap};
use go_engine::{Candidate, Decision};

use crate::playout::{point, slot};
use crate::search::Search;
use crate::tree::Tree;
use crate::utility::Worth;

/// The longest variation shown.
const LONGEST_LINE: usize = 20;

/// A root move's plain results, for Black. The tree itself keeps only their blend.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    wins: f64,
    lead: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, worth: Worth) {
        self.wins += f64::from(worth.win);
        self.lead += f64::from(worth.lead);
    }
}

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
        let mv =
            |index: usize| point(self.tree.node(index).slot.into()).map_or(Move::Pass, Move::Play);
        let (node, color) = (self.tree.node(index), self.request.color());
        let (tally, visits) = (
            self.tallies[index - self.tree.children(Tree::ROOT).start],
            f64::from(node.visits),
        );
        let wins = if color == Color::Black {
            tally.wins / visits
        } else {
            1.0 - tally.wins / visits
        };
        let lead = f64::from(color.sign()) * tally.lead / visits;
        let mut candidate = Candidate::new(mv(index));
        candidate.visits = node.visits.into();
        candidate.win_permille = Some((1000.0 * wins).round() as u16);
        candidate.lead = Some(lead);
        candidate.prior = Some(node.prior.into());
        let line = std::iter::successors(Some(index), |&node| self.ranked(node).first().copied());
        candidate.variation = line.take(LONGEST_LINE).map(mv).collect();
        let standing = if lead < 0.0 { "behind" } else { "ahead" };
        candidate.reason = format!(
            "wins {:.0}% of {visits} playouts, {:.1} points {standing}",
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
        let (mut ownership, visits) = (
            PointMap::default(),
            i64::from(self.tree.node(Tree::ROOT).visits.max(1)),
        );
        for point in self.request.game().size().points() {
            ownership[point] = (1000 * self.owners[slot(point)] / visits) as i16;
        }
        let decision = candidates
            .first()
            .map_or(Decision::play(Move::Pass), |best| {
                Decision::play(best.mv).with_reason(explain(best))
            });
        decision
            .with_candidates(candidates)
            .with_ownership(ownership)
            .with_work(self.playouts)
            .with_counter("capped", self.capped)
            .with_counter("root_moves", self.tallies.len() as u64)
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
