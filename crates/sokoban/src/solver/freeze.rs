//! Boxes that can never move again.

use super::maze::Maze;
use super::squares::{Square, Squares};
use crate::direction::Direction;

/// The boxes that walls, pairs of dead squares and each other block on both axes.
pub(super) fn frozen<const W: usize>(maze: &Maze<W>, mut boxes: Squares<W>) -> Squares<W> {
    loop {
        let blocked = |way: Direction| {
            maze.stuck[way.axis()] | maze.shifted(boxes, way) | maze.shifted(boxes, way.opposite())
        };
        let still = boxes & blocked(Direction::Left) & blocked(Direction::Up);
        if still == boxes {
            return boxes;
        }
        boxes = still;
    }
}

/// A quick test that the box on `square` must pass to be frozen. If a pushed box
/// fails it, the push has frozen nothing.
pub(super) fn is_wedged<const W: usize>(
    maze: &Maze<W>,
    boxes: &Squares<W>,
    square: Square,
) -> bool {
    let sides = maze.sides_in(boxes, square);
    (0..2).all(|axis| maze.stuck[axis].has(square) || sides & 0b101 << axis != 0)
}

/// Whether the push to `square` has frozen a box off the goals.
pub(super) fn is_fatal<const W: usize>(maze: &Maze<W>, boxes: &Squares<W>, square: Square) -> bool {
    is_wedged(maze, boxes, square) && !frozen(maze, *boxes).within(maze.goals)
}
