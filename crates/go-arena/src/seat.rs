//! One engine in one game: its clock, its CPU time and its faults.

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use go_board::{Color, Game};
use go_engine::{
    Assessment, Clock, Engine, EngineError, Request, Seed, Step, Stop, TimeControl, take_turn,
};

use crate::Settings;
use crate::entrant::Entrant;
use crate::entry::{Fault, FaultKind};

/// What a move on a clock loses between the engine's stop and the arena's reading.
const LAG: Duration = Duration::from_millis(5);
/// An engine told to stop at the time-out may finish its batch.
const TIMEOUT_GRACE: Duration = Duration::from_millis(500);
/// Keeps a line of the log short, whatever an engine printed.
const LONGEST_MESSAGE: usize = 2000;

/// What the seats of one game share.
pub(crate) struct Room<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) seed: &'a Seed,
    pub(crate) stop: &'a Stop,
    pub(crate) cpu_mark: Cell<Duration>,
}

impl Room<'_> {
    /// This thread's CPU time since the last lap. One reading ends a turn and
    /// starts the next, as it costs more than the arena's own work between them.
    pub(crate) fn lap(&self) -> Duration {
        let now = ThreadTime::try_now()
            .map(|time| time.as_duration())
            .unwrap_or_default();
        now.saturating_sub(self.cpu_mark.replace(now))
    }
}

pub(crate) struct Seat<'a> {
    entrant: &'a Entrant,
    engine: Option<Box<dyn Engine>>,
    color: Color,
    room: &'a Room<'a>,
    clock: Clock,
    lag: Duration,
    own_cpu: Duration,
    outside_cpu: Duration,
    pub(crate) moves: u32,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(entrant: &'a Entrant, color: Color, room: &'a Room<'a>) -> Seat<'a> {
        let overrun = (room.settings.time != TimeControl::Unlimited)
            .then(|| entrant.recipe(room.seed).overrun(room.settings.size));
        Seat {
            lag: LAG.saturating_add(overrun.unwrap_or_default()),
            entrant,
            engine: None,
            color,
            room,
            clock: Clock::new(room.settings.time),
            own_cpu: Duration::ZERO,
            outside_cpu: Duration::ZERO,
            moves: 0,
        }
    }

    /// All that the engine has used: for moves, marking, starting and pondering.
    pub(crate) fn cpu_time(&self) -> Duration {
        self.own_cpu + self.outside_cpu
    }

    /// Asks for the engine's move, which must be due.
    pub(crate) fn turn(&mut self, game: &Game, on_clock: bool) -> Result<Step, Fault> {
        let mut request = Request::new(game, self.color, self.room.seed);
        let allowance = self.clock.allowance(game, self.lag).filter(|_| on_clock);
        if allowance.is_some() {
            request = request.with_clock(self.clock);
        }
        let (step, took) = self.ask(request, allowance, |engine, request| {
            take_turn(engine, request)
        });
        if allowance.is_some() && !self.clock.spend(took) {
            return Err(fault(FaultKind::Time, "its clock ran out"));
        }
        let step = step?.ok_or_else(|| fault(FaultKind::Failure, "it was asked out of turn"))?;
        self.moves += 1;
        Ok(step)
    }

    /// The engine's reading of the position; `None` if it has none.
    pub(crate) fn reading(&mut self, game: &Game) -> Result<Option<Assessment>, Fault> {
        let request = Request::new(game, self.color, self.room.seed);
        let (reading, _) = self.ask(request, None, |engine, request| engine.assess(request));
        reading
    }

    fn ask<T>(
        &mut self,
        request: Request,
        allowance: Option<Duration>,
        question: impl FnOnce(&mut dyn Engine, &Request) -> Result<T, EngineError>,
    ) -> (Result<T, Fault>, Duration) {
        let (began, stop, timeout) = (Instant::now(), self.room.stop, self.room.settings.timeout);
        let limit = allowance.into_iter().chain(timeout).min();
        let deadline = limit.and_then(|limit| began.checked_add(limit));
        let request = request.with_stop(deadline.map_or_else(|| stop.clone(), |at| stop.at(at)));
        // After a panic the engine has lost, and is only dropped.
        let answer = catch_unwind(AssertUnwindSafe(|| {
            let engine = match &mut self.engine {
                Some(engine) => engine,
                None => self.engine.insert(self.entrant.build(self.room.seed)?),
            };
            let answer = question(engine.as_mut(), &request);
            // A program that has died may no longer say what it used.
            self.outside_cpu = self.outside_cpu.max(engine.outside_cpu_time());
            answer
        }));
        self.own_cpu += self.room.lap();
        let took = began.elapsed();
        let overran = |grace| timeout.filter(|&limit| took >= limit.saturating_add(grace));
        let answer = match answer {
            Err(panic) => Err(fault(FaultKind::Failure, &panic_message(&*panic))),
            Ok(Err(cause)) => {
                let kind =
                    overran(Duration::ZERO).map_or(FaultKind::Failure, |_| FaultKind::Timeout);
                Err(fault(kind, &cause.to_string()))
            }
            Ok(Ok(answer)) => overran(TIMEOUT_GRACE).map_or(Ok(answer), |limit| {
                Err(fault(
                    FaultKind::Timeout,
                    &format!("it took more than {limit:?}"),
                ))
            }),
        };
        (answer, took)
    }
}

pub(crate) fn fault(kind: FaultKind, message: &str) -> Fault {
    Fault {
        kind,
        message: message.chars().take(LONGEST_MESSAGE).collect(),
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied());
    format!("it panicked: {}", text.unwrap_or("no message"))
}
