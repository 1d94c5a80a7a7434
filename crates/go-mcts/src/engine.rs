//! The search as an engine.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use go_board::{Color, Counting, DeadStones, Game, Margin, Move, Size};
use go_ending::Judge;
use go_engine::{Assessment, Choice, Decision, Engine, EngineError, Rank, Request, Seed};
use go_eval::{Cache, Evaluation, Evaluator, Position};
use go_net::Network;

use crate::attention::Attention;
use crate::conduct::Conduct;
use crate::graph::{Graph, Node};
use crate::level::{self, Effort};
use crate::playout::Learned;
use crate::playouts::Playouts;
use crate::ponder::Ponderer;
use crate::reuse::KeptTree;
use crate::root;
use crate::search::{MOST_PLAYOUTS, Search};
use crate::tuning::Tuning;
use crate::utility::Utility;
use crate::workers::Workers;

const DEFAULT_MEGABYTES: u64 = 128;
/// Nodes are numbered in 32 bits.
pub(crate) const MOST_MEGABYTES: u64 = 65_536;
/// Pondering goes on for as many playouts as this many moves take, up to what the cache holds.
const PONDERED: (u64, u64) = (8, 6000);
/// Roughly the microseconds of search behind the estimate of an unfinished game.
const ESTIMATING: u64 = 40_000;
/// A thread is worth starting for each so many playouts.
const PLAYOUTS_A_THREAD: u64 = 3;

/// The tree search player. Its work is counted in playouts: lines from the root to a new
/// position, which the evaluator then judges.
#[derive(Clone)]
pub struct TreeSearch {
    /// `None` for the built-in network, which is loaded only if it is needed.
    evaluator: Option<Arc<dyn Evaluator>>,
    cache: Arc<Cache>,
    rank: Rank,
    playouts: Option<u64>,
    megabytes: u64,
    threads: usize,
    resigns: bool,
    reuses: bool,
    ponders: bool,
    pub(crate) tuning: Tuning,
    kept: Option<KeptTree>,
    ponderer: Ponderer,
    outside_cpu: Duration,
}

impl TreeSearch {
    /// A player on one thread, at the nearest level from 1 to 10.
    pub fn new(level: usize) -> TreeSearch {
        TreeSearch {
            evaluator: None,
            cache: Cache::shared(),
            rank: level::rank(level),
            playouts: None,
            megabytes: DEFAULT_MEGABYTES,
            threads: 1,
            resigns: true,
            reuses: false,
            ponders: false,
            tuning: Tuning::default(),
            kept: None,
            ponderer: Ponderer::default(),
            outside_cpu: Duration::ZERO,
        }
    }

    /// Plays at roughly this rank, or at its strongest, instead of a level.
    #[must_use]
    pub fn with_rank(self, rank: Rank) -> TreeSearch {
        TreeSearch { rank, ..self }
    }

    /// Uses up to this many playouts on any board, instead of a level.
    #[must_use]
    pub fn with_playouts(self, playouts: u64) -> TreeSearch {
        TreeSearch {
            playouts: Some(playouts.clamp(1, MOST_PLAYOUTS)),
            ..self
        }
    }

    /// Stops growing the tree at this many megabytes.
    #[must_use]
    pub fn with_memory(self, megabytes: u64) -> TreeSearch {
        TreeSearch {
            megabytes: megabytes.clamp(1, MOST_MEGABYTES),
            ..self
        }
    }

    /// Uses this many threads. The moves stay the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> TreeSearch {
        TreeSearch { threads, ..self }
    }

    /// Says whether it may resign.
    #[must_use]
    pub fn with_resignation(self, resigns: bool) -> TreeSearch {
        TreeSearch { resigns, ..self }
    }

    /// Chooses between the built-in network and [`Playouts`], which is far weaker.
    #[must_use]
    pub fn with_network(self, network: bool) -> TreeSearch {
        TreeSearch {
            evaluator: (!network).then(|| Arc::new(Playouts::new(Learned)) as _),
            ..self
        }
    }

    /// Searches with this evaluator. A level's playouts scale with its cost.
    #[must_use]
    pub fn with_evaluator(self, evaluator: Arc<dyn Evaluator>) -> TreeSearch {
        TreeSearch {
            evaluator: Some(evaluator),
            ..self
        }
    }

    /// Keeps evaluations here instead of in the [shared](Cache::shared) cache.
    #[must_use]
    pub fn with_cache(self, cache: Arc<Cache>) -> TreeSearch {
        TreeSearch { cache, ..self }
    }

    /// Says whether a search goes on with the last one's tree, when the game has gone on
    /// by the chosen move and one answer. A move then depends on the turns before it.
    #[must_use]
    pub fn with_reuse(self, reuses: bool) -> TreeSearch {
        TreeSearch { reuses, ..self }
    }

    /// Says whether a thread thinks on after each move, until the next request. The
    /// moves stay the same, and come sooner.
    #[must_use]
    pub fn with_pondering(self, ponders: bool) -> TreeSearch {
        TreeSearch { ponders, ..self }
    }

    /// What its evaluator says of the position, with no search.
    pub fn evaluate(&self, game: &Game, color: Color) -> Arc<Evaluation> {
        self.cache
            .evaluate(&*self.evaluator(), &Position::new(game, color))
    }

    pub(crate) fn evaluator(&self) -> Arc<dyn Evaluator> {
        self.evaluator.clone().unwrap_or_else(|| Network::builtin())
    }

    fn judge(&self) -> Judge {
        Judge::new(self.evaluator()).with_cache(Arc::clone(&self.cache))
    }

    fn budget(&self, size: Size) -> u64 {
        self.playouts.unwrap_or_else(|| {
            let [usual, own] = [Network::builtin().cost(size), self.evaluator().cost(size)];
            (Effort::of(self.rank, size).playouts * usual / own.max(1)).max(1)
        })
    }

    fn attention<'a>(&self, request: &'a Request) -> Attention<'a> {
        let oversight = match self.playouts {
            _ if request.is_analysis() => 0,
            Some(_) => self.tuning.oversight as u64,
            None => Effort::of(self.rank, request.game().size()).oversight,
        };
        Attention::new(request, oversight, self.tuning)
    }

    fn search<'a>(&mut self, request: &'a Request) -> (Search<'a>, Conduct<'a>) {
        let (game, evaluator) = (as_searched(request), self.evaluator());
        let position = Position::new(&game, request.color());
        let view = self.cache.evaluate(&*evaluator, &position);
        let conduct = Conduct::new(request, &view, &self.judge(), self.attention(request));
        let edges = root::edges(request, &position, &view, &conduct);
        let bonuses = root::bonuses(request, &edges, self.tuning.variety);
        let root = Node::new(request.color(), view.forecast().into(), edges, None);
        let utility = Utility::new(root.outcome, game.size().lines(), self.tuning);
        let mut graph = Graph::new(root, bonuses, utility, self.tuning, self.megabytes << 20);
        if let Some(kept) = self.kept.take_if(|_| !request.is_analysis()) {
            kept.graft_onto(request, &mut graph);
        }
        let budget = match request.is_analysis() {
            true => MOST_PLAYOUTS,
            false => self.budget(game.size()).max(conduct.least_playouts()),
        };
        let busy = budget.min(request.budget().unwrap_or(budget)) / PLAYOUTS_A_THREAD;
        let threads = self
            .threads
            .min(usize::try_from(busy).unwrap_or(usize::MAX));
        let mut search = Search::new(request, game, &view, graph, conduct.proved().cloned());
        self.outside_cpu += Workers::with(&*evaluator, &self.cache, threads, |it| {
            search.run(it, budget)
        });
        (search, conduct)
    }

    /// Searches for the opponent, after this move.
    fn ponder(&mut self, request: &Request, mv: Move) {
        let (mut game, color, seed) = (
            request.game().clone(),
            request.color(),
            request.seed().clone(),
        );
        if game.play(color, mv).is_err() {
            return;
        }
        let playouts = (PONDERED.0 * self.budget(game.size())).min(PONDERED.1);
        let mut twin = self.clone().with_threads(1);
        self.ponderer = Ponderer::start(move |stop| {
            let request = Request::new(&game, !color, &seed).with_analysis();
            twin.search(&request.with_budget(playouts).with_stop(stop));
        });
    }
}

/// The request's game. Where dead stones must be captured, it has rules that say so.
fn as_searched(request: &Request) -> Game {
    let mut rules = request.game().rules();
    if request.cleanup() && rules.counting == Counting::Area {
        rules.dead_stones = DeadStones::Captured;
    }
    request.game().clone().with_rules(rules)
}

impl fmt::Debug for TreeSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("TreeSearch")
            .field("rank", &self.rank)
            .field("playouts", &self.playouts))
        .finish_non_exhaustive()
    }
}

impl Default for TreeSearch {
    fn default() -> TreeSearch {
        TreeSearch::new(level::LEVELS.len())
    }
}

impl Engine for TreeSearch {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        self.outside_cpu += self.ponderer.finish();
        let (search, conduct) = self.search(request);
        let decision = search.decision();
        if request.is_analysis() {
            return Ok(decision);
        }
        let decision = conduct.amend(decision, self.resigns);
        if let Choice::Move(mv) = decision.choice() {
            if self.ponders {
                self.ponder(request, mv);
            }
            self.kept = self
                .reuses
                .then(|| KeptTree::new(request, search.graph, mv));
        }
        Ok(decision)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        self.outside_cpu += self.ponderer.finish();
        let (game, seed) = (request.game(), Seed::new("estimate"));
        let assessment = self.judge().assess(game);
        // After a pass, a search would find that a second one ends the game.
        if !assessment.is_estimate() || game.pass_stops_play() {
            return Ok(Some(assessment));
        }
        let playouts = (ESTIMATING / self.evaluator().cost(game.size()).max(1)).max(1);
        let request = Request::new(game, game.to_move(), &seed)
            .with_analysis()
            .with_budget(playouts);
        let (search, _) = self.search(&request);
        let points = search.graph.root().stats.lead + game.komi().points();
        let margin = Margin::new(points.round() as i32, game.komi());
        let ownership = Assessment::permille(game, |point| search.ownership(point));
        Ok(Some(
            assessment.with_estimate(margin).with_ownership(ownership),
        ))
    }

    fn can_analyse(&self) -> bool {
        true
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.outside_cpu
    }
}
