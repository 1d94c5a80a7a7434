//! A board for playouts inside a frame: copied rather than undone, and aware of
//! who has won.

use go_board::{Point, PointSet};

use super::arena::{Arena, EDGE, HAVEN, OPEN, PASS, WALL};
use super::cells::{ByCell, Cell, Cells};
use crate::frame::{Frame, Side};

pub(super) const EMPTY: u8 = 0;
pub(super) const ATTACKER: u8 = 1;
pub(super) const DEFENDER: u8 = 2;
pub(super) const BORDER: u8 = 3;

/// The liberty count of a string that cannot be captured.
pub(super) const SAFE: u8 = u8::MAX;

#[inline]
pub(super) fn stone(side: Side) -> u8 {
    side as u8 + 1
}

#[derive(Clone, Copy, Default)]
pub(super) struct Chain {
    pub(super) liberty_count: u8,
    pub(super) size: u8,
    /// The share of the group's stake that lives or dies with this string.
    pub(super) worth: u16,
}

#[derive(Clone)]
pub(super) struct Fight {
    pub(super) content: ByCell<u8>,
    head: ByCell<Cell>,
    next: ByCell<Cell>,
    chains: ByCell<Chain>,
    liberties: Vec<Cells>,
    /// How many neighbours are neither the defender's nor the edge.
    pub(super) gaps: ByCell<u8>,
    pub(super) empty: Cells,
    /// Cells whose surroundings the last move changed.
    pub(super) changed: Cells,
    pub(super) mover: Side,
    /// The side that must make progress: to capture, or to make two eyes.
    pub(super) prover: Side,
    pub(super) last: Cell,
    /// Where the mover may play only by spending a ko threat; `PASS` if nowhere.
    pub(super) ko: Cell,
    pub(super) threats: [u8; 2],
    /// The worth that each side must still capture, or bring to life, to win.
    needed: [i32; 2],
}

impl Fight {
    /// `stakes` gives the worth of each string of the group. The attacker wins
    /// by capturing more than half of the total.
    pub(super) fn new(
        arena: &Arena,
        frame: &Frame,
        stakes: &[(PointSet, u16)],
        mover: Side,
        ko: Option<Point>,
    ) -> Fight {
        let total: i32 = stakes.iter().map(|&(_, worth)| i32::from(worth)).sum();
        let mut fight = Fight {
            content: ByCell::filled(EMPTY),
            head: ByCell(std::array::from_fn(|cell| cell as Cell)),
            next: ByCell::filled(0),
            chains: ByCell::filled(Chain {
                liberty_count: SAFE,
                size: 1,
                worth: 0,
            }),
            liberties: vec![Cells::NONE; arena.points.len()],
            gaps: ByCell::filled(4),
            empty: (0..arena.points.len() as Cell).collect(),
            changed: Cells::NONE,
            mover,
            last: PASS,
            ko: ko
                .map(|point| arena.cell[point])
                .filter(|&cell| cell < PASS)
                .unwrap_or(PASS),
            threats: [0; 2],
            needed: [total / 2 + 1, total - total / 2],
            prover: Side::Attacker,
        };
        (
            fight.content[WALL],
            fight.content[HAVEN],
            fight.content[EDGE],
        ) = (ATTACKER, DEFENDER, BORDER);
        for cell in 0..arena.points.len() as Cell {
            let closed = arena
                .neighbours(cell)
                .into_iter()
                .filter(|&next| matches!(next, HAVEN | EDGE));
            fight.gaps[cell] -= closed.count() as u8;
        }
        for (stones, side) in [
            (frame.attackers, Side::Attacker),
            (frame.defenders, Side::Defender),
        ] {
            stones
                .iter()
                .for_each(|point| fight.place(arena, side, arena.cell[point]));
        }
        for &(string, worth) in stakes {
            match (string & frame.defenders)
                .first()
                .map(|point| fight.head[arena.cell[point]])
            {
                Some(head) if fight.chains[head].liberty_count != SAFE => {
                    fight.chains[head].worth += worth
                }
                _ => fight.needed[Side::Defender as usize] -= i32::from(worth),
            }
        }
        fight
    }

    /// The same fight with nothing at stake, which goes on until a side gives up.
    #[cfg(test)]
    pub(super) fn endless(self) -> Fight {
        Fight {
            needed: [1; 2],
            ..self
        }
    }

    /// Copies without allocating.
    pub(super) fn reset_to(&mut self, other: &Fight) {
        let mut liberties = std::mem::take(&mut self.liberties);
        liberties.clone_from(&other.liberties);
        *self = Fight {
            liberties,
            ..*other
        };
    }

    #[inline]
    pub(super) fn head(&self, cell: Cell) -> Cell {
        self.head[cell]
    }

    #[inline]
    pub(super) fn chain(&self, cell: Cell) -> Chain {
        self.chains[self.head[cell]]
    }

    /// The liberties of a string that is not safe.
    #[inline]
    pub(super) fn liberties(&self, cell: Cell) -> Cells {
        self.liberties[usize::from(self.head[cell])]
    }

    #[inline]
    pub(super) fn stones(&self, first: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(first), move |&cell| {
            Some(self.next[cell]).filter(|&next| next != first)
        })
    }

    #[inline]
    pub(super) fn winner(&self) -> Option<Side> {
        if self.needed[Side::Attacker as usize] <= 0 {
            Some(Side::Attacker)
        } else if self.needed[Side::Defender as usize] <= 0 {
            Some(Side::Defender)
        } else {
            None
        }
    }

    /// Whether ko forbids the mover to play on `cell`.
    #[inline]
    pub(super) fn is_barred(&self, cell: Cell) -> bool {
        cell == self.ko && self.threats[self.mover as usize] == 0
    }

    /// Plays a legal move or passes. A prover who passes without a ko to
    /// wait for has given up.
    pub(super) fn play(&mut self, arena: &Arena, cell: Cell) {
        let (side, ko) = (self.mover, std::mem::replace(&mut self.ko, PASS));
        (self.mover, self.last, self.changed) = (side.other(), cell, Cells::NONE);
        if cell == PASS {
            if side == self.prover && ko == PASS {
                self.needed[side.other() as usize] = 0;
            }
            return;
        }
        self.threats[side as usize] -= u8::from(cell == ko);
        self.place(arena, side, cell);
        let mut captured = 0;
        for next in arena.neighbours(cell) {
            if self.content[next] == stone(side.other()) && self.chain(next).liberty_count == 0 {
                captured += self.chain(next).size;
                self.ko = next;
                self.capture(arena, next);
            }
        }
        let chain = self.chain(cell);
        if (captured, chain.size, chain.liberty_count) != (1, 1, 1) {
            self.ko = PASS;
        }
        if side == Side::Defender {
            self.secure_eyes(arena, cell);
        }
    }

    fn place(&mut self, arena: &Arena, side: Side, cell: Cell) {
        self.content[cell] = stone(side);
        self.empty.remove(cell);
        self.changed |= arena.nearby[cell];
        (self.head[cell], self.next[cell]) = (cell, cell);
        let (mut head, mut chain) = (
            cell,
            Chain {
                liberty_count: 0,
                size: 1,
                worth: 0,
            },
        );
        let (mut liberties, mut safe) = (Cells::NONE, false);
        for next in arena.neighbours(cell) {
            let (content, other) = (self.content[next], self.head[next]);
            if next >= OPEN {
                safe |= next == OPEN || content == stone(side);
                continue;
            }
            self.gaps[next] -= u8::from(side == Side::Defender);
            if content == EMPTY {
                liberties.insert(next);
            } else if content != stone(side) {
                self.take_liberty(other, cell);
            } else if other != head {
                let joined = self.chains[other];
                liberties |= self.liberties[usize::from(other)];
                safe |= joined.liberty_count == SAFE;
                head = if joined.size >= chain.size {
                    self.join(other, head)
                } else {
                    self.join(head, other)
                };
                (chain.size, chain.worth) = (chain.size + joined.size, chain.worth + joined.worth);
            }
        }
        liberties.remove(cell);
        chain.liberty_count = liberties.len();
        (self.chains[head], self.liberties[usize::from(head)]) = (chain, liberties);
        self.changed |= liberties;
        if safe {
            self.make_safe(head);
        }
    }

    #[inline]
    fn take_liberty(&mut self, head: Cell, cell: Cell) {
        let (liberties, chain) = (
            &mut self.liberties[usize::from(head)],
            &mut self.chains[head],
        );
        if chain.liberty_count != SAFE && liberties.contains(cell) {
            chain.liberty_count -= 1;
        }
        liberties.remove(cell);
        if chain.liberty_count <= 4 {
            self.changed |= *liberties;
        }
    }

    #[inline]
    fn join(&mut self, head: Cell, other: Cell) -> Cell {
        let mut cell = other;
        while std::mem::replace(&mut self.head[cell], head) != head {
            cell = self.next[cell];
        }
        self.next.0.swap(usize::from(head), usize::from(other));
        head
    }

    fn make_safe(&mut self, head: Cell) {
        let chain = &mut self.chains[head];
        chain.liberty_count = SAFE;
        self.needed[Side::Defender as usize] -= i32::from(std::mem::take(&mut chain.worth));
    }

    fn capture(&mut self, arena: &Arena, first: Cell) {
        let colour = self.content[first];
        self.needed[Side::Attacker as usize] -= i32::from(self.chain(first).worth);
        let mut cell = first;
        while self.content[cell] == colour {
            self.content[cell] = EMPTY;
            self.empty.insert(cell);
            self.changed |= arena.nearby[cell];
            for next in arena
                .neighbours(cell)
                .into_iter()
                .filter(|&next| next < OPEN)
            {
                self.gaps[next] += u8::from(colour == DEFENDER);
                if self.content[next] == ATTACKER + DEFENDER - colour {
                    let head = self.head[next];
                    let (liberties, chain) = (
                        &mut self.liberties[usize::from(head)],
                        &mut self.chains[head],
                    );
                    if chain.liberty_count != SAFE && !liberties.contains(cell) {
                        chain.liberty_count += 1;
                        self.changed |= *liberties;
                    }
                    liberties.insert(cell);
                }
            }
            cell = self.next[cell];
        }
    }

    /// Makes the string on `cell` safe if it has two one-point eyes that stand:
    /// Benson's test, for the only eyes that are cheap to find.
    fn secure_eyes(&mut self, arena: &Arena, cell: Cell) {
        if self.chain(cell).liberty_count == SAFE {
            return;
        }
        let mut eyes = Cells::NONE;
        self.empty.each(|point| {
            if self.gaps[point] == 0 {
                eyes.insert(point);
            }
        });
        let has_two = |fight: &Fight, eyes: Cells, stone: Cell| {
            fight.chain(stone).liberty_count == SAFE || (fight.liberties(stone) & eyes).len() >= 2
        };
        loop {
            let before = eyes;
            before.each(|eye| {
                if !arena
                    .neighbours(eye)
                    .iter()
                    .all(|&next| has_two(self, eyes, next))
                {
                    eyes.remove(eye);
                }
            });
            if eyes == before {
                break;
            }
        }
        eyes.each(|eye| {
            for next in arena
                .neighbours(eye)
                .into_iter()
                .filter(|&next| next < OPEN)
            {
                self.make_safe(self.head[next]);
            }
        });
    }
}
