//! Game clocks, and how much of one to spend on a move.

use std::time::Duration;

use go_board::Game;

/// Even a full board may take this many more moves of one player's: captures
/// open it again.
const FEWEST_MOVES_LEFT: u32 = 24;

/// How time is given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum TimeControl {
    /// No clock.
    Unlimited,
    /// `main` for the whole game.
    Absolute { main: Duration },
    /// After `main`, `stones` moves in each `period`.
    Canadian {
        main: Duration,
        period: Duration,
        stones: u32,
    },
    /// After `main`, a `period` for each move; running over uses one of `periods` up.
    ByoYomi {
        main: Duration,
        period: Duration,
        periods: u32,
    },
    /// `main`, and `increment` after each move, never adding up to more than `cap`.
    Fischer {
        main: Duration,
        increment: Duration,
        cap: Option<Duration>,
    },
}

/// One player's time. It measures nothing itself: the caller says what was spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    left: Duration,
    /// Stones due or periods left in overtime; 0 in main time.
    overtime: u32,
}

impl Clock {
    /// A clock at the start of a game. Overtime of no length or count is none.
    pub fn new(control: TimeControl) -> Clock {
        use TimeControl::*;
        let control = match control {
            Canadian {
                main,
                period,
                stones: count,
            }
            | ByoYomi {
                main,
                period,
                periods: count,
            } if period.is_zero() || count == 0 => Absolute { main },
            other => other,
        };
        let (left, overtime) = match control {
            Unlimited => (Duration::MAX, 0),
            Canadian {
                main,
                period,
                stones: count,
            }
            | ByoYomi {
                main,
                period,
                periods: count,
            } if main.is_zero() => (period, count),
            Absolute { main }
            | Canadian { main, .. }
            | ByoYomi { main, .. }
            | Fischer { main, .. } => (main, 0),
        };
        Clock {
            control,
            left,
            overtime,
        }
    }

    /// How time is given out.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// What GTP's `time_left` says: the main time and 0, or the time left in this
    /// period with the stones due in it (Canadian) or the periods left (byo-yomi).
    pub fn left(&self) -> (Duration, u32) {
        (self.left, self.overtime)
    }

    /// Overrides the clock with the referee's, in the form of [`left`](Clock::left).
    pub fn set_left(&mut self, time: Duration, overtime: u32) {
        (self.left, self.overtime) = (time, overtime);
    }

    /// The longest that the next move may take without losing; `None` without a clock.
    pub fn limit(&self) -> Option<Duration> {
        let extra = match (self.control, self.overtime) {
            (TimeControl::Unlimited, _) => return None,
            (TimeControl::Canadian { period, .. }, 0) => period,
            (
                TimeControl::ByoYomi {
                    period, periods, ..
                },
                0,
            ) => period.saturating_mul(periods),
            (TimeControl::ByoYomi { period, .. }, periods) => period.saturating_mul(periods - 1),
            _ => Duration::ZERO,
        };
        Some(self.left.saturating_add(extra))
    }

    /// Charges one move, and says whether it was in time.
    pub fn spend(&mut self, mut time: Duration) -> bool {
        let Some(limit) = self.limit() else {
            return true;
        };
        if let TimeControl::Canadian {
            period,
            stones: count,
            ..
        }
        | TimeControl::ByoYomi {
            period,
            periods: count,
            ..
        } = self.control
            && self.overtime == 0
            && time > self.left
            && time <= limit
        {
            (time, self.left, self.overtime) = (time - self.left, period, count);
        } else if time > limit {
            (self.left, self.overtime) = (Duration::ZERO, self.overtime.min(1));
            return false;
        }
        let over = time.saturating_sub(self.left);
        self.left = self.left.saturating_sub(time);
        match (self.control, self.overtime) {
            (TimeControl::Fischer { increment, cap, .. }, _) => {
                self.left = self
                    .left
                    .saturating_add(increment)
                    .min(cap.unwrap_or(Duration::MAX));
            }
            (_, 0) => {}
            (TimeControl::Canadian { period, stones, .. }, 1) => {
                (self.left, self.overtime) = (period, stones)
            }
            (TimeControl::ByoYomi { period, .. }, periods) => {
                let used =
                    u32::try_from(over.as_nanos().div_ceil(period.as_nanos())).unwrap_or(periods);
                (self.left, self.overtime) = (period, periods.saturating_sub(used).max(1));
            }
            (_, stones) => self.overtime = stones - 1,
        }
        true
    }

    /// How long to think about the next move; `None` without a clock. `lag` is
    /// what each move loses on its way to the referee.
    pub fn allowance(&self, game: &Game, lag: Duration) -> Option<Duration> {
        let moves_left = (game.board().empty_points().len() as u32 / 2).max(FEWEST_MOVES_LEFT);
        let share = self.left / moves_left;
        let planned = match (self.control, self.overtime) {
            (TimeControl::Unlimited, _) => return None,
            (TimeControl::ByoYomi { .. }, 1..) => self.left,
            (_, stones @ 1..) => self.left / stones,
            // With overtime to fall back on, main time can go twice as fast.
            (TimeControl::Canadian { period, stones, .. }, 0) => {
                (share * 2).saturating_add(period / stones)
            }
            (TimeControl::ByoYomi { period, .. }, 0) => (share * 2).saturating_add(period),
            (TimeControl::Fischer { increment, .. }, 0) => {
                share.saturating_add(increment).min(self.left / 2)
            }
            (TimeControl::Absolute { .. }, 0) => share,
        };
        // A tenth is kept back because a search stops only between batches.
        Some((planned - planned / 10).saturating_sub(lag))
    }
}
