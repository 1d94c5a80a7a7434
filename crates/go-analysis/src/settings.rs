//! What a configuration file sets for all queries, and each may override.

use std::time::Duration;

use go_board::Color;

/// KataGo's settings that its clients send with every query. A warning each time would drown them.
const HABITUAL: [&str; 8] = [
    "antiMirror",
    "homeDataDir",
    "ignorePreRootHistory",
    "playoutDoublingAdvantage",
    "rootFpuReductionMax",
    "rootNumSymmetriesToSample",
    "rootPolicyTemperature",
    "wideRootNoise",
];

/// The settings that change a search or its report.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub(crate) visits: u64,
    pub(crate) time: Option<Duration>,
    /// Whose figures are reported; `None` for the side to move.
    pub(crate) viewer: Option<Color>,
    /// The moves of a variation after its first.
    pub(crate) line: usize,
}

/// Why a setting was not taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    /// Deiri has no such setting. The rest can go on without it.
    #[error("{0:?} is no setting of Deiri's, and is ignored")]
    Unknown(String),
    /// The setting, and the values that it takes.
    #[error("{0} must be {1}")]
    Value(String, &'static str),
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            visits: 500,
            time: None,
            viewer: Some(Color::Black),
            line: 15,
        }
    }
}

impl Settings {
    /// Takes one of KataGo's settings.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let wrong = |wanted| SettingError::Value(name.to_owned(), wanted);
        let number = value.parse().ok().filter(|it: &f64| *it >= 0.0);
        let count = number.filter(|it| *it >= 1.0 && it.fract() == 0.0);
        let count = count.ok_or_else(|| wrong("a whole number from 1"));
        match name {
            "maxVisits" => self.visits = count? as u64,
            "analysisPVLen" => self.line = count? as usize,
            "maxTime" => {
                let seconds = number.ok_or_else(|| wrong("a number of seconds"))?;
                self.time = Duration::try_from_secs_f64(seconds).ok();
            }
            "reportAnalysisWinratesAs" if value.eq_ignore_ascii_case("SIDETOMOVE") => {
                self.viewer = None;
            }
            "reportAnalysisWinratesAs" => {
                let color = value
                    .parse()
                    .map_err(|_| wrong("BLACK, WHITE or SIDETOMOVE"));
                self.viewer = Some(color?);
            }
            _ if HABITUAL.contains(&name) => {}
            _ => return Err(SettingError::Unknown(name.to_owned())),
        }
        Ok(())
    }
}
