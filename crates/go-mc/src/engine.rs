//! The bot as an engine.

use std::time::Duration;

use go_board::{Move, Phase, Size};
use go_engine::{
    Assessment, Choice, Decision, Engine, EngineError, Kind, Rank, Recipe, Request, Setting,
};

use crate::ending::{Plan, Reading, is_hopeless, plan};

use crate::level::{self, Level};
use crate::search::{CAPPED, ROOT_MOVES, Search};

const MOST_PLAYOUTS: u64 = 1_000_000_000_000;
const MOST_THREADS: u64 = 256;

/// The engine `mc`, for a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new(
    "mc",
    "plain Monte Carlo: the move that wins most random games",
    build,
)
.with_ranks(&[
    Rank::kyu(30),
    Rank::kyu(30),
    Rank::kyu(27),
    Rank::kyu(18),
    Rank::kyu(13),
])
// Uniform playouts are cheap, and every move needs its share of them.
.with_cost(|_, _| Some(Duration::from_micros(15)))
.with_judging_work(5000)
.with_portrait("knows nothing but the rules, and guesses by trial; best on small boards")
.with_settings(&[
    Setting::number("level", 1, 5, "strength, as playouts for each board size").with_default("5"),
    Setting::number(
        "playouts",
        1,
        MOST_PLAYOUTS,
        "playouts a move, instead of a level",
    ),
    Setting::switch("resign", "whether to give up hopeless games").with_default("true"),
    Setting::number(
        "threads",
        1,
        MOST_THREADS,
        "threads; the moves stay the same",
    )
    .with_default("1")
    .speed_only(),
])
.with_levels(&level::DESCRIPTIONS);

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    let level = recipe
        .number("level")
        .map_or(Ok(Level::TOP), Level::new)
        .map_err(EngineError::failed)?;
    let engine = MonteCarlo::new(level)
        .with_resignation(recipe.switch("resign").unwrap_or(true))
        .with_threads(recipe.number("threads").unwrap_or(1) as usize);
    Ok(Box::new(match recipe.number("playouts") {
        Some(playouts) => engine.with_playouts(playouts),
        None => engine,
    }))
}

/// The Monte Carlo player. Its work is counted in playouts.
#[derive(Clone, Debug)]
pub struct MonteCarlo {
    level: Level,
    playouts: Option<u64>,
    threads: usize,
    resigns: bool,
    outside_cpu: Duration,
}

impl MonteCarlo {
    /// A player on one thread that resigns hopeless games.
    pub fn new(level: Level) -> MonteCarlo {
        MonteCarlo {
            level,
            playouts: None,
            threads: 1,
            resigns: true,
            outside_cpu: Duration::ZERO,
        }
    }

    /// Uses this many playouts on any board, at least one, instead of the level's.
    #[must_use]
    pub fn with_playouts(self, playouts: u64) -> MonteCarlo {
        MonteCarlo {
            playouts: Some(playouts.clamp(1, MOST_PLAYOUTS)),
            ..self
        }
    }

    /// Uses from 1 to 256 threads. The moves stay the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> MonteCarlo {
        MonteCarlo {
            threads: threads.clamp(1, MOST_THREADS as usize),
            ..self
        }
    }

    /// Says whether it may resign.
    #[must_use]
    pub fn with_resignation(self, resigns: bool) -> MonteCarlo {
        MonteCarlo { resigns, ..self }
    }

    /// The playouts for one move on this board.
    pub fn budget(&self, size: Size) -> u64 {
        self.playouts.unwrap_or(self.level.budget(size))
    }
}

impl Default for MonteCarlo {
    fn default() -> MonteCarlo {
        MonteCarlo::new(Level::TOP)
    }
}

impl Engine for MonteCarlo {
    fn decide(&mut self, request: &Request) -> Result<Decision, EngineError> {
        let moves = match plan(request) {
            Plan::Search(points) => points.iter().map(Move::Play).collect(),
            Plan::Pass(reason) => {
                return Ok(Decision::play(Move::Pass)
                    .with_reason(reason)
                    .with_counter(CAPPED, 0)
                    .with_counter(ROOT_MOVES, 0));
            }
        };
        let search = Search::run(
            request,
            moves,
            self.budget(request.game().size()),
            self.threads,
        );
        self.outside_cpu += search.cpu;
        let decision = search.decision();
        // After two passes it is asked only to clean up, and the count is near.
        if self.resigns
            && request.game().phase() == Phase::Playing
            && is_hopeless(request, &decision)
        {
            return Ok(decision
                .with_choice(Choice::Resign)
                .with_reason("nearly every playout loses, whatever the move"));
        }
        Ok(decision)
    }

    fn assess(&mut self, request: &Request) -> Result<Option<Assessment>, EngineError> {
        Ok(Some(Reading::new(request.game()).assessment()))
    }

    fn outside_cpu_time(&mut self) -> Duration {
        self.outside_cpu
    }
}
