//! The bot as a site calls it: one turn at a time.

use go_board::{Action, Color, Game, Move, Phase, Point, Size};
use go_engine::{Choice, Decision, Request, Seed, take_turn};

use crate::search::{CAPPED, ROOT_MOVES};
use crate::{Level, MonteCarlo};

/// What the last search did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LastSearch {
    /// The chosen point; `None` for a pass or a resignation.
    pub point: Option<Point>,
    /// The playouts run.
    pub playouts: u64,
    /// Those that began with the best move.
    pub visits: u64,
    /// How many in a thousand of those it won.
    pub win_permille: u16,
    /// The playouts that hit the move cap.
    pub capped: u64,
    /// The moves that it chose among.
    pub root_moves: u64,
}

impl From<&Decision> for LastSearch {
    fn from(decision: &Decision) -> LastSearch {
        let best = decision.candidates().first();
        LastSearch {
            point: match decision.choice() {
                Choice::Move(Move::Play(point)) => Some(point),
                _ => None,
            },
            playouts: decision.work(),
            visits: best.map_or(0, |best| best.visits),
            win_permille: best.and_then(|best| best.win_permille).unwrap_or(0),
            capped: decision.counter(CAPPED).unwrap_or(0),
            root_moves: decision.counter(ROOT_MOVES).unwrap_or(0),
        }
    }
}

/// A player and its game's seed. It remembers nothing that affects a move, so a
/// site can build a new one for each request.
#[derive(Clone, Debug)]
pub struct Bot {
    engine: MonteCarlo,
    seed: Seed,
    last_search: Option<LastSearch>,
}

impl Bot {
    /// A bot at this level.
    pub fn new(level: Level, seed: Seed) -> Bot {
        Bot::with_engine(MonteCarlo::new(level), seed)
    }

    /// A bot with its own playouts, threads or policy on resigning.
    pub fn with_engine(engine: MonteCarlo, seed: Seed) -> Bot {
        Bot {
            engine,
            seed,
            last_search: None,
        }
    }

    /// The levels, the weakest first.
    pub fn levels() -> impl Iterator<Item = Level> {
        Level::all()
    }

    /// The playouts for one move on this board.
    pub fn budget(&self, size: Size) -> u64 {
        self.engine.budget(size)
    }

    /// The bot's turn, for [`Game::act`]. In the marking phase this is
    /// [`mark`](Bot::mark).
    ///
    /// It is `None`, not an error, for a finished game, a colour that is not to
    /// act, and a position with no legal stone, where the caller passes for it.
    pub fn choose(&mut self, game: &Game, color: Color) -> Option<Action> {
        let has_legal_stone = || {
            game.board()
                .empty_points()
                .iter()
                .any(|point| game.check(color, point.into()).is_ok())
        };
        if game.phase() == Phase::Playing && !has_legal_stone() {
            return None;
        }
        let step = take_turn(&mut self.engine, &Request::new(game, color, &self.seed)).ok()??;
        if let Some(decision) = &step.decision {
            self.last_search = Some(decision.into());
        }
        Some(step.action)
    }

    /// The bot's step in the marking phase; `None` in any other, or out of turn.
    ///
    /// As proposer it marks what the playouts say is dead, never a pass-alive
    /// chain. As answerer it accepts a proposal that matches its own reading, and
    /// disputes at most once in a game.
    pub fn mark(&mut self, game: &Game, color: Color) -> Option<Action> {
        matches!(game.phase(), Phase::Proposing | Phase::Answering)
            .then(|| self.choose(game, color))?
    }

    /// What the last search did; `None` before the first.
    pub fn last_search(&self) -> Option<LastSearch> {
        self.last_search
    }
}
