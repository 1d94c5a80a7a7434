//! What one eye is worth in a race, found by solving the eye on its own.
//!
//! Its worth is the attacker's moves to capture the string, less the owner's
//! answers. That gives the familiar 1, 2, 3, 5, 8, 12 for the dead shapes, and the
//! right figure for any other shape and any stones inside. Kos and shortages of
//! liberties make the figure depend on the rest of the race, so each eye is solved
//! in the owner's favour and in the attacker's, and counted only if both agree.

use go_board::{Board, Color, Point, PointSet};

/// The most points in an eye.
pub(super) const LARGEST: usize = 8;

/// The most eyes remembered before starting afresh.
const REMEMBERED: usize = 256;

/// The worth of an eye that lives, outright or in seki.
const LIVES: u8 = 200;

const UNSOLVED: u8 = 255;
const IN_PROGRESS: u8 = 254;

/// Some of an eye's points, a bit for each.
type Mask = u8;

/// An eye whose worth does not depend on the rest of the race.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    /// Its liberties, or `None` while it matters who plays in it first.
    pub(super) liberties: Option<usize>,
    /// Whether it lives even if the attacker plays first.
    pub(super) lives: bool,
    /// The moves worth reading for the side to move.
    pub(super) moves: PointSet,
}

/// Who gets the benefit of the doubt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Favour {
    /// The owner takes no ko and has no other liberty.
    Attacker,
    /// The attacker takes no ko.
    Owner,
    /// Nor can it punish a self-atari, because the owner has liberties outside.
    OwnerWithRoom,
}

#[derive(Clone, Copy)]
struct Stones {
    attacker: Mask,
    owner: Mask,
}

/// The eyes solved so far in one race.
#[derive(Default)]
pub(super) struct Eyes(Vec<Shape>);

impl Eyes {
    /// `region` must be enclosed by one string of `owner`, which has `room` if it
    /// has liberties elsewhere.
    pub(super) fn worth(
        &mut self,
        board: &Board,
        region: PointSet,
        owner: Color,
        room: bool,
        mover: Color,
    ) -> Option<Worth> {
        let index = self
            .0
            .iter()
            .position(|shape| shape.region == region)
            .unwrap_or_else(|| {
                if self.0.len() == REMEMBERED {
                    self.0.clear();
                }
                self.0.push(Shape::new(board, region));
                self.0.len() - 1
            });
        let shape = &mut self.0[index];
        let stones = Stones {
            attacker: shape.mask(board.stones(!owner)),
            owner: shape.mask(board.stones(owner)),
        };
        shape.worth(
            stones,
            if room {
                Favour::OwnerWithRoom
            } else {
                Favour::Owner
            },
            mover == owner,
        )
    }
}

struct Shape {
    region: PointSet,
    all: Mask,
    /// The points beside the enclosing string.
    rim: Mask,
    /// For each mask, the points beside it.
    beside: Vec<Mask>,
    /// For each mask, its bits read as digits in base three.
    ternary: Vec<usize>,
    /// For each position and favour, its worth with the attacker and the owner to move.
    solved: Vec<[[u8; 2]; 3]>,
}

fn bits(mask: Mask) -> impl Iterator<Item = Mask> {
    let rest = std::iter::successors(Some(mask), |&rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0)
        .map(|rest| rest & rest.wrapping_neg())
}

impl Shape {
    fn new(board: &Board, region: PointSet) -> Shape {
        let solved = vec![[[UNSOLVED; 2]; 3]; 3usize.pow(region.len() as u32)];
        let mut shape = Shape {
            region,
            all: 0,
            rim: 0,
            beside: vec![0],
            ternary: vec![0],
            solved,
        };
        shape.all = shape.mask(region);
        shape.rim = shape.mask((board.size().points() - region).adjacent());
        for (digit, point) in (0..).zip(region) {
            let beside = shape.mask(PointSet::from(point).adjacent());
            for lower in 0..shape.beside.len() {
                shape.beside.push(shape.beside[lower] | beside);
                shape.ternary.push(shape.ternary[lower] + 3usize.pow(digit));
            }
        }
        shape
    }

    fn mask(&self, points: PointSet) -> Mask {
        let bit = |(n, point): (usize, Point)| Mask::from(points.contains(point)) << n;
        self.region.iter().enumerate().map(bit).sum()
    }

    fn worth(&mut self, stones: Stones, favour: Favour, owners_turn: bool) -> Option<Worth> {
        let [least, least_tended] =
            [false, true].map(|tended| self.solve(stones, Favour::Attacker, tended));
        if least == LIVES {
            return Some(Worth {
                liberties: None,
                lives: true,
                moves: PointSet::EMPTY,
            });
        }
        // With one liberty left, the next move in the eye is the owner's capture.
        let full = self.liberties(stones).count_ones() <= 1;
        if full && self.empty(stones) != self.liberties(stones) {
            return None;
        }
        let [most, most_tended] = [false, true].map(|tended| self.solve(stones, favour, tended));
        if least_tended != most_tended || (least != most && !full) {
            return None;
        }
        let settled = least == least_tended || (full && least_tended < LIVES);
        let mut worth = Worth {
            liberties: settled.then_some(least_tended.into()),
            lives: false,
            moves: PointSet::EMPTY,
        };
        let mut best = (LIVES, 0);
        for (bit, point) in bits(self.all).zip(self.region) {
            let is_best = match owners_turn {
                _ if self.empty(stones) & bit == 0 => false,
                true => {
                    least_tended > least
                        && self.after_owner(stones, bit, Favour::Attacker) == Some(least_tended)
                }
                false => !full && self.after_attacker(stones, bit, favour) == Some(most),
            };
            if is_best && settled {
                // One of several equal moves will do: the one that is right whatever the liberties.
                let with_room = if owners_turn {
                    None
                } else {
                    self.after_attacker(stones, bit, Favour::OwnerWithRoom)
                };
                let rank = (with_room.unwrap_or(0), self.beside(bit).count_zeros());
                if worth.moves.is_empty() || rank < best {
                    (best, worth.moves) = (rank, point.into());
                }
            } else if is_best {
                worth.moves.insert(point);
            }
        }
        Some(worth)
    }

    /// The eye's worth, with the owner to move if it is `tended`.
    fn solve(&mut self, stones: Stones, favour: Favour, tended: bool) -> u8 {
        let index = self.ternary[usize::from(stones.attacker)]
            + 2 * self.ternary[usize::from(stones.owner)];
        let slot = &mut self.solved[index][favour as usize][usize::from(tended)];
        match *slot {
            UNSOLVED => *slot = IN_PROGRESS,
            IN_PROGRESS => return if favour == Favour::Attacker { 1 } else { LIVES },
            worth => return worth,
        }
        let (empty, liberties) = (self.empty(stones), self.liberties(stones));
        let left = liberties.count_ones() as u8;
        let worth = match tended {
            true => {
                let left_alone = if left <= 1 {
                    left
                } else {
                    self.solve(stones, favour, false)
                };
                bits(empty)
                    .filter_map(|point| self.after_owner(stones, point, favour))
                    .fold(left_alone, u8::max)
            }
            false if left <= 1 && favour != Favour::OwnerWithRoom => left,
            false => {
                // The last liberty can be taken only after those outside, and the owner answers that.
                let (points, waiting) = match left {
                    0 | 1 => (empty & !liberties, self.solve(stones, favour, true)),
                    _ => (empty, LIVES),
                };
                bits(points)
                    .filter_map(|point| self.after_attacker(stones, point, favour))
                    .fold(waiting, u8::min)
            }
        };
        self.solved[index][favour as usize][usize::from(tended)] = worth;
        worth
    }

    fn after_attacker(&mut self, stones: Stones, point: Mask, favour: Favour) -> Option<u8> {
        let (attacker, owner) = self.play(
            [stones.attacker, stones.owner],
            [0, self.rim],
            point,
            favour == Favour::Attacker,
        )?;
        Some((self.solve(Stones { attacker, owner }, favour, true) + 1).min(LIVES))
    }

    fn after_owner(&mut self, stones: Stones, point: Mask, favour: Favour) -> Option<u8> {
        let (owner, attacker) = self.play(
            [stones.owner, stones.attacker],
            [self.rim, 0],
            point,
            favour != Favour::Attacker,
        )?;
        let after = Some(Stones { attacker, owner })
            .filter(|&after| favour == Favour::OwnerWithRoom || self.liberties(after) != 0)?;
        let worth = self.solve(after, favour, false);
        Some(if worth == LIVES {
            LIVES
        } else {
            worth.saturating_sub(1)
        })
    }

    /// The mover's stones and the other side's after a move, if it is allowed.
    /// Stones on a side's `anchored` points are part of the enclosing string.
    fn play(
        &self,
        [own, other]: [Mask; 2],
        anchored: [Mask; 2],
        point: Mask,
        takes_ko: bool,
    ) -> Option<(Mask, Mask)> {
        let own = own | point;
        let breathing =
            |stones: Mask, empty: Mask, anchored| self.flood(self.beside(empty) | anchored, stones);
        let left = breathing(other, self.all & !(own | other), anchored[1]);
        let empty = self.all & !(own | left);
        let alone = (self.beside(point) & own) | (point & anchored[0]) == 0;
        let is_ko = alone
            && (other & !left).count_ones() == 1
            && (self.beside(point) & empty).count_ones() == 1;
        (breathing(own, empty, anchored[0]) == own && (takes_ko || !is_ko)).then_some((own, left))
    }

    fn beside(&self, mask: Mask) -> Mask {
        self.beside[usize::from(mask)]
    }

    fn empty(&self, stones: Stones) -> Mask {
        self.all & !(stones.attacker | stones.owner)
    }

    /// The enclosing string's liberties in the eye.
    fn liberties(&self, stones: Stones) -> Mask {
        (self.rim | self.beside(self.flood(self.rim, stones.owner))) & self.empty(stones)
    }

    /// The `stones` that are joined to one on `seeds`.
    fn flood(&self, seeds: Mask, stones: Mask) -> Mask {
        let mut reached = seeds & stones;
        while self.beside(reached) & stones & !reached != 0 {
            reached |= self.beside(reached) & stones;
        }
        reached
    }
}
