//! How much one square has to do with another, for relevance cuts.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::distances::Distances;
use super::maze::Maze;
use super::squares::Square;
use super::tuning::{DISTANT_PERCENT, LEAST_DISTANT};
use crate::direction::Direction;

/// Shortest paths over which open floor counts for more than corridors. All costs
/// are in half steps.
pub(super) struct Influence {
    /// For each square and direction, the cost of leaving that way.
    steps: Vec<[u8; 4]>,
    rows: Vec<OnceCell<Vec<u8>>>,
    threshold: u8,
}

impl Influence {
    pub(super) fn new<const W: usize>(maze: &Maze<W>, distances: &Distances<W>) -> Self {
        let step = |from: Square, way: Direction| {
            let takes_box = |way: Direction| {
                maze.live.has(maze.next(from, way))
                    && maze.floor.has(maze.next(from, way.opposite()))
            };
            let to = maze.next(from, way);
            if maze.is_tunnel(from, way) && maze.is_tunnel(to, way) {
                return 0;
            }
            let exit = |side: Direction| {
                u8::from(maze.floor.has(maze.next(from, side))) + u8::from(takes_box(side))
            };
            let exits = exit(way.turned()) + exit(way.turned().opposite());
            let nearest = |square| distances.nearest(distances.pushed(square, way));
            let on_route = takes_box(way) && nearest(to) < nearest(from);
            (if takes_box(way) { 2 } else { 4 }) + if on_route { exits } else { 2 * exits }
        };
        let squares = 0..maze.layout.squares() as Square;
        let mut influence = Self {
            steps: squares
                .clone()
                .map(|from| Direction::ALL.map(|way| step(from, way)))
                .collect(),
            rows: squares.map(|_| OnceCell::new()).collect(),
            threshold: 0,
        };
        // A sample is enough for a mean.
        let boxes = || maze.start_boxes.iter().take(64);
        let pairs = boxes().flat_map(|a| boxes().map(move |b| (a, b)));
        let total: usize = pairs
            .map(|(a, b)| usize::from(influence.between(maze, a, b)))
            .sum();
        let mean = total / boxes().count().pow(2).max(1);
        influence.threshold = (mean * DISTANT_PERCENT / 100).clamp(LEAST_DISTANT, 254) as u8;
        influence
    }

    pub(super) fn is_distant<const W: usize>(&self, maze: &Maze<W>, a: Square, b: Square) -> bool {
        self.between(maze, a, b) > self.threshold && self.between(maze, b, a) > self.threshold
    }

    fn between<const W: usize>(&self, maze: &Maze<W>, from: Square, to: Square) -> u8 {
        let row = self.rows[usize::from(from)].get_or_init(|| {
            let mut row = vec![u8::MAX; self.steps.len()];
            let mut queue = BinaryHeap::from([Reverse((0u8, from))]);
            while let Some(Reverse((cost, at))) = queue.pop() {
                if maze.floor.has(at) && cost < row[usize::from(at)] {
                    row[usize::from(at)] = cost;
                    let onward = |way| {
                        (
                            cost.saturating_add(self.steps[usize::from(at)][way as usize]),
                            maze.next(at, way),
                        )
                    };
                    queue.extend(Direction::ALL.map(|way: Direction| Reverse(onward(way))));
                }
            }
            row
        });
        row[usize::from(to)]
    }
}
