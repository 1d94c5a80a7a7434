//! The search as an engine: its options, and when it passes or resigns.

use std::time::Duration;

use go_board::{Move, Phase, PointSet};
use go_engine::{
    Assessment, Choice, Decision, Engine, EngineError, Kind, Recipe, Request, Setting,
};
use go_playout::{Plan, Reading, is_hopeless, plan};

use crate::level::{self, LEVELS, Level};
use crate::pipeline::Pipeline;
use crate::probe::Prober;
use crate::report::explain;
use crate::search::{MOST_PLAYOUTS, Search};
use crate::tree::Tree;
use crate::tuning::Tuning;

const DEFAULT_MEGABYTES: u64 = 128;
/// Nodes are numbered in 32 bits.
const MOST_MEGABYTES: u64 = 65_536;
/// A best move with fewer visits than this is too rough to resign on or to overrule a pass.
const VISITS_TO_TRUST: u64 = 50;
/// Within this many permille of certainty, a game's last moves need no search to choose.
const DECIDED: u16 = 30;

/// The engine `mcts`, for a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new(
    "mcts",
    "tree search with learned priors and playouts",
    build,
)
.with_settings(&[
    Setting::number("level", 1, 10, "strength").with_default("9"),
    Setting::number(
        "playouts",
        1,
        MOST_PLAYOUTS,
        "the most playouts a move, instead of a level",
    ),
    Setting::number(
        "memory",
        1,
        MOST_MEGABYTES,
        "megabytes for the tree, which then stops growing",
    )
    .with_default("128"),
    Setting::switch("resign", "whether to give up hopeless games").with_default("true"),
    Setting::number(
        "threads",
        1,
        256,
        "threads, of which 8 are used; the moves stay the same",
    )
    .with_default("1")
    .speed_only(),
    Setting::text(
        "tune",
        "search constants for experiments, as name:value/name:value; names may change",
    ),
])
.with_levels(&level::DESCRIPTIONS);

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    let number = |key| recipe.number(key).unwrap_or_default();
    let mut engine = TreeSearch::new(number("level") as usize)
        .with_memory(number("memory"))
        .with_threads(number("threads") as usize)
        .with_resignation(recipe.switch("resign").unwrap_or(true));
    if let Some(playouts) = recipe.number("playouts") {
        engine = engine.with_playouts(playouts);
    }
    if let Some(text) = recipe.text("tune") {
        engine.tuning = Tuning::parse(text).map_err(EngineError::Unsupported)?;
    }
    Ok(Box::new(engine))
}

/// The tree search player. Its work is counted in playouts.
#[derive(Clone, Debug)]
pub struct TreeSearch {
    level: Level,
    playouts: Option<u64>,
    megabytes: u64,
    threads: usize,
    resigns: bool,
    tuning: Tuning,
    outside_cpu: Duration,
}

impl TreeSearch {
    /// A player on one thread, at the nearest level from 1 to 10.
    pub fn new(level: usize) -> TreeSearch {
        TreeSearch {
            level: LEVELS[level.clamp(1, LEVELS.len()) - 1],
            playouts: None,
            megabytes: DEFAULT_MEGABYTES,
            threads: 1,
            resigns: true,
            tuning: Tuning::default(),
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

    fn budget(&self, request: &Request) -> u64 {
        match self.playouts {
            _ if request.is_analysis() => MOST_PLAYOUTS,
            Some(playouts) => playouts,
            None => self.level.budget(request.game().size()),
        }
    }

    fn search(&mut self, request: &Request, points: PointSet, may_pass: bool) -> Decision {
        let prober = Prober::new(request, self.tuning);
        let bytes = usize::try_from(self.megabytes << 20).unwrap_or(usize::MAX);
        let mut search = Search::new(
            request,
            Tree::new(&prober.root_moves(points, may_pass), bytes, self.tuning),
        );
        let budget = self.budget(request);
        self.outside_cpu += Pipeline::with(prober, self.threads, |pipeline| {
            search.run(pipeline, budget, &self.tuning)
        })
        .1;
        search.decision()
    }

    /// The points that this level notices. An atari is hard to miss.
    fn noticed(&self, request: &Request, points: PointSet) -> PointSet {
        let oversight = if self.playouts.is_some() || request.is_analysis() {
            0
        } else {
            self.level.oversight
        };
        let (mut stream, board) = (request.stream("oversight"), request.game().board());
        let ataris: PointSet = board
            .chains()
            .filter_map(|chain| chain.last_liberty())
            .collect();
        let looks = |point| {
            if ataris.contains(point) {
                ATARI_LOOKS
            } else {
                1
            }
        };
        let noticed: PointSet = points
            .iter()
            .filter(|&point| (0..looks(point)).any(|_| stream.below(100) >= oversight))
            .collect();
        if noticed.is_empty() { points } else { noticed }
    }
}

/// How many chances a weak level has of noticing an atari: at level 1 it sees 4 in 5.
const ATARI_LOOKS: usize = 15;

impl Default for TreeSearch {
    fn default() -> TreeSearch {
        TreeSearch::new(level::DEFAULT)
    }
}

impl Engine for TreeSearch {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let (game, color) = (request.game(), request.color());
        let open: PointSet = (game.playable(color) & request.allowed())
            .iter()
            .filter(|&point| !game.board().is_eye(color, point))
            .collect();
        let plan = plan(request);
        let matters = match plan {
            Plan::Search(points) => points & open,
            Plan::Pass(_) => PointSet::EMPTY,
        };
        // Without a search to overrule it, the reading of the ending decides alone.
        let searches = self.budget(request) > VISITS_TO_TRUST;
        let points = self.noticed(request, if searches { open } else { matters });
        let decision = self.search(
            request,
            points,
            matters != open && !request.cleanup() && searches,
        );
        if request.is_analysis() {
            return Ok(decision);
        }
        let best = decision
            .candidates()
            .first()
            .filter(|best| best.visits >= VISITS_TO_TRUST);
        let hope = best.and_then(|best| best.win_permille);
        if let Plan::Pass(reason) = plan {
            // The search overrules a pass only when the two disagree about who wins.
            let count_wins =
                || Reading::new(game).assessment().score().margin().winner() == Some(color);
            if hope.is_none_or(|hope| hope < 1000 - 10 * DECIDED) || count_wins() {
                return Ok(decision
                    .with_choice(Choice::Move(Move::Pass))
                    .with_reason(reason));
            }
        }
        if self.resigns
            && game.phase() == Phase::Playing
            && best.is_some()
            && is_hopeless(request, &decision)
        {
            return Ok(decision
                .with_choice(Choice::Resign)
                .with_reason("nearly every playout loses, whatever the move"));
        }
        // In a decided game all moves look alike, so keep out of settled territory.
        let is_decided = hope.is_none_or(|hope| !(DECIDED..=1000 - DECIDED).contains(&hope));
        let tidy = decision
            .candidates()
            .iter()
            .find(|it| it.mv.point().is_some_and(|point| matters.contains(point)));
        let as_good = |tidy: &&go_engine::Candidate| {
            hope.zip(tidy.win_permille)
                .is_none_or(|(hope, own)| own + DECIDED >= hope)
        };
        Ok(
            match tidy
                .filter(|_| is_decided)
                .filter(as_good)
                .map(|tidy| (tidy.mv, explain(tidy)))
            {
                Some((mv, reason)) => decision.with_choice(Choice::Move(mv)).with_reason(reason),
                None => decision,
            },
        )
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
