//! Komi and winning margins, held in hundredths so that a draw compares exactly.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::Color;

/// Points given to White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Komi(i32);

/// A komi that is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a komi: use a number such as 7.5")]
pub struct KomiError(String);

/// Any larger komi decides a game just as surely.
const LARGEST: f64 = 1_000_000.0;

impl Komi {
    /// No komi.
    pub const ZERO: Komi = Komi(0);

    /// Rounds to a hundredth of a point, and caps at a million points either way.
    pub fn new(points: f64) -> Result<Komi, KomiError> {
        if points.is_nan() {
            return Err(KomiError(points.to_string()));
        }
        Ok(Komi(
            (points.clamp(-LARGEST, LARGEST) * 100.0).round() as i32
        ))
    }

    /// A komi of so many half points: 15 is 7.5.
    pub const fn from_halves(halves: i16) -> Komi {
        Komi(halves as i32 * 50)
    }

    /// The komi in points.
    pub fn points(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Komi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}

impl FromStr for Komi {
    type Err = KomiError;

    fn from_str(text: &str) -> Result<Komi, KomiError> {
        // `f64` also reads "inf" and "nan", which no one means as a komi.
        let number = text
            .parse()
            .ok()
            .filter(|_| text.bytes().any(|byte| byte.is_ascii_digit()));
        number
            .ok_or_else(|| KomiError(text.to_owned()))
            .and_then(Komi::new)
    }
}

/// How far Black is ahead after komi. It prints as `B+2.5`, `W+31` or `0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Margin(i64);

impl Margin {
    /// The margin when Black has `lead` points more than White before komi.
    pub const fn new(lead: i32, komi: Komi) -> Margin {
        Margin(lead as i64 * 100 - komi.0 as i64)
    }

    /// The margin of Black's lead in points, rounded to a hundredth.
    pub fn from_points(points: f64) -> Margin {
        Margin((points.clamp(-2.0 * LARGEST, 2.0 * LARGEST) * 100.0).round() as i64)
    }

    /// Who is ahead; `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self.0.cmp(&0) {
            Ordering::Greater => Some(Color::Black),
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
        }
    }

    /// The points by which this colour leads; negative if it is behind.
    pub fn lead(self, color: Color) -> f64 {
        (self.0 * i64::from(color.sign())) as f64 / 100.0
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(winner) => f.pad(&format!("{}+{}", winner.letter(), self.lead(winner))),
            None => f.pad("0"),
        }
    }
}
