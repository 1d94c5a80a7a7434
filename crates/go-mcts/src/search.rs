//! One search: probes go out along the most urgent lines and come back in order.
//!
//! Probe `n` is chosen when a fixed number of earlier ones are still out, however many
//! threads there are, and each has its own dice. So threads change only the speed.

use std::collections::VecDeque;

use go_engine::Request;
use go_net::Evaluation;

use crate::conduct::VISITS_TO_TRUST;
use crate::pipeline::{DEPTH, Pipeline};
use crate::playout::{Dice, Grid, Slot};
use crate::probe::Probe;
use crate::tree::Tree;
use crate::tuning::Tuning;
use crate::utility::Utility;

/// Playouts from the root that measure its usual score before the tree is searched:
/// a sixteenth of the budget, up to this many.
const SAMPLE: u64 = 48;
/// One more probe may be out for each so many playouts, as a small tree has few lines.
const PLAYOUTS_PER_PROBE_OUT: u64 = 48;
/// Playouts between looks at the stop signal, and between reports.
const STOP_EVERY: u64 = 4;
const REPORT_EVERY: u64 = 64;
/// The least share of its budget that a search spends when the game is decided.
const LEAST_EFFORT: f32 = 0.2;
/// Visits are counted in 32 bits.
pub(crate) const MOST_PLAYOUTS: u64 = 4_000_000_000;

pub(crate) struct Search<'a> {
    pub(crate) request: &'a Request<'a>,
    pub(crate) tree: Tree,
    /// The network's view of the root, and how much it counts.
    pub(crate) evaluation: Option<Evaluation>,
    pub(crate) network_share: f32,
    /// The visits that the tree began with.
    pub(crate) carried: u32,
    /// Each point's owner, summed over the playouts in the tree.
    pub(crate) owners: Box<Grid<i64>>,
    pub(crate) playouts: u64,
    /// Those in the tree that ran to the move cap.
    pub(crate) capped: u64,
    dice: Dice,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        request: &'a Request,
        tree: Tree,
        evaluation: Option<Evaluation>,
    ) -> Search<'a> {
        Search {
            request,
            evaluation,
            network_share: 0.0,
            carried: tree.node(Tree::ROOT).visits,
            tree,
            owners: Box::new(Grid::filled(0)),
            playouts: 0,
            capped: 0,
            dice: Dice(request.stream("mcts").word()),
        }
    }

    /// Searches until `budget` playouts are spent, the request says to stop, or no other
    /// move is likely to catch up with the best.
    pub(crate) fn run(&mut self, pipeline: &mut Pipeline, budget: u64, tuning: &Tuning) {
        let utility = self.measure_root(pipeline, (budget / 16).min(SAMPLE), tuning);
        self.network_share = utility.network_share;
        let (mut out, sampled) = (VecDeque::new(), self.playouts);
        while self.playouts == sampled || !self.is_done(budget, &utility, tuning) {
            let (path, wants_outlook) = self.tree.descend();
            let line = path[1..]
                .iter()
                .map(|&node| Slot::from(self.tree.node(node).slot))
                .collect();
            pipeline.send(Probe {
                line,
                wants_outlook,
                key: self.dice.word(),
            });
            out.push_back(path);
            self.playouts += 1;
            if out.len() > ((self.playouts / PLAYOUTS_PER_PROBE_OUT) as usize).min(DEPTH - 1)
                && let Some(path) = out.pop_front()
            {
                self.learn(pipeline, &path, &utility);
            }
            if self.playouts.is_multiple_of(REPORT_EVERY) {
                self.request.report(|| self.decision());
            }
        }
        out.iter()
            .for_each(|path| self.learn(pipeline, path, &utility));
    }

    fn measure_root(&mut self, pipeline: &mut Pipeline, playouts: u64, tuning: &Tuning) -> Utility {
        let mut sample = Vec::new();
        // One playout is left for the tree, so that there is always a move.
        while self.playouts < playouts && !self.request.is_spent(self.playouts + 1) {
            let room = self
                .request
                .budget()
                .map_or(u64::MAX, |budget| budget - 1)
                .min(playouts)
                - self.playouts;
            let count = room.min(DEPTH as u64);
            (0..count).for_each(|_| {
                pipeline.send(Probe {
                    line: Vec::new(),
                    wants_outlook: false,
                    key: self.dice.word(),
                })
            });
            sample.extend((0..count).map(|_| pipeline.receive().ending.lead));
            self.playouts += count;
        }
        Utility::new(
            self.request.game(),
            self.request.color(),
            &sample,
            self.evaluation.as_ref(),
            tuning,
        )
    }

    fn is_done(&self, budget: u64, utility: &Utility, tuning: &Tuning) -> bool {
        if self.playouts >= budget.min(self.request.budget().unwrap_or(budget)) {
            return true;
        }
        let looks = self.playouts.is_multiple_of(STOP_EVERY) || self.playouts <= SAMPLE + 1;
        looks
            && (self.request.is_spent(self.playouts)
                || !self.request.is_analysis() && self.has_enough(budget, utility, tuning))
    }

    /// Whether the best move is unlikely to change. A decided game needs less of the
    /// budget, unless much of the board is open, as it is in a handicap game.
    fn has_enough(&self, budget: u64, utility: &Utility, tuning: &Tuning) -> bool {
        let (mut best, mut second, mut win) = (0, 0, 0.5);
        for node in self
            .tree
            .children(Tree::ROOT)
            .map(|child| self.tree.node(child))
        {
            second = second.max(best.min(node.visits));
            if node.visits > best {
                (best, win) = (node.visits, node.win);
            }
        }
        let effort = (8.0 * win * (1.0 - win))
            .max(2.0 * utility.undecided)
            .clamp(LEAST_EFFORT, 1.0);
        let left = effort * budget as f32 - self.playouts as f32;
        u64::from(best) >= VISITS_TO_TRUST && (best - second) as f32 > tuning.catch_up * left
    }

    fn learn(&mut self, pipeline: &mut Pipeline, path: &[usize], utility: &Utility) {
        let mut finding = pipeline.receive();
        self.capped += u64::from(finding.ending.capped);
        if let (Some(&leaf), Some(outlook)) = (path.last(), &finding.outlook) {
            self.tree.expand(leaf, outlook);
        }
        let worth = utility.worth(finding.ending.lead, self.tree.forecast(path));
        self.tree
            .back_up(path, self.request.color(), worth, &mut finding.ending.first);
        for slot in 0..crate::playout::SLOTS {
            self.owners[slot] += i64::from(finding.ending.owner[slot]);
        }
    }
}
