//! A board with a wide margin, so that shapes can be looked up by offset.

use go_board::{Point, PointSet};

const MARGIN: usize = 4;
const CELLS: usize = 1024;

/// A step from one cell to another.
pub(crate) type Step = isize;

pub(crate) const RIGHT: Step = 1;
pub(crate) const UP: Step = 32;
pub(crate) const SIDES: [Step; 4] = [-UP, -RIGHT, RIGHT, UP];

/// A point, or a place up to four steps off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(usize);

impl Cell {
    #[inline(always)]
    pub(crate) fn of(point: Point) -> Cell {
        const SLOTS: usize = Point::SLOTS.next_power_of_two();
        static CELL_OF: [u16; SLOTS] = {
            let (mut cells, mut index) = ([0; SLOTS], 0);
            while index < SLOTS {
                if let Some(point) = Point::from_index(index) {
                    let row = (point.row() + MARGIN) * UP as usize;
                    cells[index] = (row + point.column() + MARGIN) as u16;
                }
                index += 1;
            }
            cells
        };
        Cell(usize::from(CELL_OF[point.index() % SLOTS]))
    }

    #[inline(always)]
    pub(crate) fn step(self, by: Step) -> Cell {
        Cell(self.0.wrapping_add_signed(by))
    }

    pub(crate) fn point(self) -> Option<Point> {
        let (row, column) = (self.0 / UP as usize, self.0 % UP as usize);
        Point::new(column.checked_sub(MARGIN)?, row.checked_sub(MARGIN)?)
    }
}

/// The step at right angles to a step along a line.
#[inline(always)]
pub(crate) fn across(step: Step) -> Step {
    if step.abs() == RIGHT { UP } else { RIGHT }
}

/// One value for each cell.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T>([T; CELLS]);

impl<T: Copy> Grid<T> {
    pub(crate) fn filled(value: T) -> Grid<T> {
        Grid([value; CELLS])
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> T {
        self.0[cell.0 % CELLS]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, cell: Cell, value: T) {
        self.0[cell.0 % CELLS] = value;
    }
}

/// The points, and those of `within` that are at most so many steps through it away.
#[inline(always)]
pub(crate) fn spread(points: PointSet, within: PointSet, steps: usize) -> PointSet {
    let mut reached = points;
    for _ in 0..steps {
        reached |= reached.adjacent() & within;
    }
    reached
}
