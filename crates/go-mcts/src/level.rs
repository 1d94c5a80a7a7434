//! Ranks and levels: how much each searches, and how much it overlooks.

use go_board::Size;
use go_engine::Rank;

/// How one rank plays on one size of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effort {
    pub(crate) playouts: u64,
    /// The chance of overlooking a quiet move far from the last one, in thousandths.
    pub(crate) oversight: u64,
}

impl Effort {
    const fn overlooking(oversight: u64) -> Effort {
        Effort {
            playouts: 1,
            oversight,
        }
    }

    const fn reading(playouts: u64) -> Effort {
        Effort {
            playouts,
            oversight: 0,
        }
    }

    /// So many `steps` of the `whole` way to `other`.
    fn towards(self, other: Effort, steps: u64, whole: u64) -> Effort {
        let between = |from: u64, to: u64| (from * (whole - steps) + to * steps) / whole;
        Effort {
            playouts: between(self.playouts, other.playouts),
            oversight: between(self.oversight, other.oversight),
        }
    }

    /// Between the ranks and the two sizes that were measured.
    pub(crate) fn of(rank: Rank, size: Size) -> Effort {
        let at = |scale: &[(Rank, Effort)]| {
            let next = scale
                .partition_point(|it| it.0 < rank)
                .clamp(1, scale.len() - 1);
            let ((low, weaker), (high, stronger)) = (scale[next - 1], scale[next]);
            let steps = rank.clamp(low, high).above(low);
            weaker.towards(stronger, steps as u64, high.above(low) as u64)
        };
        let (least, most) = (Size::NINE.lines(), Size::NINETEEN.lines());
        let beyond = size.lines().saturating_sub(least);
        at(ON_9).towards(at(ON_19), beyond as u64, (most - least) as u64)
    }
}

pub(crate) const WEAKEST: Rank = Rank::kyu(30);
pub(crate) const STRONGEST: Rank = Rank::dan(7);

/// Fitted by `cargo xtask bench-ranks` to the points that people lose.
const ON_9: &[(Rank, Effort)] = &[
    (WEAKEST, Effort::overlooking(915)),
    (Rank::kyu(27), Effort::overlooking(875)),
    (Rank::kyu(24), Effort::overlooking(853)),
    (Rank::kyu(18), Effort::overlooking(840)),
    (Rank::kyu(13), Effort::overlooking(820)),
    (Rank::kyu(9), Effort::overlooking(730)),
    (Rank::dan(1), Effort::overlooking(520)),
    (Rank::dan(2), Effort::overlooking(400)),
    (Rank::dan(3), Effort::reading(2)),
    (Rank::dan(4), Effort::reading(12)),
    (Rank::dan(5), Effort::reading(65)),
    (Rank::dan(6), Effort::reading(360)),
    (STRONGEST, Effort::reading(2000)),
];

/// Fitted to handicap games, and to GNU Go as 8 kyu. From 2 dan up, a rank is a level.
const ON_19: &[(Rank, Effort)] = &[
    (WEAKEST, Effort::overlooking(931)),
    (Rank::kyu(21), Effort::overlooking(895)),
    (Rank::kyu(14), Effort::overlooking(855)),
    (Rank::kyu(8), Effort::overlooking(781)),
    (Rank::kyu(5), Effort::overlooking(725)),
    (Rank::kyu(3), Effort::overlooking(675)),
    (Rank::dan(2), Effort::overlooking(450)),
    (Rank::dan(3), Effort::reading(5)),
    (Rank::dan(4), Effort::reading(16)),
    (Rank::dan(5), Effort::reading(48)),
    (Rank::dan(6), Effort::reading(130)),
    (STRONGEST, Effort::reading(500)),
];

/// The rank of each level, from 1 up. They are chosen for even steps of Elo on 19x19.
pub(crate) const LEVELS: [Rank; 10] = [
    Rank::kyu(28),
    Rank::kyu(16),
    Rank::kyu(9),
    Rank::kyu(3),
    Rank::dan(2),
    Rank::dan(3),
    Rank::dan(4),
    Rank::dan(5),
    Rank::dan(6),
    STRONGEST,
];

pub(crate) const DESCRIPTIONS: [&str; 10] = [
    "overlooks nearly every move",
    "overlooks most moves, and follows its opponent around",
    "overlooks many moves",
    "overlooks many quiet moves",
    "overlooks some moves",
    "overlooks nothing",
    "reads a little",
    "reads",
    "reads deeply",
    "thinks for about a second",
];

/// The rank of the nearest level from 1 to 10.
pub(crate) fn rank(level: usize) -> Rank {
    LEVELS[level.clamp(1, LEVELS.len()) - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rank_tries_harder_than_the_one_below() {
        for size in [Size::NINE, Size::new(13).unwrap(), Size::NINETEEN] {
            let efforts: Vec<_> = WEAKEST
                .up_to(STRONGEST)
                .map(|it| Effort::of(it, size))
                .collect();
            for pair in efforts.windows(2) {
                let [weaker, stronger] = [pair[0], pair[1]];
                assert!(stronger.playouts >= weaker.playouts, "{pair:?}");
                assert!(
                    stronger.oversight <= weaker.oversight && stronger != weaker,
                    "{pair:?}"
                );
            }
        }
    }
}
