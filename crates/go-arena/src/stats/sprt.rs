//! The sequential probability ratio test, on pairs.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Pairs, win_rate};
use crate::Error;

/// ln(0.95 / 0.05): Wald's bound for a 5% chance of each kind of error.
const BOUND: f64 = 2.944_438_979_166_44;
const LARGEST_ELO: f64 = 1000.0;

/// A test of whether the first engine is ahead by `elo0` or by `elo1`, written
/// `ELO0,ELO1`. At either value it errs about one time in twenty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// What a sequential test found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The lower Elo difference fits better.
    H0,
    /// The higher one does.
    H1,
}

impl Sprt {
    /// The test between these two differences, the lower first.
    pub fn new(elo0: f64, elo1: f64) -> Result<Sprt, Error> {
        if -LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO {
            return Ok(Sprt { elo0, elo1 });
        }
        Err(Error::Setting(format!(
            "a sequential test needs ELO0 below ELO1, both within {LARGEST_ELO} of 0"
        )))
    }

    /// The lower and the higher Elo difference.
    pub fn elos(self) -> (f64, f64) {
        (self.elo0, self.elo1)
    }

    /// How far the log-likelihood ratio must go from 0, either way.
    pub fn bound(self) -> f64 {
        BOUND
    }

    pub(crate) fn log_likelihood_ratio(self, pairs: &Pairs) -> f64 {
        pairs.misfit(win_rate(self.elo0)) - pairs.misfit(win_rate(self.elo1))
    }

    pub(crate) fn verdict(self, ratio: f64) -> Option<Verdict> {
        (ratio.abs() >= BOUND).then_some(if ratio > 0.0 {
            Verdict::H1
        } else {
            Verdict::H0
        })
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sprt, Error> {
        let elo = |text: &str| text.trim().parse().ok();
        let (elo0, elo1) = text
            .split_once(',')
            .and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)))
            .ok_or_else(|| Error::Setting(format!("{text:?} is not ELO0,ELO1, such as 0,30")))?;
        Sprt::new(elo0, elo1)
    }
}

#[cfg(test)]
mod tests {
    use super::super::simulation::Rivals;
    use super::*;

    /// The share of tests that end in the wrong verdict, and their mean games.
    fn simulate(test: Sprt, right: Verdict, bias: f64, runs: u32) -> (f64, f64) {
        let elo = if right == Verdict::H0 {
            test.elo0
        } else {
            test.elo1
        };
        let (mut rivals, mut wrong, mut games) = (Rivals::new(elo, bias, "sprt"), 0, 0.0);
        for _ in 0..runs {
            let mut pairs = Pairs::default();
            let verdict = loop {
                pairs.add_pair(rivals.pair());
                if let Some(verdict) = test.verdict(test.log_likelihood_ratio(&pairs)) {
                    break verdict;
                }
            };
            wrong += u32::from(verdict != right);
            games += 2.0 * pairs.total();
        }
        (f64::from(wrong) / f64::from(runs), games / f64::from(runs))
    }

    fn check_error_rates(test: &str, runs: u32) {
        for right in [Verdict::H0, Verdict::H1] {
            for bias in [0.0, 0.3] {
                let (errors, games) = simulate(test.parse().unwrap(), right, bias, runs);
                println!("{test} {right:?}, bias {bias}: {errors} wrong, {games:.0} games");
                assert!((0.02..0.065).contains(&errors), "{right:?}: {errors}");
            }
        }
    }

    #[test]
    fn errs_about_one_time_in_twenty() {
        check_error_rates("0,80", 1500);
    }

    #[test]
    #[ignore = "the longer simulation that the manual quotes"]
    fn errs_about_one_time_in_twenty_between_close_hypotheses() {
        check_error_rates("0,30", 5000);
    }

    #[test]
    fn refuses_hypotheses_that_are_not_two_ordered_numbers() {
        for text in ["5", "5,5", "10,0", "0,nan", "0,inf", "0,5,10", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
