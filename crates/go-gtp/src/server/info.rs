//! A search as one line of `info`.

use go_board::{Color, Size};
use go_engine::{Candidate, Decision};

use crate::join;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// Chances are whole numbers up to 10000.
    Leela,
    /// Chances are fractions, and there is a score.
    Kata,
}

/// What the controller asked to see.
pub(super) struct Layout {
    dialect: Dialect,
    size: Size,
    pub(super) color: Color,
    /// Candidates to show even if they have no visit.
    pub(super) fewest: usize,
    pub(super) most: usize,
    pub(super) ownership: bool,
    pub(super) root: bool,
}

impl Layout {
    pub(super) fn new(dialect: Dialect, size: Size, color: Color) -> Layout {
        Layout {
            dialect,
            size,
            color,
            fewest: 1,
            most: usize::MAX,
            ownership: false,
            root: false,
        }
    }

    /// Empty if the engine has no candidate.
    pub(super) fn line(&self, decision: &Decision) -> String {
        let Some(best) = decision.candidates().first() else {
            return String::new();
        };
        let candidates = decision.candidates().iter().enumerate();
        let shown =
            candidates.filter(|(rank, candidate)| *rank < self.fewest || candidate.visits > 0);
        let shown = shown.take(self.most.max(1)).enumerate();
        let mut parts: Vec<_> = shown
            .map(|(order, (_, candidate))| self.info(order, candidate))
            .collect();
        if self.root && self.dialect == Dialect::Kata {
            let (win, lead) = (decision.value())
                .map_or((best.win(), best.lead), |it| (it.win(), Some(it.lead())));
            parts.push(format!(
                "rootInfo {}",
                self.verdict(decision.work(), win, lead)
            ));
        }
        if self.ownership && self.dialect == Dialect::Kata {
            let for_mover = |permille| f64::from(i32::from(permille) * self.color.sign()) / 1000.0;
            let values = self
                .size
                .rows()
                .flatten()
                .map(|point| decision.ownership(point).map(for_mover));
            parts.extend(
                values
                    .collect::<Option<Vec<_>>>()
                    .map(|values| format!("ownership {}", join(values, " "))),
            );
        }
        parts.join(" ")
    }

    /// Sabaki drops a candidate unless `pv` comes last and is not empty.
    fn info(&self, order: usize, candidate: &Candidate) -> String {
        let (mv, chance) = (candidate.mv, candidate.win());
        let variation = match &candidate.variation[..] {
            [] => mv.to_string(),
            moves => join(moves, " "),
        };
        format!(
            "info move {mv} {} prior {} lcb {} order {order} pv {variation}",
            self.verdict(candidate.visits, chance, candidate.lead),
            self.chance(candidate.prior.unwrap_or(0.0)),
            self.chance(candidate.lower_bound()),
        )
    }

    fn verdict(&self, visits: u64, win: f64, lead: Option<f64>) -> String {
        let lead = lead.filter(|_| self.dialect == Dialect::Kata);
        let score = lead.map(|lead| format!(" scoreMean {lead:.2} scoreLead {lead:.2}"));
        format!(
            "visits {visits} winrate {}{}",
            self.chance(win),
            score.unwrap_or_default()
        )
    }

    fn chance(&self, chance: f64) -> String {
        let chance = chance.clamp(0.0, 1.0);
        match self.dialect {
            Dialect::Leela => format!("{:.0}", chance * 10_000.0),
            Dialect::Kata => format!("{chance:.4}"),
        }
    }
}
