//! A board for playouts. It gives up undo, hashes and checks on its moves, and keeps
//! each empty point's 3x3 shape and weight instead.

use go_board::{Board, Color, Point, Size};
use go_patterns::Code3x3;

use super::weights::{self, Table, Weights};
use super::{Grid, PASS, STRIDE, Slot, around, beside, slot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Stone(Color),
    Empty,
    Border,
}

/// A chain's counts, kept at its anchor. With the sum of its liberties' slots and of
/// their squares, one or two liberties can be named without a walk.
#[derive(Clone, Copy, Default)]
pub(super) struct Chain {
    pub(super) stones: u16,
    pub(super) liberties: u16,
    sum: u32,
    squares: u32,
}

impl Chain {
    #[inline]
    fn gain(&mut self, liberty: Slot) {
        self.liberties += 1;
        self.sum += liberty as u32;
        self.squares += (liberty * liberty) as u32;
    }

    #[inline]
    fn lose(&mut self, liberty: Slot) {
        self.liberties -= 1;
        self.sum -= liberty as u32;
        self.squares -= (liberty * liberty) as u32;
    }

    /// The liberty of a chain in atari.
    #[inline]
    pub(super) fn last_liberty(self) -> Slot {
        self.sum as Slot
    }

    /// The liberties of a chain that has exactly two.
    #[inline]
    pub(super) fn both_liberties(self) -> [Slot; 2] {
        let gap = ((2 * self.squares - self.sum * self.sum) as f32).sqrt() as u32;
        [
            ((self.sum - gap) / 2) as Slot,
            ((self.sum + gap) / 2) as Slot,
        ]
    }
}

#[derive(Clone)]
pub(crate) struct FastBoard {
    size: Size,
    table: &'static Table,
    pub(super) content: Grid<Content>,
    /// Each stone's anchor, and `PASS` elsewhere.
    anchors: Grid<u16>,
    /// The stones of a chain form a ring.
    next: Grid<u16>,
    chains: Grid<Chain>,
    pub(super) codes: Grid<Code3x3>,
    pub(super) weights: Weights,
    /// The point that the side to move may not retake, or `PASS`.
    pub(super) ko: Slot,
    pub(super) last: Slot,
    /// How many stones the last move captured, and where one of them stood.
    pub(super) captured: (usize, Slot),
}

impl FastBoard {
    /// The position with `color` to move, after a move on `last`.
    pub(crate) fn new(position: &Board, color: Color, last: Option<Point>) -> FastBoard {
        let size = position.size();
        let mut board = FastBoard {
            size,
            table: weights::table(),
            content: Grid::filled(Content::Border),
            anchors: Grid::filled(0),
            next: Grid::filled(0),
            chains: Grid::filled(Chain::default()),
            codes: Grid::filled(Code3x3::default()),
            weights: Weights::new(),
            ko: PASS,
            last: PASS,
            captured: (0, PASS),
        };
        let empty = Board::new(size);
        for point in size.points() {
            board.content[slot(point)] = Content::Empty;
            board.codes[slot(point)] = Code3x3::at(&empty, point);
            board.refresh(slot(point));
        }
        for color in Color::BOTH {
            position
                .stones(color)
                .iter()
                .for_each(|point| board.play(color, slot(point)));
        }
        board.ko = position.ko(color).map_or(PASS, slot);
        board.last = last
            .filter(|&point| position.stone(point) == Some(!color))
            .map_or(PASS, slot);
        board
    }

    #[inline]
    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(super) fn is_empty(&self, slot: Slot) -> bool {
        self.content[slot] == Content::Empty
    }

    #[inline]
    pub(super) fn anchor(&self, slot: Slot) -> Slot {
        self.anchors[slot].into()
    }

    /// The chain on a slot; without a stone, one with no stones or liberties.
    #[inline]
    pub(super) fn chain(&self, slot: Slot) -> Chain {
        self.chains[self.anchor(slot)]
    }

    #[inline]
    pub(super) fn stones(&self, anchor: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(anchor), move |&stone| {
            Some(Slot::from(self.next[stone])).filter(|&next| next != anchor)
        })
    }

    /// The anchors of the chains beside a slot, each once.
    #[inline]
    pub(super) fn anchors_beside(&self, slot: Slot) -> impl Iterator<Item = Slot> + Clone + use<> {
        let [a, b, c, d] = beside(slot).map(|side| self.anchor(side));
        // Packed into one word, which stays in a register and needs no branch.
        let push = |packed: u64, anchor: Slot, seen: bool| {
            if seen | (anchor == PASS) {
                packed
            } else {
                packed << 16 | anchor as u64
            }
        };
        let mut packed = push(
            push(push(a as u64, b, b == a), c, (c == a) | (c == b)),
            d,
            (d == a) | (d == b) | (d == c),
        );
        std::iter::from_fn(move || {
            let anchor = (packed & 0xffff) as Slot;
            packed >>= 16;
            (anchor != PASS).then_some(anchor)
        })
    }

    /// Plays a legal move, or passes.
    pub(crate) fn play(&mut self, color: Color, slot: Slot) {
        (self.ko, self.last, self.captured) = (PASS, slot, (0, PASS));
        if slot == PASS {
            return;
        }
        let neighbours = self.anchors_beside(slot);
        let mut own = self.place(color, slot);
        for anchor in neighbours.clone() {
            self.chains[anchor].lose(slot);
            if self.content[anchor] == Content::Stone(color) {
                own = if self.chains[anchor].stones >= self.chains[own].stones {
                    self.absorb(anchor, own)
                } else {
                    self.absorb(own, anchor)
                };
            }
        }
        for anchor in neighbours {
            if self.content[anchor] == Content::Stone(!color) {
                match self.chains[anchor].liberties {
                    0 => self.capture(anchor),
                    1 => self.mark_atari(anchor, true),
                    _ => {}
                }
            }
        }
        if self.chains[own].liberties == 1 {
            self.mark_atari(own, true);
            if self.captured.0 == 1 && self.chains[own].stones == 1 {
                self.ko = self.captured.1;
            }
        }
    }

    #[inline]
    fn place(&mut self, color: Color, slot: Slot) -> Slot {
        let mut chain = Chain {
            stones: 1,
            ..Chain::default()
        };
        for side in beside(slot) {
            let open = u32::from(self.is_empty(side));
            chain.liberties += open as u16;
            chain.sum += open * side as u32;
            chain.squares += open * (side * side) as u32;
        }
        (self.chains[slot], self.anchors[slot], self.next[slot]) =
            (chain, slot as u16, slot as u16);
        self.content[slot] = Content::Stone(color);
        self.weights.set(slot, [0; 2]);
        self.show(slot, Some(color));
        slot
    }

    /// Joins the chain at `small` to the one at `large`, and returns the latter.
    #[inline]
    fn absorb(&mut self, large: Slot, small: Slot) -> Slot {
        let (mut chain, mut stone) = (self.chains[large], small);
        for _ in 0..self.chains[small].stones {
            // Stones are relabelled one by one, so a liberty that two share counts once.
            for liberty in beside(stone) {
                if self.is_empty(liberty)
                    && beside(liberty)
                        .into_iter()
                        .fold(true, |new, side| new & (self.anchor(side) != large))
                {
                    chain.gain(liberty);
                }
            }
            self.anchors[stone] = large as u16;
            stone = self.next[stone].into();
        }
        chain.stones += self.chains[small].stones;
        self.chains[large] = chain;
        (self.next[large], self.next[small]) = (self.next[small], self.next[large]);
        large
    }

    fn capture(&mut self, anchor: Slot) {
        let (stones, mut stone) = (self.chains[anchor].stones, anchor);
        for _ in 0..stones {
            (self.content[stone], self.anchors[stone]) = (Content::Empty, PASS as u16);
            for other in self.anchors_beside(stone).filter(|&other| other != anchor) {
                if self.chains[other].liberties == 1 {
                    self.mark_atari(other, false);
                }
                self.chains[other].gain(stone);
            }
            self.codes[stone] =
                (0..4).fold(self.codes[stone], |code, side| code.with_atari(side, false));
            self.refresh(stone);
            self.show(stone, None);
            stone = self.next[stone].into();
        }
        self.captured = (self.captured.0 + usize::from(stones), anchor);
    }

    /// Tells the eight neighbours what a slot now holds.
    #[inline]
    fn show(&mut self, slot: Slot, stone: Option<Color>) {
        let (neighbours, mut weights) = (around(slot), [[0; 2]; 8]);
        for direction in 0..8 {
            let neighbour = neighbours[direction];
            self.codes[neighbour] = self.codes[neighbour].with_stone(direction ^ 3, stone);
            weights[direction] = self.look_up(neighbour);
        }
        self.weights.set_around(slot, weights);
    }

    #[inline]
    fn mark_atari(&mut self, anchor: Slot, atari: bool) {
        let liberty = self.chains[anchor].last_liberty();
        for (direction, side) in beside(liberty).into_iter().enumerate() {
            if self.anchor(side) == anchor {
                self.codes[liberty] = self.codes[liberty].with_atari(direction, atari);
            }
        }
        self.refresh(liberty);
    }

    /// Looks a slot's weight up again.
    #[inline]
    pub(super) fn refresh(&mut self, slot: Slot) {
        self.weights.set(slot, self.look_up(slot));
    }

    #[inline]
    fn look_up(&self, slot: Slot) -> [u16; 2] {
        // No board has the last code, so its weights are zero, and choosing it needs no branch.
        let occupied = u32::from(!self.is_empty(slot)).wrapping_neg();
        self.table[(self.codes[slot].bits() | occupied) as usize % Code3x3::COUNT]
    }

    /// Each point's owner, by `Color::sign`.
    pub(super) fn owners(&self) -> Grid<i8> {
        let mut owners = Grid::filled(0);
        for row in 1..=self.size.lines() {
            for slot in row * STRIDE + 1..=row * STRIDE + self.size.lines() {
                // A side's two bits in a code say black and white; the border has both.
                let sides = self.codes[slot].bits();
                let surrounded = i8::from(sides & 0x55 == 0x55) - i8::from(sides & 0xaa == 0xaa);
                let is = |content| i8::from(self.content[slot] == content);
                owners[slot] = is(Content::Stone(Color::Black)) - is(Content::Stone(Color::White))
                    + is(Content::Empty) * surrounded;
            }
        }
        owners
    }
}
