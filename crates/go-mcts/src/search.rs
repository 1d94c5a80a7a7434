//! One search. It is defined one playout at a time, so threads change only its speed.

use std::collections::HashMap;

use go_board::{Color, Game, Move, Point};
use go_ending::Reading;
use go_engine::Request;
use go_eval::{Evaluation, Position};

use crate::candidate::VISITS_TO_TRUST;
use crate::foresight::Foresight;
use crate::graph::Graph;
use crate::leaf;
use crate::mirror;
use crate::owners::Owners;
use crate::path::{Path, after};
use crate::workers::Workers;

/// Roughly the microseconds between reports, and the most playouts.
const REPORT_EVERY: (u64, u64) = (40_000, 64);
/// The least share of its budget that a search spends when the game is decided.
const LEAST_EFFORT: f64 = 0.2;
/// Visits are counted in 32 bits.
pub(crate) const MOST_PLAYOUTS: u64 = 4_000_000_000;

pub(crate) struct Search<'a> {
    pub(crate) request: &'a Request<'a>,
    /// At the root between playouts.
    game: Game,
    /// The root's reading, if it was put to proof.
    proved: Option<Reading<'a>>,
    /// An opponent who is expected to go on with mirror Go.
    copier: Option<Color>,
    pub(crate) graph: Graph,
    /// The visits that the graph began with.
    pub(crate) carried: u32,
    pub(crate) playouts: u64,
    pub(crate) owners: Owners,
    /// The same below each of the root's moves, if details are wanted.
    pub(crate) owners_after: HashMap<Move, Owners>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        request: &'a Request,
        game: Game,
        view: &Evaluation,
        graph: Graph,
        proved: Option<Reading<'a>>,
    ) -> Search<'a> {
        let mut search = Search {
            request,
            game,
            proved,
            copier: mirror::copier(request),
            carried: graph.root().visits - 1,
            graph,
            playouts: 0,
            owners: Owners::default(),
            owners_after: HashMap::new(),
        };
        search.note_owners(view, Graph::ROOT, None);
        search
    }

    /// Searches until `budget` playouts are spent, the request says to stop, or no other
    /// move is likely to catch up with the best.
    pub(crate) fn run(&mut self, workers: &Workers, budget: u64) {
        let cost = workers.evaluator.cost(self.game.size()).max(1);
        let report_every = (REPORT_EVERY.0 / cost).clamp(1, REPORT_EVERY.1);
        let budget = budget.min(MOST_PLAYOUTS - u64::from(self.carried).min(MOST_PLAYOUTS));
        let mut foresight = Foresight::default();
        let least = 1 + u64::from(self.proved.is_some());
        while self.playouts < least || !self.is_done(budget) {
            foresight.feed(&self.graph, &mut self.game, workers);
            self.playout(workers);
            self.playouts += 1;
            if self.playouts.is_multiple_of(report_every) {
                self.request.report(|| self.decision());
            }
        }
    }

    fn playout(&mut self, workers: &Workers) {
        let (mut path, mut index) = (Path::new(), Graph::ROOT);
        loop {
            let choice = self.graph.select(index, &[]);
            path.push((index, choice));
            let Some(at) = choice else { break };
            let edge = self.graph.node(index).edges[at];
            let Some(child) = edge.child else {
                let moves = self.graph.moves(&path);
                let child = self.expand(&moves, workers);
                self.graph.nodes[index as usize].edges[at].child = Some(child);
                break;
            };
            // A child that other lines have searched further already has an answer.
            if self.graph.node(child).visits > edge.visits || path.iter().any(|it| it.0 == child) {
                break;
            }
            index = child;
        }
        self.graph.back_up(&path);
    }

    /// The node after these moves, new or reached before in another order.
    fn expand(&mut self, moves: &[Move], workers: &Workers) -> u32 {
        let (graph, color, proved) = (&self.graph, self.request.color(), self.proved.as_ref());
        let (request, copier) = (self.request, self.copier);
        let found = after(&mut self.game, color, moves, |game| {
            let copy = copier.and_then(|it| mirror::copy(game, it));
            let is_free = |mv| copy.is_none_or(|it| it == mv) && !request.forbids(mv, moves.len());
            let position = Position::new(game, game.to_move());
            // Under a ban, a position's moves depend on how deep it lies.
            let is_bound = request.bans().iter().any(|ban| moves.len() < ban.depth());
            let key =
                leaf::key(game, &position).wrapping_add(u64::from(is_bound) * moves.len() as u64);
            if let Some(known) = graph.find(key) {
                return Err(known);
            }
            Ok(leaf::counted(game).map_or_else(
                || {
                    let view = workers.evaluate(&position);
                    (
                        key,
                        leaf::evaluated(game, &position, &view, proved, is_free),
                        Some(view),
                    )
                },
                |node| (key, node, None),
            ))
        });
        let (key, node, view) = match found {
            Ok(new) => new,
            Err(known) => return known,
        };
        let index = self.graph.add(key, node);
        view.inspect(|view| self.note_owners(view, index, moves.first().copied()));
        index
    }

    fn note_owners(&mut self, view: &Evaluation, index: u32, first: Option<Move>) {
        let (size, weight) = (self.game.size(), self.graph.node(index).own.1);
        self.owners.add(size, view, weight);
        if let Some(first) = first.filter(|_| self.request.wants_detail()) {
            self.owners_after
                .entry(first)
                .or_default()
                .add(size, view, weight);
        }
    }

    /// From 1 for Black to -1 for White.
    pub(crate) fn ownership(&self, point: Point) -> f32 {
        self.owners.mean(point)
    }

    fn is_done(&self, budget: u64) -> bool {
        self.playouts >= budget
            || self.request.is_spent(self.playouts)
            || !self.request.is_analysis() && self.has_enough(budget)
    }

    /// Whether the best move is unlikely to change. A decided game needs less of the
    /// budget, unless much of the board is open, as it is in a handicap game.
    fn has_enough(&self, budget: u64) -> bool {
        let (root, mut best, mut second) = (self.graph.root(), 0, 0);
        for edge in &root.edges {
            (second, best) = (second.max(best.min(edge.visits)), best.max(edge.visits));
        }
        let open =
            1.0 - 2.0 * self.game.board().occupied().len() as f64 / self.game.size().area() as f64;
        let effort = (12.0 * root.stats.win * (1.0 - root.stats.win)).max(open);
        let left = effort.clamp(LEAST_EFFORT, 1.0) * budget as f64 - self.playouts as f64;
        u64::from(best) >= VISITS_TO_TRUST
            && f64::from(best - second) > self.graph.tuning.catch_up * left
    }
}
