//! Strings, their liberties, and what ladders make of them.

use go_board::{Board, ByColor, Color, Move, Point, PointSet, Size};
use go_tactics::Ladders;

use crate::grid::{Cell, Grid, SIDES};

/// Whether a string can be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Safety {
    /// Not even if the opponent moves first.
    Safe,
    /// Only if the opponent moves first.
    Unsettled,
    /// It can be taken, but takes back.
    Ko,
    /// Whoever moves first.
    Lost,
}

/// Stones of one colour joined along the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoneString {
    pub(crate) color: Color,
    pub(crate) stone: Point,
    pub(crate) stones: PointSet,
    pub(crate) liberties: PointSet,
    pub(crate) stone_count: usize,
    pub(crate) liberty_count: usize,
    pub(crate) safety: Safety,
}

impl StoneString {
    /// Whose stones these are.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The lowest stone, which names the string.
    pub fn stone(&self) -> Point {
        self.stone
    }

    /// The stones.
    pub fn stones(&self) -> PointSet {
        self.stones
    }

    /// The empty points beside it.
    pub fn liberties(&self) -> PointSet {
        self.liberties
    }

    /// Whether a ladder catches it. A [`Capture`](crate::Capture) sees nets too.
    pub fn safety(&self) -> Safety {
        self.safety
    }
}

const EMPTY: u16 = u16::MAX - 1;
const OFF_BOARD: u16 = u16::MAX;

/// The strings of a position, in the order of their lowest stones.
#[derive(Clone, Debug)]
pub(crate) struct Strings {
    pub(crate) size: Size,
    pub(crate) list: Vec<StoneString>,
    pub(crate) empty: PointSet,
    /// The stones that no ladder has caught yet.
    pub(crate) standing: ByColor<PointSet>,
    /// The points that the ladders depended on.
    pub(crate) ladder_zone: PointSet,
    numbers: Grid<u16>,
}

impl Strings {
    pub(crate) fn new() -> Strings {
        Strings {
            size: Size::MIN,
            list: Vec::new(),
            empty: PointSet::EMPTY,
            standing: ByColor::default(),
            ladder_zone: PointSet::EMPTY,
            numbers: Grid::filled(OFF_BOARD),
        }
    }

    /// Finds the strings of `board`, and reads their ladders on `whole`.
    #[inline(always)]
    pub(crate) fn find(&mut self, board: &Board, whole: &Board) {
        if self.size != board.size() {
            (self.size, self.numbers) = (board.size(), Grid::filled(OFF_BOARD));
        }
        self.list.clear();
        (self.empty, self.standing) = (board.empty_points(), ByColor::default());
        for point in self.empty {
            self.numbers.set(Cell::of(point), EMPTY);
        }
        let (mut ladders, mut listed) = (Ladders::new(whole), PointSet::EMPTY);
        for stone in board.occupied() {
            let Some(chain) = board.chain(stone).filter(|it| listed.insert(it.anchor())) else {
                continue;
            };
            let mut stones = PointSet::EMPTY;
            for point in chain.iter() {
                stones.insert(point);
                self.numbers.set(Cell::of(point), self.list.len() as u16);
            }
            let safety = match chain.liberty_count() {
                1 => match ladders.escape(stone) {
                    None => Safety::Lost,
                    Some(Move::Pass) => Safety::Ko,
                    Some(_) => Safety::Unsettled,
                },
                2 if ladders.attack(stone).is_some() => Safety::Unsettled,
                _ => Safety::Safe,
            };
            if safety != Safety::Lost {
                self.standing[chain.color()] |= stones;
            }
            self.list.push(StoneString {
                color: chain.color(),
                stone,
                stones,
                liberties: stones.adjacent() & self.empty,
                stone_count: chain.stone_count(),
                liberty_count: chain.liberty_count(),
                safety,
            });
        }
        self.ladder_zone = if std::ptr::eq(board, whole) {
            PointSet::EMPTY
        } else {
            ladders.zone()
        };
    }

    /// The number of the string on this cell.
    #[inline(always)]
    pub(crate) fn number(&self, cell: Cell) -> Option<usize> {
        Some(usize::from(self.numbers.get(cell))).filter(|&number| number < usize::from(EMPTY))
    }

    #[inline(always)]
    pub(crate) fn at(&self, cell: Cell) -> Option<&StoneString> {
        self.list.get(usize::from(self.numbers.get(cell)))
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self, cell: Cell) -> bool {
        self.numbers.get(cell) == EMPTY
    }

    #[inline(always)]
    pub(crate) fn is_off_board(&self, cell: Cell) -> bool {
        self.numbers.get(cell) == OFF_BOARD
    }

    /// Whether a stone of this colour that is not lost stands on the cell.
    #[inline(always)]
    pub(crate) fn stands(&self, color: Color, cell: Cell) -> bool {
        self.at(cell)
            .is_some_and(|it| it.color == color && it.safety != Safety::Lost)
    }

    #[inline(always)]
    pub(crate) fn touches(&self, color: Color, cell: Cell) -> bool {
        SIDES
            .iter()
            .any(|&side| self.stands(color, cell.step(side)))
    }

    /// The numbers of the strings that hold any of these stones, each once.
    #[inline(always)]
    pub(crate) fn among(&self, mut stones: PointSet) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let number = self.number(Cell::of(stones.first()?))?;
            stones -= self.list[number].stones;
            Some(number)
        })
    }

    /// The liberties of a stone played on this empty point, counting a capture as plenty.
    #[inline(always)]
    pub(crate) fn liberties_after(&self, color: Color, point: Point) -> usize {
        const PLENTY: usize = 4;
        let mut liberties = PointSet::from(point).adjacent() & self.empty;
        for side in SIDES {
            match self.at(Cell::of(point).step(side)) {
                Some(own) if own.color == color => liberties |= own.liberties,
                Some(enemy) if enemy.liberty_count == 1 => return PLENTY,
                _ => {}
            }
        }
        liberties.remove(point);
        liberties.len()
    }
}
