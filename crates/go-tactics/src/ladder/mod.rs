//! Ladders: captures in which every attacking move is an atari.

mod grid;

use std::fmt;

use go_board::{Board, Color, Move, Point, PointSet, Size};

use crate::zone::with_lifelines;
pub(crate) use grid::ROW;
use grid::{Cell, Grid, Liberties, MAX_MOVES, Slot, beside};

/// Ataris tried for one question, over all branches, before the string is taken
/// to escape. A ladder across the board needs about 35.
const MAX_ATARIS: usize = 400;

/// Stands for "no move needed". It is a border slot.
const PASS: Slot = 0;

/// All that [`Ladders`] needs of a board.
pub trait Stones {
    /// The board's size.
    fn size(&self) -> Size;

    /// The stone on a point of the board.
    fn stone(&self, point: Point) -> Option<Color>;

    /// A number of liberties that the string on this point surely has, and 0
    /// without a stone. A board that knows saves the reader some counting.
    fn least_liberties(&self, _point: Point) -> usize {
        0
    }
}

impl Stones for Board {
    #[inline]
    fn size(&self) -> Size {
        Board::size(self)
    }

    #[inline]
    fn stone(&self, point: Point) -> Option<Color> {
        Board::stone(self, point)
    }

    #[inline]
    fn least_liberties(&self, point: Point) -> usize {
        self.liberty_count(point)
    }
}

/// Reads ladders on one position, across the whole board, with breakers and
/// counter-captures.
///
/// It lives on the stack, allocates nothing and copies only the points it looks
/// at, so make one whenever it is needed. A capture that needs a ko does not
/// count: the attacker takes no ko, and the defender may always retake one.
///
/// ```
/// use go_board::Board;
/// use go_tactics::Ladders;
///
/// let board: Board = ". . . . . .
///                     . . . . . .
///                     . . . . . .
///                     X . . . . .
///                     X O . . . .
///                     . X X . . .".parse()?;
/// assert!(Ladders::new(&board).attack("B2".parse()?).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Ladders<'a, B = Board> {
    grid: Grid<'a, B>,
    prey: Slot,
    runner: Cell,
    ataris_left: usize,
    /// Whether a lone prey gets the benefit of the doubt when its captor is short of liberties.
    wary: bool,
}

impl<'a, B: Stones> Ladders<'a, B> {
    /// A reader for this position.
    #[inline]
    pub fn new(board: &'a B) -> Self {
        Ladders {
            grid: Grid::new(board),
            prey: PASS,
            runner: Cell::Empty,
            ataris_left: 0,
            wary: false,
        }
    }

    /// A reader for a search, which can look into a snapback that takes a move to prepare.
    pub(crate) fn wary(board: &'a B) -> Self {
        Ladders {
            wary: true,
            ..Ladders::new(board)
        }
    }

    /// The move that captures the string on `stone` in a ladder, or at once.
    /// `None` if it escapes, has three liberties or more, or is not there.
    pub fn attack(&mut self, stone: Point) -> Option<Point> {
        let liberties = self.choose_prey(stone)?;
        let slot = match liberties.count {
            1 => Some(liberties.at[0]).filter(|&last| !self.can_retake(last, 1)),
            2 => self.hunt(liberties, false, 0),
            _ => None,
        };
        Point::from_index(slot?)
    }

    /// The move that gets the string on `stone` out of atari and out of any
    /// ladder, or a pass if none is needed. `None` if it is lost, or is not there.
    pub fn escape(&mut self, stone: Point) -> Option<Move> {
        let liberties = self.choose_prey(stone)?;
        let slot = if liberties.count == 1 {
            self.flee(liberties.at[0], false, 0)?
        } else {
            PASS
        };
        Some(Point::from_index(slot).map_or(Move::Pass, Move::Play))
    }

    /// Whether a stone that `color` played on `point` would then be lost to a
    /// ladder. It is also true of a suicide, and false if the point is not empty.
    pub fn is_caught_after(&mut self, color: Color, point: Point) -> bool {
        self.after(color, point, |ladders| {
            ladders.grid.liberties(point.index(), 1).count == 0 || ladders.attack(point).is_some()
        })
    }

    /// Whether `color`, by playing on `point`, would leave the string on `prey`
    /// in an atari that it cannot escape.
    pub fn catches(&mut self, color: Color, point: Point, prey: Point) -> bool {
        self.after(color, point, |ladders| {
            ladders.grid.liberties(point.index(), 1).count > 0
                && ladders.grid.get(prey.index()) == Cell::stone(!color)
                && ladders.escape(prey).is_none()
        })
    }

    /// The points looked at so far.
    pub(crate) fn looked_at(&self) -> PointSet {
        self.grid.read
    }

    fn after(&mut self, color: Color, point: Point, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        if self.grid.get(point.index()) != Cell::Empty {
            return false;
        }
        let moment = self.grid.now();
        self.grid.play(point.index(), Cell::stone(color));
        let answer = ask(self);
        self.grid.rewind(moment);
        answer
    }

    fn choose_prey(&mut self, stone: Point) -> Option<Liberties> {
        self.prey = stone.index();
        self.runner = self.grid.get(self.prey);
        self.ataris_left = MAX_ATARIS;
        matches!(self.runner, Cell::Black | Cell::White).then(|| self.grid.liberties(self.prey, 3))
    }

    /// Whether the prey is a lone stone whose captor, on `last`, would have at most
    /// `liberties`. With one, that is a ko or a snapback.
    fn can_retake(&mut self, last: Slot, liberties: usize) -> bool {
        if self.grid.count_around(self.prey, self.runner) > 0 {
            return false;
        }
        let moment = self.grid.now();
        self.grid.play(last, self.runner.opponent());
        let short = self.grid.liberties(last, liberties + 1).count <= liberties;
        self.grid.rewind(moment);
        short
    }

    /// The atari that catches a prey with two liberties. `calm` promises that no
    /// string beside the prey is in atari, which spares walking along it.
    fn hunt(&mut self, liberties: Liberties, calm: bool, moves: usize) -> Option<Slot> {
        let hunter = self.runner.opponent();
        let [a, b, ..] = liberties.at;
        for (atari, exit) in [(a, b), (b, a)] {
            let room = self.grid.count_around(exit, Cell::Empty);
            if room >= 3 + usize::from(beside(exit).contains(&atari)) {
                continue;
            }
            if self.ataris_left == 0 || moves + 4 > MAX_MOVES {
                return None;
            }
            self.ataris_left -= 1;
            let moment = self.grid.now();
            let captured = self.grid.play(atari, hunter);
            let backed = self.grid.count_around(atari, Cell::Empty) >= 2
                || beside(atari)
                    .into_iter()
                    .any(|next| self.grid.get(next) == hunter && self.grid.had_plenty(next, 2));
            let own = if backed {
                2
            } else {
                self.grid.liberties(atari, 2).count
            };
            let takes_ko = own == 1 && captured == 1 && self.grid.string().len() == 1;
            let caught =
                own > 0 && !takes_ko && self.flee(exit, calm && own > 1, moves + 1).is_none();
            self.grid.rewind(moment);
            if caught {
                return Some(atari);
            }
        }
        None
    }

    /// The move that saves a prey whose last liberty is `exit`.
    fn flee(&mut self, exit: Slot, calm: bool, moves: usize) -> Option<Slot> {
        let calm = calm || {
            let captures = self.counter_captures();
            let mut others = captures
                .iter()
                .map(Point::index)
                .filter(|&slot| slot != exit);
            if let Some(capture) = others.find(|&slot| self.survives(slot, false, moves)) {
                return Some(capture);
            }
            captures.is_empty()
        };
        if self.survives(exit, calm, moves) {
            return Some(exit);
        }
        self.can_retake(exit, 1 + usize::from(self.wary))
            .then_some(PASS)
    }

    /// Whether the prey gets away after its owner plays on `slot`.
    #[inline(always)]
    fn survives(&mut self, slot: Slot, calm: bool, moves: usize) -> bool {
        let moment = self.grid.now();
        self.grid.play(slot, self.runner);
        // A plain extension joins nothing, so only its own neighbours matter.
        let plain = calm && self.grid.count_around(slot, self.runner) == 1;
        let plain = plain && self.grid.now() == moment + 1;
        let liberties = if plain {
            self.grid.around(slot, Cell::Empty)
        } else {
            self.grid.liberties(self.prey, 3)
        };
        let survives = match liberties.count {
            0 | 1 => false,
            2 => {
                let hunter = self.runner.opponent();
                let breathes =
                    |next| self.grid.get(next) != hunter || self.grid.has_liberties(next, 2);
                let calm = plain && beside(slot).into_iter().all(breathes);
                self.hunt(liberties, calm, moves + 1).is_none()
            }
            _ => true,
        };
        self.grid.rewind(moment);
        survives
    }

    /// The points where the prey, which is in atari, can capture a neighbour.
    fn counter_captures(&mut self) -> PointSet {
        self.grid.liberties(self.prey, 2);
        let mut neighbours = PointSet::EMPTY;
        for index in 0..self.grid.string().len() {
            let hunters = self
                .grid
                .around(self.grid.string()[index].into(), self.runner.opponent());
            neighbours.extend(
                hunters.at[..hunters.count]
                    .iter()
                    .filter_map(|&slot| Point::from_index(slot)),
            );
        }
        let last_liberty = |stone: Point| {
            if self.grid.had_plenty(stone.index(), 2) {
                return None;
            }
            let liberties = self.grid.liberties(stone.index(), 2);
            Point::from_index(liberties.at[0]).filter(|_| liberties.count == 1)
        };
        neighbours.iter().filter_map(last_liberty).collect()
    }
}

impl Ladders<'_, Board> {
    /// The points that the answers so far depended on. They stand until a move
    /// lands on one of these.
    pub fn zone(&self) -> PointSet {
        with_lifelines(self.grid.board, self.grid.read)
    }
}

impl<B> fmt::Debug for Ladders<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ladders").finish_non_exhaustive()
    }
}
