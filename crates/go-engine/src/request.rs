//! What an engine is asked.

use go_board::{Color, Game, Move, PointSet};

use crate::{Ban, Clock, Decision, Seed, Stop, Stream};

/// A question about one position: the game, the colour and the seed, and
/// optionally a budget, a stop signal, an observer, a clock and cleanup.
#[derive(Clone)]
pub struct Request<'a> {
    game: &'a Game,
    color: Color,
    seed: &'a Seed,
    budget: Option<u64>,
    stop: Option<Stop>,
    observer: Option<&'a (dyn Fn(&Decision) + Sync)>,
    clock: Option<Clock>,
    cleanup: bool,
    analysis: bool,
    allowed: PointSet,
    bans: &'a [Ban],
    detail: bool,
}

impl<'a> Request<'a> {
    /// Asks about `color`'s move, whoever's turn it is, at the engine's own level.
    pub fn new(game: &'a Game, color: Color, seed: &'a Seed) -> Request<'a> {
        Request {
            game,
            color,
            seed,
            budget: None,
            stop: None,
            observer: None,
            clock: None,
            cleanup: false,
            analysis: false,
            allowed: game.size().points(),
            bans: &[],
            detail: false,
        }
    }

    /// Lowers the work to this much, in the engine's own unit.
    ///
    /// A search that was stopped after some [`work`](Decision::work) decides just
    /// as one given that budget does, which is how a move on a clock replays.
    #[must_use]
    pub fn with_budget(self, work: u64) -> Request<'a> {
        Request {
            budget: Some(work),
            ..self
        }
    }

    /// Ends the search early when this signal is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Request<'a> {
        Request {
            stop: Some(stop),
            ..self
        }
    }

    /// Shows the best decision so far to this function, between batches.
    #[must_use]
    pub fn with_observer(self, observer: &'a (dyn Fn(&Decision) + Sync)) -> Request<'a> {
        Request {
            observer: Some(observer),
            ..self
        }
    }

    /// Passes on the mover's clock, for outside programs that plan their own
    /// time. It stops nothing: use [`Stop::at`] with [`Clock::allowance`].
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Request<'a> {
        Request {
            clock: Some(clock),
            ..self
        }
    }

    /// Forbids a pass while dead enemy stones are on the board.
    #[must_use]
    pub fn with_cleanup(self, cleanup: bool) -> Request<'a> {
        Request { cleanup, ..self }
    }

    /// Asks an engine that [can analyse](crate::Engine::can_analyse) to search until it
    /// is stopped or the budget is spent, whatever its level.
    #[must_use]
    pub fn with_analysis(self) -> Request<'a> {
        Request {
            analysis: true,
            ..self
        }
    }

    /// Keeps the first move of an engine that can analyse to these points or a pass.
    #[must_use]
    pub fn with_allowed(self, allowed: PointSet) -> Request<'a> {
        Request { allowed, ..self }
    }

    /// Keeps these moves out of the search of an engine that can analyse. A player who is left
    /// with no move passes.
    #[must_use]
    pub fn with_bans(self, bans: &'a [Ban]) -> Request<'a> {
        Request { bans, ..self }
    }

    /// Asks for the [`Detail`](crate::Detail) of the position and of each candidate.
    #[must_use]
    pub fn with_detail(self) -> Request<'a> {
        Request {
            detail: true,
            ..self
        }
    }

    /// Whether details are wanted.
    pub fn wants_detail(&self) -> bool {
        self.detail
    }

    /// The moves to leave out.
    pub fn bans(&self) -> &'a [Ban] {
        self.bans
    }

    /// Whether a ban forbids this move after so many plies.
    pub fn forbids(&self, mv: Move, ply: usize) -> bool {
        let color = if ply.is_multiple_of(2) {
            self.color
        } else {
            !self.color
        };
        self.bans.iter().any(|ban| ban.forbids(color, mv, ply))
    }

    /// Whether to search until stopped.
    pub fn is_analysis(&self) -> bool {
        self.analysis
    }

    /// The points that the first move may be on.
    pub fn allowed(&self) -> PointSet {
        let is_free = |&point: &_| !self.forbids(Move::Play(point), 0);
        self.allowed.iter().filter(is_free).collect()
    }

    /// The game with its history.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// Whose move is wanted.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The game's seed.
    pub fn seed(&self) -> &'a Seed {
        self.seed
    }

    /// The random stream for this colour and move number. Give each purpose its
    /// own `domain`, such as the engine's name.
    pub fn stream(&self, domain: &str) -> Stream {
        self.seed.stream(domain, self.color, self.game.move_count())
    }

    /// The ceiling on work that the caller set.
    pub fn budget(&self) -> Option<u64> {
        self.budget
    }

    /// Whether to answer now, after this much work. Ask between batches.
    pub fn is_spent(&self, work: u64) -> bool {
        self.budget.is_some_and(|budget| work >= budget)
            || self.stop.as_ref().is_some_and(Stop::is_raised)
    }

    /// The stop signal.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// The mover's clock.
    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// Whether dead stones must be captured before passing, because the caller
    /// or [the game](Game::needs_cleanup) says so.
    pub fn cleanup(&self) -> bool {
        self.cleanup || self.game.needs_cleanup()
    }

    /// Reports progress. The decision is built only if someone is watching.
    pub fn report(&self, so_far: impl FnOnce() -> Decision) {
        if let Some(observer) = self.observer {
            observer(&so_far());
        }
    }
}
