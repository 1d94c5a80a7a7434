//! Deciding a plain race by counting.
//!
//! A race is plain when each side is one string whose liberties are plain outside
//! ones, plain shared ones and at most one eye that cannot be made into two.

use go_board::{Board, PointSet};

use super::layout::{Layout, Racer};

/// What the dead shapes of each size are worth when empty.
const NAKADE_LIBERTIES: [usize; 7] = [0, 1, 2, 3, 5, 8, 12];

/// One side's own liberties in a plain race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Liberties {
    outside: usize,
    eye: usize,
    /// Decides who owns the shared liberties: 1 for an eye of up to three points and one
    /// more for each further point. `None` for a big eye that is no regular nakade.
    rank: Option<usize>,
}

impl Liberties {
    /// The liberties that only the opponent's outer wall touches.
    pub fn outside(self) -> usize {
        self.outside
    }

    /// What its eye is worth in moves, which is more than its empty points if it is big.
    pub fn eye(self) -> usize {
        self.eye
    }

    fn of(board: &Board, racer: &Racer, shared: PointSet) -> Option<Liberties> {
        let region = racer.eye.unwrap_or(PointSet::EMPTY);
        // An atari inside a big eye has to be answered, which the count does not know.
        if !racer.walled
            || racer.liberties.len() < 2
            || !(racer.liberties - racer.plain - shared).is_subset(region)
        {
            return None;
        }
        let eye = if region.is_empty() {
            0
        } else {
            racer.worth?.liberties?
        };
        let (size, inside) = (region.len(), region & board.stones(!racer.color));
        let rank = match size {
            0..=3 => Some(size.min(1)),
            _ => {
                Some(size - 2).filter(|_| NAKADE_LIBERTIES.get(size) == Some(&(eye + inside.len())))
            }
        };
        Some(Liberties {
            outside: racer.plain.len(),
            eye,
            rank,
        })
    }
}

/// The liberties of a plain race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    sides: [Liberties; 2],
    shared: usize,
}

impl Count {
    pub(super) fn of(board: &Board, layout: &Layout) -> Option<Count> {
        let [own, other] = layout
            .racers
            .each_ref()
            .map(|racer| Liberties::of(board, racer, layout.plain_shared));
        let (sides, shared) = ([own?, other?], layout.plain_shared.len());
        let ranked =
            sides.iter().all(|side| side.rank.is_some()) || sides.iter().any(|side| side.eye == 0);
        (ranked || shared == 0).then_some(Count { sides, shared })
    }

    /// The liberties of the first string asked about.
    pub fn own(self) -> Liberties {
        self.sides[0]
    }

    /// The liberties of the second.
    pub fn other(self) -> Liberties {
        self.sides[1]
    }

    /// The liberties that both have.
    pub fn shared(self) -> usize {
        self.shared
    }

    /// Whether the first string's owner, moving first, captures the second.
    pub fn wins(self) -> bool {
        self.lead(0) >= 0
    }

    /// Whether the first string is captured although its owner moves first.
    pub fn loses(self) -> bool {
        self.lead(1) > 0
    }

    /// The moves that `attacker` has to spare in a race that it starts.
    fn lead(self, attacker: usize) -> isize {
        let (own, other) = (self.sides[attacker], self.sides[1 - attacker]);
        let shared = self.shared as isize;
        let to_fill = match own.rank.unwrap_or(1).cmp(&other.rank.unwrap_or(1)) {
            // The better eye owns the shared liberties.
            std::cmp::Ordering::Greater => -shared,
            // With no eyes, the last shared liberty is filled by the capture itself.
            std::cmp::Ordering::Equal if own.eye == 0 => (shared - 1).max(0),
            _ => shared,
        };
        (own.outside + own.eye) as isize - (other.outside + other.eye) as isize - to_fill
    }
}

/// Whether a string whose rival is safe is lost even if it moves first.
pub(super) fn is_doomed(board: &Board, racer: &Racer) -> bool {
    Liberties::of(board, racer, PointSet::EMPTY).is_some()
}
