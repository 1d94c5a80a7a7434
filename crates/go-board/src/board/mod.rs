//! A position: stones, chains, liberties and the ko.

mod chain;
mod play;

pub use chain::Chain;
pub use play::IllegalMove;

use crate::{ByColor, Color, Point, PointSet, Size, Symmetry, zobrist};

/// A power of two, so that a mask stands in for the bounds check.
const CELLS: usize = Point::SLOTS.next_power_of_two();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Stone(Color),
    Empty,
    Border,
}

/// One slot of the grid. The counts hold only at a chain's anchor.
#[derive(Clone, Copy, Debug)]
struct Cell {
    content: Content,
    /// The stone that stands for the chain; the border slot `NOWHERE` without one.
    anchor: Point,
    /// The stones of a chain form a ring.
    next: Point,
    stones: u16,
    liberties: u16,
}

const NOWHERE: Point = Point(0);

impl Cell {
    const fn without_stone(content: Content) -> Cell {
        Cell {
            content,
            anchor: NOWHERE,
            next: NOWHERE,
            stones: 0,
            liberties: 0,
        }
    }
}

/// What `undo` needs beside the cells that a move overwrote.
#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    overwritten: usize,
    hash: u64,
    ko: Option<(Color, Point)>,
}

/// A position with exact undo. Either colour may play at any time.
///
/// Every chain has a liberty. The only history that binds is the simple ko;
/// [`Game`](crate::Game) knows superko. Playing and undoing allocate nothing
/// once the board has been that deep. Boards are equal when their stones and ko
/// are.
///
/// A diagram parses as a board, with `X` for Black and `O` for White:
///
/// ```
/// use go_board::{Board, Color};
///
/// let mut board: Board = ". . .
///                         X . .
///                         O . .".parse()?;
/// assert_eq!(board.play(Color::Black, "B1".parse()?), Ok(1));
/// board.undo();
/// assert_eq!(board.liberty_count("A1".parse()?), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Board {
    size: Size,
    cells: [Cell; CELLS],
    stones: ByColor<PointSet>,
    hash: u64,
    ko: Option<(Color, Point)>,
    overwritten: Vec<(Point, Cell)>,
    checkpoints: Vec<Checkpoint>,
}

/// Why some stones are not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The board does not have this point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// Both colours claim this point.
    #[error("{0} holds a stone of each colour")]
    BothColors(Point),
    /// The chain on this point could not stay on the board.
    #[error("the chain at {0} has no liberty")]
    NoLiberty(Point),
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Board {
        let mut cells = [Cell::without_stone(Content::Border); CELLS];
        for point in size.points() {
            cells[point.index()].content = Content::Empty;
        }
        Board {
            size,
            cells,
            stones: ByColor::default(),
            hash: zobrist::empty_board(size),
            ko: None,
            overwritten: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    /// A position with these stones, no ko and nothing to undo.
    pub fn from_stones(size: Size, black: PointSet, white: PointSet) -> Result<Board, SetupError> {
        let stones = black | white;
        let breathing = (size.points() - stones).adjacent();
        let smothered = |own: PointSet| own - (own & breathing).flood(own);
        if let Some(point) = (stones - size.points()).first() {
            return Err(SetupError::OffBoard(point));
        }
        if let Some(point) = (black & white).first() {
            return Err(SetupError::BothColors(point));
        }
        if let Some(point) = (smothered(black) | smothered(white)).first() {
            return Err(SetupError::NoLiberty(point));
        }
        Ok(Board::with_stones(size, ByColor::new(black, white)))
    }

    fn with_stones(size: Size, stones: ByColor<PointSet>) -> Board {
        let mut board = Board::new(size);
        for color in Color::BOTH {
            for point in stones[color] {
                board.add_stone(color, point);
            }
        }
        board.overwritten.clear();
        board
    }

    /// A copy with nothing to undo, which is cheaper than `clone` late in a game.
    pub fn snapshot(&self) -> Board {
        Board {
            overwritten: Vec::new(),
            checkpoints: Vec::new(),
            ..*self
        }
    }

    /// The position turned or mirrored, with nothing to undo.
    pub fn transformed(&self, symmetry: Symmetry) -> Board {
        let turn = |point| symmetry.apply(self.size, point);
        let stones = ByColor::from_fn(|color| self.stones[color].iter().map(turn).collect());
        Board {
            ko: self.ko.map(|(color, point)| (color, turn(point))),
            ..Board::with_stones(self.size, stones)
        }
    }

    /// The position with the colours swapped, with nothing to undo.
    pub fn inverted(&self) -> Board {
        let stones = ByColor::from_fn(|color| self.stones[!color]);
        Board {
            ko: self.ko.map(|(color, point)| (!color, point)),
            ..Board::with_stones(self.size, stones)
        }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on this point; `None` if it is empty or off the board.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        match self.cell(point).content {
            Content::Stone(color) => Some(color),
            _ => None,
        }
    }

    /// Whether the point is on the board and holds no stone.
    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.cell(point).content == Content::Empty
    }

    /// All stones of one colour.
    #[inline]
    pub fn stones(&self, color: Color) -> PointSet {
        self.stones[color]
    }

    /// All stones.
    #[inline]
    pub fn occupied(&self) -> PointSet {
        self.stones[Color::Black] | self.stones[Color::White]
    }

    /// All empty points.
    #[inline]
    pub fn empty_points(&self) -> PointSet {
        self.size.points() - self.occupied()
    }

    /// The points beside this one: below, left, right, above.
    #[inline]
    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + Clone + use<> {
        self.size.neighbours(point)
    }

    /// The points diagonal to this one.
    #[inline]
    pub fn diagonals(&self, point: Point) -> impl Iterator<Item = Point> + Clone + use<> {
        self.size.diagonals(point)
    }

    /// The point where this colour may not retake a ko now.
    #[inline]
    pub fn ko(&self, color: Color) -> Option<Point> {
        self.ko
            .filter(|&(banned, _)| banned == color)
            .map(|(_, point)| point)
    }

    /// A hash of the size and the stones, the same in every version.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// [`hash`](Board::hash) with the ko and the side to move: a key for search.
    #[inline]
    pub fn situation_hash(&self, to_move: Color) -> u64 {
        self.hash
            ^ zobrist::to_move(to_move)
            ^ self
                .ko
                .map_or(0, |(color, point)| zobrist::ko(color, point))
    }

    /// Whether the point looks like this colour's eye: empty, with own stones on
    /// all sides, and under two enemy diagonals (none at the edge).
    #[inline]
    pub fn is_eye(&self, color: Color, point: Point) -> bool {
        let walled =
            |p: Point| [Content::Stone(color), Content::Border].contains(&self.cell(p).content);
        if !self.is_empty(point) || !point.beside().into_iter().all(walled) {
            return false;
        }
        let corners = point.corners().map(|p| self.cell(p).content);
        let enemies = corners
            .iter()
            .filter(|&&content| content == Content::Stone(!color))
            .count();
        enemies + usize::from(corners.contains(&Content::Border)) < 2
    }

    #[inline]
    fn cell(&self, point: Point) -> &Cell {
        &self.cells[point.index() % CELLS]
    }

    /// Opens a cell for writing, keeping what it held for `undo`.
    #[inline]
    fn edit(&mut self, point: Point) -> &mut Cell {
        let cell = &mut self.cells[point.index() % CELLS];
        self.overwritten.push((point, *cell));
        cell
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        (self.size, self.stones, self.ko) == (other.size, other.stones, other.ko)
    }
}

impl Eq for Board {}
