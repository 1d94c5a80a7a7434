//! Commands about clocks, and the clocks that they set.

use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use go_board::{ByColor, Color, Game, Size};
use go_engine::{Clock, TimeControl};

use super::{Call, Command, Failure, Reply};

const SYSTEMS: &str = "none absolute byoyomi canadian fischer fischer-capped";

/// Both players' clocks. They run on the server's own measurements, since some
/// controllers never send `time_left`.
pub(super) struct Timekeeper {
    pub(super) lag: Duration,
    /// How long a move takes at least.
    pub(super) least: Duration,
    /// How long the engine thinks on after it is told to stop.
    pub(super) overrun: Box<dyn Fn(Size) -> Duration>,
    /// `None` until the controller sends time settings.
    control: Option<TimeControl>,
    longest_move: Option<Duration>,
    clocks: ByColor<Clock>,
}

impl Timekeeper {
    pub(super) fn new(lag: Duration) -> Timekeeper {
        Timekeeper {
            lag,
            least: Duration::ZERO,
            overrun: Box::new(|_| Duration::ZERO),
            control: None,
            longest_move: None,
            clocks: ByColor::from_fn(|_| Clock::new(TimeControl::Unlimited)),
        }
    }

    pub(super) fn restart(&mut self) {
        let clock = Clock::new(self.control.unwrap_or(TimeControl::Unlimited));
        self.clocks = ByColor::new(clock, clock);
    }

    /// This player's clock and the time to think, if there is a limit.
    pub(super) fn plan(&self, color: Color, game: &Game) -> (Option<Clock>, Option<Duration>) {
        let clock = self.clocks[color];
        let cap = self
            .longest_move
            .map(|cap| (cap - cap / 10).saturating_sub(self.lag));
        let allowance = clock.allowance(game, self.lag).into_iter().chain(cap).min();
        let allowance = allowance.map(|it| it.saturating_sub((self.overrun)(game.size())));
        (clock.limit().map(|_| clock), allowance)
    }

    pub(super) fn charge(&mut self, color: Color, thought: Duration) {
        self.clocks[color].spend(thought.saturating_add(self.lag));
    }

    fn set(&mut self, control: TimeControl, longest_move: Option<Duration>) {
        (self.control, self.longest_move) = (Some(control), longest_move);
        self.restart();
    }

    fn set_left(&mut self, color: Color, time: Duration, stones: u32) {
        if self.control.is_none() {
            // Without settings, the specification's reading of the two numbers is Canadian.
            self.clocks[color] = Clock::new(TimeControl::Canadian {
                main: time,
                period: time,
                stones,
            });
        }
        self.clocks[color].set_left(time, stones);
    }
}

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::silent("time_settings", |call| {
            let control = canadian(call)?;
            call.session.time.set(control, None);
            Ok(())
        }),
        Command::silent("time_left", |call| {
            // A flag that has fallen may be reported as negative time.
            let (color, time) = (call.color()?, optional_seconds(call)?.unwrap_or_default());
            let stones = call.parse("a number of stones")?;
            call.session.time.set_left(color, time, stones);
            Ok(())
        }),
        Command::silent("kgs-time_settings", named_settings),
        Command::silent("kata-time_settings", named_settings),
        Command::new("kata-list_time_settings", |_| Ok(SYSTEMS.to_owned())),
        Command::new("cputime", cputime),
        Command::new("gomill-cpu_time", cputime),
    ]
}

fn named_settings(call: &mut Call) -> Result<(), Failure> {
    let mut longest_move = None;
    let control = match call.word("a time system")?.to_ascii_lowercase().as_str() {
        "none" => TimeControl::Unlimited,
        "absolute" => TimeControl::Absolute {
            main: seconds(call)?,
        },
        "canadian" => canadian(call)?,
        "byoyomi" | "byo-yomi" => TimeControl::ByoYomi {
            main: seconds(call)?,
            period: seconds(call)?,
            periods: call.parse("a number of periods")?,
        },
        system @ ("fischer" | "fischer-capped") => {
            let (main, increment, mut cap) = (seconds(call)?, seconds(call)?, None);
            if system == "fischer-capped" {
                (cap, longest_move) = (optional_seconds(call)?, optional_seconds(call)?);
            }
            TimeControl::Fischer {
                main,
                increment,
                cap,
            }
        }
        _ => {
            return Err(Failure::new(format!(
                "syntax error: the time systems are {SYSTEMS}"
            )));
        }
    };
    call.session.time.set(control, longest_move);
    Ok(())
}

fn canadian(call: &mut Call) -> Result<TimeControl, Failure> {
    let (main, period) = (seconds(call)?, seconds(call)?);
    let stones = call.parse("a number of stones")?;
    // A period for no stones is the specification's "no limit"; no time at all is GNU Go's.
    let unlimited = if period.is_zero() {
        main.is_zero()
    } else {
        stones == 0
    };
    Ok(if unlimited {
        TimeControl::Unlimited
    } else {
        TimeControl::Canadian {
            main,
            period,
            stones,
        }
    })
}

fn seconds(call: &mut Call) -> Result<Duration, Failure> {
    optional_seconds(call)?.ok_or_else(|| Failure::new("syntax error: a time is negative"))
}

/// `None` for a negative number.
fn optional_seconds(call: &mut Call) -> Result<Option<Duration>, Failure> {
    let seconds = call.read("a number of seconds", |word| {
        word.parse()
            .ok()
            .filter(|seconds: &f64| seconds.is_finite())
    })?;
    Ok((seconds >= 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
}

/// Seconds used, with those of any program that the engine runs.
fn cputime(call: &mut Call) -> Reply {
    // Both figures hold the engine's worker threads, so they cannot be added.
    let outside = call.session.engine.outside_cpu_time();
    let reported = ThreadTime::try_now()?.as_duration().saturating_add(outside);
    let used = reported.max(ProcessTime::try_now()?.as_duration());
    Ok(format!("{:.3}", used.as_secs_f64()))
}
