//! Game clocks, and how much of one to spend on a move.

use std::ops::Range;
use std::time::Duration;

use go_board::Game;

/// Even a full board may take this many more moves of one player's: captures
/// open it again.
const FEWEST_MOVES_LEFT: u32 = 24;
/// The percentages of the board that are filled in the middle game, where a game is
/// decided and a move gets half as much time again.
const MIDDLE_GAME: Range<usize> = 10..50;

/// What sudden death keeps back for moves that are made without thought.
const RESERVE_A_POINT: Duration = Duration::from_millis(15);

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

impl TimeControl {
    /// The period with its stones or repeats, if there is overtime.
    fn overtime(self) -> Option<(Duration, u32)> {
        match self {
            TimeControl::Canadian { period, stones, .. } => Some((period, stones)),
            TimeControl::ByoYomi {
                period, periods, ..
            } => Some((period, periods)),
            _ => None,
        }
        .filter(|&(period, count)| !period.is_zero() && count > 0)
    }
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
        let (control, left, overtime) = match (control, control.overtime()) {
            (Unlimited, _) => (control, Duration::MAX, 0),
            (Canadian { main, .. } | ByoYomi { main, .. }, None) => (Absolute { main }, main, 0),
            (Canadian { main, .. } | ByoYomi { main, .. }, Some((period, count)))
                if main.is_zero() =>
            {
                (control, period, count)
            }
            // Without its first increment, the game would be lost before it began.
            (
                Fischer {
                    main, increment, ..
                },
                _,
            ) if main.is_zero() => (control, increment, 0),
            (
                Absolute { main }
                | Canadian { main, .. }
                | ByoYomi { main, .. }
                | Fischer { main, .. },
                _,
            ) => (control, main, 0),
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
        // A stray count must not make the whole of a sudden-death clock due at once.
        (self.left, self.overtime) = (time, self.control.overtime().map_or(0, |_| overtime));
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

    /// Charges one move, and says whether it was in time. After a late move the
    /// clock runs on with a last period or an increment, in case play does.
    pub fn spend(&mut self, time: Duration) -> bool {
        let Some(limit) = self.limit() else {
            return true;
        };
        let (mut over, in_time) = (time.saturating_sub(self.left), time <= limit);
        self.left = self.left.saturating_sub(time);
        if let Some((period, count)) = self.control.overtime()
            && self.overtime == 0
            && !over.is_zero()
        {
            (self.left, self.overtime) = (period.saturating_sub(over), count);
            over = over.saturating_sub(period);
        }
        match (self.control, self.overtime) {
            (TimeControl::Fischer { increment, cap, .. }, _) => {
                let earned = self.left.saturating_add(increment);
                self.left = cap.map_or(earned, |cap| earned.min(cap));
            }
            (_, 0) => {}
            (TimeControl::ByoYomi { period, .. }, periods) => {
                let used = over.as_nanos().div_ceil(period.as_nanos());
                let used = u32::try_from(used).unwrap_or(periods);
                (self.left, self.overtime) = (period, periods.saturating_sub(used).max(1));
            }
            (TimeControl::Canadian { period, stones, .. }, due) if due == 1 || !in_time => {
                (self.left, self.overtime) = (period, stones);
            }
            (_, due) => self.overtime = due - 1,
        }
        in_time
    }

    /// How long to think about the next move; `None` without a clock. `lag` is
    /// what each move loses on its way to the referee.
    pub fn allowance(&self, game: &Game, lag: Duration) -> Option<Duration> {
        let moves_left = (game.board().empty_points().len() as u32 / 2).max(FEWEST_MOVES_LEFT);
        let filled = 100 * game.board().occupied().len() / game.size().area();
        let halves = if MIDDLE_GAME.contains(&filled) { 3 } else { 2 };
        let share = |time: Duration| time / (2 * moves_left) * halves;
        let planned = match (self.control, self.overtime) {
            (TimeControl::Unlimited, _) => return None,
            (TimeControl::ByoYomi { .. }, 1..) => self.left,
            (_, stones @ 1..) => self.left / stones,
            // With overtime to fall back on, main time can go twice as fast.
            (TimeControl::Canadian { period, stones, .. }, 0) => {
                (share(self.left) * 2).saturating_add(period / stones)
            }
            (TimeControl::ByoYomi { period, .. }, 0) => {
                (share(self.left) * 2).saturating_add(period)
            }
            (TimeControl::Fischer { increment, .. }, 0) => share(self.left)
                .saturating_add(increment)
                .min(self.left / 2),
            // A stubborn opponent can make a game far longer than its empty points.
            (TimeControl::Absolute { main }, 0) => {
                let reserve = (RESERVE_A_POINT * game.size().area() as u32).min(main / 3);
                share(self.left.saturating_sub(reserve))
            }
        };
        // A tenth is kept back because a search stops only between batches.
        Some((planned - planned / 10).saturating_sub(lag))
    }
}

#[cfg(test)]
mod tests {
    use go_board::{Board, Color, PointSet, Size};

    use super::*;

    const fn secs(seconds: u64) -> Duration {
        Duration::from_secs(seconds)
    }

    const ABSOLUTE: TimeControl = TimeControl::Absolute { main: secs(120) };
    const CANADIAN: TimeControl = TimeControl::Canadian {
        main: secs(10),
        period: secs(30),
        stones: 3,
    };
    const BYO_YOMI: TimeControl = TimeControl::ByoYomi {
        main: secs(10),
        period: secs(5),
        periods: 3,
    };
    const FISCHER: TimeControl = TimeControl::Fischer {
        main: secs(10),
        increment: secs(3),
        cap: Some(secs(12)),
    };

    /// Each move is its seconds, whether it is in time, and what is then left.
    fn check(control: TimeControl, moves: &[(u64, bool, (u64, u32))]) {
        let mut clock = Clock::new(control);
        for &(time, in_time, (left, count)) in moves {
            assert_eq!(clock.spend(secs(time)), in_time, "{time} s");
            assert_eq!(clock.left(), (secs(left), count), "{time} s");
        }
    }

    #[test]
    fn absolute_time_may_be_used_to_the_last_second() {
        check(
            ABSOLUTE,
            &[(100, true, (20, 0)), (20, true, (0, 0)), (1, false, (0, 0))],
        );
    }

    #[test]
    fn the_move_that_ends_main_time_is_a_canadian_stone() {
        check(
            CANADIAN,
            &[(14, true, (26, 2)), (6, true, (20, 1)), (20, true, (30, 3))],
        );
    }

    #[test]
    fn byo_yomi_loses_only_the_periods_that_run_out() {
        check(
            BYO_YOMI,
            &[(15, true, (5, 3)), (6, true, (5, 2)), (10, true, (5, 1))],
        );
        check(BYO_YOMI, &[(21, true, (5, 1))]);
    }

    #[test]
    fn the_increment_comes_after_the_move_and_stops_at_the_cap() {
        check(FISCHER, &[(0, true, (12, 0)), (12, true, (3, 0))]);
    }

    #[test]
    fn a_clock_runs_on_after_a_late_move() {
        check(CANADIAN, &[(41, false, (30, 3)), (1, true, (29, 2))]);
        check(BYO_YOMI, &[(26, false, (5, 1)), (4, true, (5, 1))]);
        check(FISCHER, &[(11, false, (3, 0)), (2, true, (4, 0))]);
    }

    #[test]
    fn sudden_death_ignores_a_count_of_stones() {
        let mut clock = Clock::new(ABSOLUTE);
        clock.set_left(secs(50), 1);
        assert_eq!(clock.left(), (secs(50), 0));
    }

    #[test]
    fn the_middle_game_gets_more_time_than_the_opening_or_the_end() {
        let allowance = |stones: usize| {
            let black = Size::NINE.points().iter().take(stones).collect();
            let board = Board::from_stones(Size::NINE, black, PointSet::EMPTY).unwrap();
            let game = Game::from_position(&board, Color::White);
            Clock::new(ABSOLUTE)
                .allowance(&game, Duration::ZERO)
                .unwrap()
                .as_millis()
        };
        assert_eq!([0, 21, 60].map(allowance), [2672, 5345, 4454]);
    }

    #[test]
    fn no_clock_sets_no_limit() {
        let mut clock = Clock::new(TimeControl::Unlimited);
        assert!(clock.spend(Duration::MAX));
        assert_eq!(clock.allowance(&Game::new(Size::NINE), secs(1)), None);
    }

    #[test]
    fn thinking_for_the_allowance_never_loses_on_time() {
        let (lag, batch) = (Duration::from_millis(250), Duration::from_millis(5));
        let game = Game::new(Size::NINETEEN);
        for control in [ABSOLUTE, CANADIAN, BYO_YOMI, FISCHER] {
            let mut clock = Clock::new(control);
            assert!(clock.allowance(&game, lag) > Some(Duration::ZERO));
            for number in 1..=300 {
                let thought = clock.allowance(&game, lag).unwrap() + batch;
                assert!(clock.spend(thought + lag), "move {number} of {control:?}");
            }
            assert!(
                control != BYO_YOMI || clock.left().1 == 3,
                "a period was lost"
            );
        }
    }
}
