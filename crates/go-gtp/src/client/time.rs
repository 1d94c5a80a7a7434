//! Telling a program its clock, in the best terms that it knows.

use std::time::Duration;

use go_board::Color;
use go_engine::{Clock, TimeControl};

use super::sync::letter;
use super::wire::Patience;
use super::{Client, ClientError};

/// Whole seconds, but never 0 for some time: 0 would change the kind of clock.
fn whole(time: Duration) -> u64 {
    time.as_secs().max(u64::from(!time.is_zero()))
}

impl Client {
    pub(super) fn send_time_settings(
        &mut self,
        control: TimeControl,
        patience: &Patience,
    ) -> Result<(), ClientError> {
        let canadian = |main, period, stones| {
            format!("time_settings {} {} {stones}", whole(main), whole(period))
        };
        let command = match control {
            TimeControl::Absolute { main } => canadian(main, Duration::ZERO, 0),
            TimeControl::Canadian {
                main,
                period,
                stones,
            } => canadian(main, period, stones),
            TimeControl::ByoYomi {
                main,
                period,
                periods,
            } if self.knows("kgs-time_settings") => {
                format!(
                    "kgs-time_settings byoyomi {} {} {periods}",
                    whole(main),
                    whole(period)
                )
            }
            TimeControl::ByoYomi { main, period, .. } => canadian(main, period, 1),
            TimeControl::Fischer {
                main,
                increment,
                cap,
            } if self.knows("kata-time_settings") => format!(
                "kata-time_settings fischer-capped {} {} {} -1",
                main.as_secs_f64(),
                increment.as_secs_f64(),
                cap.map_or(-1.0, |cap| cap.as_secs_f64()),
            ),
            TimeControl::Fischer {
                main, increment, ..
            } => canadian(main.saturating_sub(increment), increment, 1),
            _ => canadian(Duration::ZERO, Duration::from_secs(1), 0),
        };
        if self.knows(command.split(' ').next().unwrap_or_default()) {
            self.offer(&command, patience)?;
        }
        Ok(())
    }

    pub(super) fn send_time_left(
        &mut self,
        color: Color,
        clock: Clock,
        patience: &Patience,
    ) -> Result<(), ClientError> {
        if clock.limit().is_none() || !self.knows("time_left") {
            return Ok(());
        }
        let (time, count) = clock.left();
        // Where the settings went as a period for one stone, so must the time left.
        let (time, count) = match clock.control() {
            TimeControl::ByoYomi { .. } if !self.knows("kgs-time_settings") => (time, count.min(1)),
            TimeControl::Fischer { increment, .. } if !self.knows("kata-time_settings") => time
                .checked_sub(increment)
                .map_or((time, 1), |main| (main, 0)),
            _ => (time, count),
        };
        let command = format!("time_left {} {} {count}", letter(color), time.as_secs());
        self.offer(&command, patience).map(drop)
    }
}
