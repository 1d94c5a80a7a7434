//! Levels: how much each searches, and how much it overlooks.

use go_board::{PointSet, Size};
use go_engine::Request;

/// How one level plays on one size of board.
#[derive(Clone, Copy)]
struct Effort {
    playouts: u64,
    /// The percent chance of overlooking each move, which a weak player does evenly
    /// through a game while still choosing sensibly among the rest.
    oversight: usize,
}

macro_rules! levels {
    ($(($small:literal, $small_oversight:literal), ($large:literal, $large_oversight:literal): $words:literal,)*) => {
        /// On 9x9 and on 19x19.
        const EFFORTS: [[Effort; 2]; 10] = [$([
            Effort { playouts: $small, oversight: $small_oversight },
            Effort { playouts: $large, oversight: $large_oversight },
        ]),*];

        pub(crate) const DESCRIPTIONS: [&str; 10] = [$(
            concat!($words, "; playouts: ", $small, " on 9x9, ", $large, " on 19x19")
        ),*];
    };
}

levels! {
    (1, 90), (1, 92): "overlooks nearly every move",
    (1, 84), (1, 87): "overlooks most moves",
    (1, 77), (1, 80): "overlooks many moves",
    (1, 66), (1, 68): "overlooks two moves in three",
    (1, 44), (1, 48): "overlooks nearly half the moves",
    (4, 0), (1, 0): "overlooks nothing",
    (28, 0), (14, 0): "reads a little",
    (140, 0), (80, 0): "reads",
    (1100, 0), (450, 0): "reads deeply",
    (12000, 0), (2400, 0): "thinks for about a second",
}

/// The level that answers in about a second.
pub(crate) const DEFAULT: usize = 10;
/// How many chances a weak level has of noticing an atari.
const ATARI_LOOKS: usize = 20;

/// One of the levels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level(usize);

impl Level {
    /// The nearest from 1 to 10.
    pub(crate) fn new(number: usize) -> Level {
        Level(number.clamp(1, EFFORTS.len()) - 1)
    }

    /// Between the two sizes that were measured, by the number of lines.
    fn effort(self, size: Size) -> Effort {
        let [small, large] = EFFORTS[self.0];
        let (least, most) = (Size::NINE.lines(), Size::NINETEEN.lines());
        let (beyond, short) = (
            size.lines().max(least) - least,
            most - size.lines().max(least),
        );
        let between = |small: u64, large: u64| {
            (small * short as u64 + large * beyond as u64) / (most - least) as u64
        };
        Effort {
            playouts: between(small.playouts, large.playouts),
            oversight: between(small.oversight as u64, large.oversight as u64) as usize,
        }
    }

    pub(crate) fn budget(self, size: Size) -> u64 {
        self.effort(size).playouts
    }

    pub(crate) fn oversight(self, size: Size) -> usize {
        self.effort(size).oversight
    }
}

/// The points that a player with this much oversight notices, if any. An atari is hard to miss.
pub(crate) fn noticed(request: &Request, points: PointSet, oversight: usize) -> Option<PointSet> {
    let (mut stream, board) = (request.stream("oversight"), request.game().board());
    let ataris: PointSet = board
        .chains()
        .filter_map(|chain| chain.last_liberty())
        .collect();
    let looks = |point| {
        if ataris.contains(point) {
            ATARI_LOOKS
        } else {
            1
        }
    };
    let noticed: PointSet = points
        .iter()
        .filter(|&point| (0..looks(point)).any(|_| stream.below(100) >= oversight))
        .collect();
    (!noticed.is_empty()).then_some(noticed)
}
