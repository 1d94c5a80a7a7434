//! The fixed geometry of an open fight.

use go_board::{Move, Point, PointMap, PointSet};

use super::cells::{ByCell, Cell, Cells};
use crate::frame::Frame;
use crate::zone::MOST_POINTS;

// Cells below these are points of the frame.
pub(super) const PASS: Cell = 251;
pub(super) const OPEN: Cell = 252;
pub(super) const HAVEN: Cell = 253;
pub(super) const WALL: Cell = 254;
pub(super) const EDGE: Cell = 255;

/// Steps to the four neighbours and then the four diagonals, each clockwise.
/// Diagonal `i` lies between neighbours `i` and `i + 1`.
pub(super) const STEPS: [(isize, isize); 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, -1),
    (-1, 1),
];

pub(super) struct Arena {
    pub(super) points: Vec<Point>,
    pub(super) cell: PointMap<Cell>,
    /// What lies at each of [`STEPS`].
    pub(super) ring: ByCell<[Cell; 8]>,
    /// The cells whose pattern a stone here changes.
    pub(super) nearby: ByCell<Cells>,
    /// The line from the edge, 0 to 3.
    pub(super) line: ByCell<u8>,
    /// Steps from the group, 0 to 4.
    pub(super) remoteness: ByCell<u8>,
}

impl Arena {
    /// `None` if the frame has too many points.
    pub(super) fn new(frame: &Frame, group: PointSet) -> Option<Arena> {
        // Empty points come first, so that most sets fit in one word.
        let points: Vec<Point> = frame
            .empty
            .iter()
            .chain(frame.attackers | frame.defenders)
            .collect();
        if points.len() > MOST_POINTS {
            return None;
        }
        let mut cell = PointMap::filled(OPEN);
        frame.wall.iter().for_each(|point| cell[point] = WALL);
        frame.haven.iter().for_each(|point| cell[point] = HAVEN);
        (0..)
            .zip(&points)
            .for_each(|(index, &point)| cell[point] = index);
        let (mut ring, mut nearby) = (ByCell::filled([EDGE; 8]), ByCell::filled(Cells::NONE));
        let (mut line, mut remoteness) = (ByCell::filled(0), ByCell::filled(4));
        for &point in &points {
            let here = cell[point];
            ring[here] = STEPS.map(|(right, up)| {
                frame
                    .size
                    .offset(point, right, up)
                    .map_or(EDGE, |to| cell[to])
            });
            nearby[here] = points
                .iter()
                .filter(|to| to.distance(point) <= 2)
                .map(|&to| cell[to])
                .collect();
            line[here] = frame.size.line(point).min(4) as u8 - 1;
        }
        let mut reached = group;
        for steps in 0..4 {
            let next = (reached | reached.adjacent()) & frame.inside();
            for point in next {
                remoteness[cell[point]] = remoteness[cell[point]].min(steps);
            }
            reached = next;
        }
        Some(Arena {
            points,
            cell,
            ring,
            nearby,
            line,
            remoteness,
        })
    }

    #[inline]
    pub(super) fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        let [a, b, c, d, ..] = self.ring[cell];
        [a, b, c, d]
    }

    #[inline]
    pub(super) fn diagonals(&self, cell: Cell) -> [Cell; 4] {
        let [.., a, b, c, d] = self.ring[cell];
        [a, b, c, d]
    }

    /// Only a cycle lasts this many moves.
    pub(super) fn longest_game(&self) -> usize {
        3 * self.points.len() + 20
    }

    pub(super) fn to_move(&self, cell: Cell) -> Move {
        self.points
            .get(usize::from(cell))
            .map_or(Move::Pass, |&point| point.into())
    }
}
