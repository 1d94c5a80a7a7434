//! Levels, as playouts for each board size.

use std::fmt;

use go_board::Size;

/// Playouts for every two points of the board, from level 1 up.
const PLAYOUTS_PER_TWO_POINTS: [u64; 5] = [1, 5, 24, 120, 2400];
/// The top level is capped, so that a 19x19 move still fits in a web request.
const MOST_PLAYOUTS: u64 = 150_000;

/// What `deiri engines` says of each level.
pub(crate) const DESCRIPTIONS: [&str; 5] = [
    "40 playouts on 9x9, 84 on 13x13, 180 on 19x19",
    "202 playouts on 9x9, 422 on 13x13, 902 on 19x19",
    "972 playouts on 9x9, 2028 on 13x13, 4332 on 19x19",
    "4860 playouts on 9x9, 10140 on 13x13, 21660 on 19x19",
    "97200 playouts on 9x9, 150000 on 13x13, 150000 on 19x19",
];

/// A strength from 1 to 5. Level 1 does not even try every move, and can be beaten
/// by someone who has just read the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A level that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0}: levels go from 1 to 5")]
pub struct LevelError(u64);

impl Level {
    /// The strongest level, and the default.
    pub const TOP: Level = Level(5);

    /// The level with this number.
    pub fn new(number: u64) -> Result<Level, LevelError> {
        Level::all()
            .find(|level| level.number() == number)
            .ok_or(LevelError(number))
    }

    pub(crate) fn all() -> impl Iterator<Item = Level> {
        (1..=Level::TOP.0).map(Level)
    }

    /// From 1 to 5.
    pub fn number(self) -> u64 {
        u64::from(self.0)
    }

    /// The playouts for one move on this board.
    pub fn budget(self, size: Size) -> u64 {
        (PLAYOUTS_PER_TWO_POINTS[usize::from(self.0) - 1] * size.area() as u64 / 2)
            .min(MOST_PLAYOUTS)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
