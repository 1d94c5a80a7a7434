//! The search as an engine.

use std::time::Duration;

use go_board::{Move, PointSet};
use go_engine::{Assessment, Choice, Decision, Engine, EngineError, Request};
use go_playout::Reading;

use crate::conduct::Conduct;
use crate::level::{self, Level};
use crate::memo::{self, Memo};
use crate::pipeline::Pipeline;
use crate::ponder::Ponderer;
use crate::probe::Prober;
use crate::reuse::Legacy;
use crate::search::{MOST_PLAYOUTS, Search};
use crate::tree::Tree;
use crate::tuning::Tuning;

const DEFAULT_MEGABYTES: u64 = 128;
/// Nodes are numbered in 32 bits.
pub(crate) const MOST_MEGABYTES: u64 = 65_536;
/// Pondering goes on for as many playouts as this many moves take, if the memo holds them.
const PONDERED_MOVES: u64 = 8;

/// The tree search player. Its work is counted in playouts.
#[derive(Clone, Debug)]
pub struct TreeSearch {
    level: Level,
    playouts: Option<u64>,
    megabytes: u64,
    threads: usize,
    resigns: bool,
    reuses: bool,
    ponders: bool,
    pub(crate) tuning: Tuning,
    memo: Memo,
    legacy: Option<Legacy>,
    ponderer: Ponderer,
    outside_cpu: Duration,
}

impl TreeSearch {
    /// A player on one thread, at the nearest level from 1 to 10.
    pub fn new(level: usize) -> TreeSearch {
        TreeSearch {
            level: Level::new(level),
            playouts: None,
            megabytes: DEFAULT_MEGABYTES,
            threads: 1,
            resigns: true,
            reuses: false,
            ponders: false,
            tuning: Tuning::default(),
            memo: Memo::default(),
            legacy: None,
            ponderer: Ponderer::default(),
            outside_cpu: Duration::ZERO,
        }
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

    /// Uses this many threads, up to 8. The moves stay the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> TreeSearch {
        TreeSearch { threads, ..self }
    }

    /// Says whether it may resign.
    #[must_use]
    pub fn with_resignation(self, resigns: bool) -> TreeSearch {
        TreeSearch { resigns, ..self }
    }

    /// Says whether the network guides the search. Without it playouts are several
    /// times as quick, and play is weaker in the same time.
    #[must_use]
    pub fn with_network(self, network: bool) -> TreeSearch {
        let tuning = if network {
            Tuning::default()
        } else {
            Tuning::without_network()
        };
        TreeSearch {
            tuning,
            memo: Memo::default(),
            ..self
        }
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

    fn budget(&self, request: &Request) -> u64 {
        match self.playouts {
            _ if request.is_analysis() => MOST_PLAYOUTS,
            Some(playouts) => playouts,
            None => self.level.budget(request.game().size()),
        }
    }

    fn search(&mut self, request: &Request, points: PointSet, may_pass: bool) -> (Decision, Tree) {
        let prober = Prober::new(request, self.tuning, self.memo.clone());
        let evaluation = prober.root.evaluate(&self.tuning);
        let mut outlook =
            prober
                .root
                .outlook(evaluation.as_ref(), points, usize::MAX, &self.tuning);
        if may_pass || outlook.moves.is_empty() {
            outlook.add_pass();
        }
        let bytes = usize::try_from(self.megabytes << 20).unwrap_or(usize::MAX);
        let mut tree = Tree::new(&outlook, bytes, self.tuning);
        if let Some(legacy) = self.legacy.take_if(|_| !request.is_analysis()) {
            legacy.bequeath(request, &mut tree);
        }
        let (mut search, budget) = (Search::new(request, tree, evaluation), self.budget(request));
        let run = |pipeline: &mut Pipeline| search.run(pipeline, budget, &self.tuning);
        self.outside_cpu += Pipeline::with(prober, self.threads, run).1;
        (search.decision(), search.tree)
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
        let playouts = (PONDERED_MOVES * self.budget(request)).min(memo::GENERATION as u64);
        let mut twin = TreeSearch {
            tuning: self.tuning,
            memo: self.memo.clone(),
            megabytes: self.megabytes,
            ..TreeSearch::default()
        };
        self.ponderer = Ponderer::start(move |stop| {
            let request = Request::new(&game, !color, &seed)
                .with_analysis()
                .with_budget(playouts)
                .with_stop(stop);
            twin.search(&request, game.playable(!color), false);
        });
    }
}

impl Default for TreeSearch {
    fn default() -> TreeSearch {
        TreeSearch::new(level::DEFAULT)
    }
}

impl Engine for TreeSearch {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        self.outside_cpu += self.ponderer.finish();
        let conduct = Conduct::new(request);
        let (mut points, may_pass) = conduct.choices(self.budget(request));
        if !request.is_analysis() {
            let oversight = match self.playouts {
                Some(_) => self.tuning.oversight as usize,
                None => self.level.oversight(request.game().size()),
            };
            points = level::noticed(request, points, oversight);
        }
        let (decision, tree) = self.search(request, points, may_pass);
        if request.is_analysis() {
            return Ok(decision);
        }
        let decision = conduct.amend(decision, self.resigns);
        if let Choice::Move(mv) = decision.choice() {
            if self.ponders {
                self.ponder(request, mv);
            }
            self.legacy = self.reuses.then(|| Legacy::new(request, tree, mv));
        }
        Ok(decision)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        Ok(Some(Reading::new(request.game()).assessment()))
    }

    fn can_analyse(&self) -> bool {
        true
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.outside_cpu
    }
}
