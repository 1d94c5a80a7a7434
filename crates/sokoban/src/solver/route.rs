//! Where one box can be taken while all the others stay.

use super::maze::Maze;
use super::meter::Meter;
use super::position::{Move, Position};
use super::squares::{Square, Squares};
use crate::direction::Direction;

/// A square that the box has reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub(super) square: Square,
    /// The side of the box on which the player stands.
    pub(super) side: Direction,
    pub(super) steps: u16,
    parent: u16,
}

const ORIGIN: u16 = u16::MAX;

/// What a route may do.
#[derive(Clone, Copy)]
pub(super) struct Errand<const W: usize> {
    pub(super) from: Square,
    /// The sides of the box that the player can reach at first.
    pub(super) sides: u8,
    /// Floor without the other boxes.
    pub(super) open: Squares<W>,
    /// Where the box may go.
    pub(super) allowed: Squares<W>,
    pub(super) pull: bool,
}

impl<const W: usize> Errand<W> {
    pub(super) fn push(maze: &Maze<W>, position: &Position<W>, from: Square) -> Self {
        let open = (maze.floor - position.boxes).with(from);
        let sides = maze.sides_in(&position.reach, from);
        Self {
            from,
            sides,
            open,
            allowed: open & maze.live,
            pull: false,
        }
    }

    pub(super) fn pull(maze: &Maze<W>, position: &Position<W>, from: Square) -> Self {
        let push = Self::push(maze, position, from);
        Self {
            allowed: push.open,
            pull: true,
            ..push
        }
    }
}

/// A breadth-first search, with its memory kept between errands.
#[derive(Debug, Default)]
pub(super) struct Router {
    stops: Vec<Stop>,
    /// For each square, the sides from which the box has been moved on.
    tried: Vec<u8>,
}

impl Router {
    /// Visits stops in order of steps, and returns the first that `wanted` accepts.
    pub(super) fn find<const W: usize>(
        &mut self,
        maze: &Maze<W>,
        meter: &Meter,
        errand: &Errand<W>,
        mut wanted: impl FnMut(Stop) -> bool,
    ) -> Option<Stop> {
        self.stops.clear();
        self.tried.clear();
        self.tried.resize(maze.layout.squares(), 0);
        let sides = errand.sides & useful_sides(maze, errand, errand.from);
        self.advance(maze, errand, (errand.from, sides), ORIGIN, 0);
        let mut head = 0;
        let found = loop {
            let Some(&stop) = self.stops.get(head) else {
                break None;
            };
            head += 1;
            if wanted(stop) {
                break Some(stop);
            }
            let Stop { square, side, .. } = stop;
            let untried = useful_sides(maze, errand, square) & !self.tried[usize::from(square)];
            let possible = untried & maze.sides_joining(square, side);
            let mut sides = side.bit();
            if possible & !sides != 0 {
                sides = maze.near_sides(&errand.open, square)[side as usize];
            }
            if possible & !sides != 0 {
                let player = Squares::of(maze.next(square, side));
                sides = maze.sides_in(&maze.flood(player, &errand.open.without(square)), square);
            }
            self.advance(
                maze,
                errand,
                (square, sides & untried),
                head as u16 - 1,
                stop.steps,
            );
        };
        meter.count_side(head as u64);
        found
    }

    fn advance<const W: usize>(
        &mut self,
        maze: &Maze<W>,
        errand: &Errand<W>,
        (from, sides): (Square, u8),
        parent: u16,
        steps: u16,
    ) {
        self.tried[usize::from(from)] |= sides;
        for side in Direction::ALL
            .into_iter()
            .filter(|side| sides & side.bit() != 0)
        {
            let square = maze.next(from, if errand.pull { side } else { side.opposite() });
            self.stops.push(Stop {
                square,
                side,
                steps: steps + 1,
                parent,
            });
        }
    }

    /// A goal macro that takes the box to `target` in the fewest pushes.
    pub(super) fn deliver<const W: usize>(
        &mut self,
        maze: &Maze<W>,
        meter: &Meter,
        errand: &Errand<W>,
        target: Square,
    ) -> Option<Move> {
        let stop = self.find(maze, meter, errand, |stop| stop.square == target)?;
        Some(Move {
            from: errand.from,
            to: target,
            direction: stop.side.opposite(),
            delivers: true,
            pushes: stop.steps,
        })
    }

    /// The single pushes that make up a move.
    pub(super) fn unfold<const W: usize>(
        &mut self,
        maze: &Maze<W>,
        position: &Position<W>,
        mv: Move,
    ) -> Option<Vec<Move>> {
        let errand = Errand::push(maze, position, mv.from);
        let arrived = |stop: Stop| stop.square == mv.to && stop.side == mv.direction.opposite();
        let last = self.find(maze, &Meter::new(0, |_| false), &errand, arrived)?;
        let stops =
            std::iter::successors(Some(&last), |stop| self.stops.get(usize::from(stop.parent)));
        let mut pushes: Vec<_> = stops
            .map(|stop| {
                Move::push(
                    maze.next(stop.square, stop.side),
                    stop.square,
                    stop.side.opposite(),
                )
            })
            .collect();
        pushes.reverse();
        Some(pushes)
    }
}

/// The sides from which a box on `square` could be moved.
fn useful_sides<const W: usize>(maze: &Maze<W>, errand: &Errand<W>, square: Square) -> u8 {
    let room = maze.sides_in(&errand.allowed, square);
    if errand.pull {
        let backs_off = |side: Direction| errand.open.has(maze.next(maze.next(square, side), side));
        Direction::ALL
            .into_iter()
            .filter(|&side| backs_off(side))
            .fold(0, |bits, side| bits | side.bit())
            & room
    } else {
        (room << 2 | room >> 2) & maze.sides_in(&errand.open, square)
    }
}
