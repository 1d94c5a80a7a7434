//! Levels.

use go_board::Size;

/// How one level plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    /// Playouts on 19x19.
    playouts: u64,
    /// The percent chance of overlooking each move, which a weak player does evenly
    /// through a game while still choosing sensibly among the rest.
    pub(crate) oversight: usize,
}

const fn level(playouts: u64, oversight: usize) -> Level {
    Level {
        playouts,
        oversight,
    }
}

pub(crate) const LEVELS: [Level; 10] = [
    level(1, 90),
    level(1, 70),
    level(1, 40),
    level(1, 0),
    level(16, 0),
    level(64, 0),
    level(250, 0),
    level(1000, 0),
    level(5000, 0),
    level(25_000, 0),
];

/// The level that answers in about a second.
pub(crate) const DEFAULT: usize = 9;

pub(crate) const DESCRIPTIONS: [&str; 10] = [
    "no search, and overlooks 90% of the moves",
    "no search, and overlooks 70% of the moves",
    "no search, and overlooks 40% of the moves",
    "no search: the move that looks best",
    "16 playouts on 19x19, 71 on 9x9",
    "64 playouts on 19x19, 285 on 9x9",
    "250 playouts on 19x19, 1114 on 9x9",
    "1000 playouts on 19x19, 4456 on 9x9",
    "5000 playouts on 19x19, 22283 on 9x9",
    "25000 playouts on 19x19, 111419 on 9x9",
];

impl Level {
    /// The playouts that take about the same time on this board.
    pub(crate) fn budget(self, size: Size) -> u64 {
        match self.playouts {
            1 => 1,
            playouts => {
                playouts * Size::NINETEEN.area() as u64 / size.area().max(Size::NINE.area()) as u64
            }
        }
    }
}
