//! Ladders, as networks were taught to expect them.
//!
//! go-tactics reads ladders better. Its answers differ around kos, and a network judges
//! worse from inputs that it has never seen.

use arrayvec::ArrayVec;
use go_board::{Board, Color, Point, PointSet};

/// A ladder that takes more moves than this to read does not work.
const BUDGET: usize = 25_000;

#[derive(Default)]
pub(super) struct Ladders {
    /// Chains in atari that cannot run, and chains with two liberties that an atari catches.
    pub(super) caught: PointSet,
    /// The ataris that catch chains of the player not to move.
    pub(super) ataris: PointSet,
}

pub(super) fn read(board: &Board, to_move: Color) -> Ladders {
    let (mut ladders, mut copy) = (Ladders::default(), board.snapshot());
    for chain in board.chains().filter(|chain| chain.liberty_count() <= 2) {
        let (stone, defender) = (chain.anchor(), chain.color());
        let mut chase = Chase {
            board: &mut copy,
            stone,
            defender,
            moves: 0,
        };
        let mut caught = chain.liberty_count() == 1 && chase.is_caught();
        for atari in chain
            .liberties()
            .iter()
            .filter(|_| chain.liberty_count() == 2)
        {
            if chase.after(!defender, atari, Chase::is_caught) == Some(true) {
                caught = true;
                ladders
                    .ataris
                    .extend((defender != to_move).then_some(atari));
            }
        }
        if caught {
            ladders.caught |= chain.stones();
        }
    }
    ladders
}

struct Chase<'a> {
    board: &'a mut Board,
    stone: Point,
    defender: Color,
    moves: usize,
}

impl Chase<'_> {
    /// With the defender to move, and free to retake a ko.
    fn is_caught(&mut self) -> bool {
        self.moves = 0;
        self.board.pass();
        let caught = self.cannot_run();
        self.board.undo();
        caught && self.moves < BUDGET
    }

    fn after(&mut self, color: Color, point: Point, then: fn(&mut Self) -> bool) -> Option<bool> {
        self.board.play(color, point).ok()?;
        self.moves += 1;
        let caught = then(self);
        self.board.undo();
        Some(caught)
    }

    fn cannot_run(&mut self) -> bool {
        let Some(chain) = self.board.chain(self.stone) else {
            return true;
        };
        let Some(liberty) = chain.last_liberty() else {
            return false;
        };
        if self.board.ko(self.defender).is_some() || self.moves >= BUDGET || self.frees(liberty) {
            return false;
        }
        if self.board.depth() > self.board.size().area() * 3 / 2 {
            return true;
        }
        let mut defences = self
            .captures()
            .iter()
            .filter(|&it| it != liberty)
            .chain([liberty]);
        defences.all(|point| self.after(self.defender, point, Chase::can_chase) != Some(false))
    }

    fn can_chase(&mut self) -> bool {
        let Some(chain) = self.board.chain(self.stone) else {
            return true;
        };
        if chain.liberty_count() != 2 {
            return chain.liberty_count() < 2;
        }
        let mut ataris: ArrayVec<Point, 2> = chain.liberties().iter().collect();
        if ataris.iter().all(|&it| self.is_lost_ko(it)) && self.captures().is_empty() {
            return true;
        }
        if self.room(ataris[1]) > self.room(ataris[0]) {
            ataris.reverse();
        }
        // Where both ways out are open, closing one is no use.
        if ataris[0].distance(ataris[1]) > 1 && self.room(ataris[0]) >= 3 {
            ataris.truncate(usize::from(self.room(ataris[1]) < 3));
        }
        (ataris.into_iter())
            .any(|it| self.after(!self.defender, it, Chase::cannot_run) == Some(true))
    }

    fn room(&self, point: Point) -> usize {
        self.board
            .neighbours(point)
            .filter(|&it| self.board.is_empty(it))
            .count()
    }

    /// Where the defender can take a chain beside its own.
    fn captures(&self) -> PointSet {
        let stones = self
            .board
            .chain(self.stone)
            .into_iter()
            .flat_map(|it| it.iter());
        (stones.flat_map(|stone| self.board.neighbours(stone)))
            .filter(|&it| self.board.stone(it) == Some(!self.defender))
            .filter_map(|it| self.board.chain(it)?.last_liberty())
            .collect()
    }

    /// Whether extending here plainly gives three liberties.
    fn frees(&self, point: Point) -> bool {
        let (mut captures, mut most) = (0, self.room(point));
        for chain in self
            .board
            .neighbours(point)
            .filter_map(|it| self.board.chain(it))
        {
            if chain.color() == self.defender {
                most = most.max(chain.liberty_count() - 1);
            } else {
                captures += usize::from(chain.liberty_count() == 1);
            }
        }
        captures + most >= 3
    }

    /// Whether the attacker can take a ko here, and connecting it does not help.
    fn is_lost_ko(&self, point: Point) -> bool {
        let mut beside = self.board.neighbours(point);
        let in_atari = (beside.clone().filter_map(|it| self.board.chain(it)))
            .filter(|chain| chain.liberty_count() == 1);
        beside.all(|it| self.board.stone(it) == Some(self.defender))
            && in_atari.map(|chain| chain.stone_count()).eq([1])
            && self.board.liberties_after(self.defender, point).len() <= 2
    }
}
