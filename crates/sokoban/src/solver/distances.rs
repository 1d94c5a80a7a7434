//! Push distances of a lone box to each goal.
//!
//! A distance belongs to a *stance*: a square with the sides of it that the player
//! can walk to. That prices backout conflicts, where a box cuts the player off and
//! must go away and return before it can go on.

use std::rc::Rc;

use super::maze::Maze;
use super::memo::Memo;
use super::meter::Meter;
use super::squares::{Square, Squares};
use crate::direction::Direction;

pub(super) const UNREACHABLE: u16 = u16::MAX;

pub(super) type Stance = u16;

/// A box that can go nowhere and is on no goal.
const HOPELESS: Stance = 0;

#[derive(Debug)]
pub(super) struct Distances<const W: usize> {
    /// Boxes frozen on goals, which count as walls.
    pub(super) frozen: Squares<W>,
    /// The stance for each square and side.
    stances: Vec<[Stance; 4]>,
    /// A row of distances for each stance, in the order of the goals.
    rows: Vec<u16>,
    goals: usize,
    nearest: Vec<u16>,
    /// For each stance, the axes along which no push nears any goal.
    detours: Vec<u8>,
}

impl<const W: usize> Distances<W> {
    pub(super) fn new(maze: &Maze<W>, frozen: Squares<W>) -> Self {
        let open = maze.floor - frozen;
        let mut stances = vec![[HOPELESS; 4]; maze.layout.squares()];
        let mut squares = vec![(0, 0)];
        for square in maze.live.iter() {
            let sides = if frozen.has(square) {
                [0; 4]
            } else {
                maze.sides_among(&open, square)
            };
            let own = &mut stances[usize::from(square)];
            for side in 0..4 {
                own[side] = match sides[..side].iter().position(|&same| same == sides[side]) {
                    Some(earlier) => own[earlier],
                    None if sides[side] == 0 && !maze.goals.has(square) => HOPELESS,
                    None => {
                        squares.push((square, sides[side]));
                        (squares.len() - 1) as Stance
                    }
                };
            }
        }
        // Each push as its axis and the stances before and after, grouped by the latter.
        let mut pushes = Vec::new();
        for (before, &(square, sides)) in squares.iter().enumerate() {
            for way in Direction::ALL
                .into_iter()
                .filter(|way| sides & way.opposite().bit() != 0)
            {
                let to = maze.next(square, way);
                if open.has(to) {
                    let after = stances[usize::from(to)][way.opposite() as usize];
                    pushes.push((usize::from(after), before, way.axis()));
                }
            }
        }
        pushes.sort_unstable();
        let starts: Vec<usize> = (0..=squares.len())
            .map(|at| pushes.partition_point(|push| push.0 < at))
            .collect();

        let goals = maze.goals.len();
        let mut rows = vec![UNREACHABLE; squares.len() * goals];
        let mut detours = vec![0b11; squares.len()];
        let mut queue = Vec::new();
        for (column, goal) in maze.goals.iter().enumerate() {
            queue.clear();
            queue.extend(stances[usize::from(goal)].map(usize::from));
            queue
                .iter()
                .for_each(|stance| rows[stance * goals + column] = 0);
            let mut head = 0;
            while let Some(&after) = queue.get(head) {
                head += 1;
                let distance = rows[after * goals + column] + 1;
                for &(_, before, axis) in &pushes[starts[after]..starts[after + 1]] {
                    let known = &mut rows[before * goals + column];
                    if *known == UNREACHABLE {
                        *known = distance;
                        queue.push(before);
                    }
                    if *known == distance {
                        detours[before] &= !(1 << axis);
                    }
                }
            }
        }
        let least = |row: &[u16]| row.iter().copied().min().unwrap_or(UNREACHABLE);
        let nearest = rows.chunks(goals.max(1)).map(least).collect();
        Self {
            frozen,
            stances,
            rows,
            goals,
            nearest,
            detours,
        }
    }

    /// The stance of a box that was just pushed to `square`.
    pub(super) fn pushed(&self, square: Square, direction: Direction) -> Stance {
        self.stances[usize::from(square)][direction.opposite() as usize]
    }

    /// The stance of a box on `square` for a player in `reach`. Only a push of this
    /// very box changes it.
    pub(super) fn stance(&self, maze: &Maze<W>, square: Square, reach: &Squares<W>) -> Stance {
        let mut sides = maze.sides_in(reach, square);
        let open = (maze.floor - self.frozen).without(square);
        if sides == 0 && maze.is_harmless(&open, square) {
            sides = maze.sides_in(&open, square);
        } else if sides == 0 {
            sides = maze.sides_in(&maze.flood(*reach, &open), square);
        }
        // With no side to reach the box never moves, so any stance is generous.
        self.stances[usize::from(square)][sides.trailing_zeros() as usize % 4]
    }

    pub(super) fn row(&self, stance: Stance) -> &[u16] {
        &self.rows[usize::from(stance) * self.goals..][..self.goals]
    }

    pub(super) fn nearest(&self, stance: Stance) -> u16 {
        self.nearest[usize::from(stance)]
    }

    pub(super) fn is_detour(&self, stance: Stance, axis: usize) -> bool {
        self.detours[usize::from(stance)] >> axis & 1 == 1
    }

    fn bytes(&self) -> usize {
        self.rows.len() * 2 + self.nearest.len() * 3 + self.stances.len() * 8 + W * 8 + 256
    }
}

/// The distances for each set of frozen boxes met so far.
pub(super) struct Atlas<const W: usize> {
    /// With nothing frozen.
    pub(super) plain: Rc<Distances<W>>,
    tables: Memo<Rc<Distances<W>>>,
    bytes_left: usize,
}

impl<const W: usize> Atlas<W> {
    pub(super) fn new(maze: &Maze<W>, bytes: usize) -> Self {
        Self {
            plain: Rc::new(Distances::new(maze, Squares::EMPTY)),
            tables: Memo::new(usize::MAX),
            bytes_left: bytes,
        }
    }

    /// `None` if the table is new and memory is used up. Any table for fewer frozen
    /// boxes then still gives a lower bound.
    pub(super) fn get(
        &mut self,
        maze: &Maze<W>,
        meter: &Meter,
        frozen: Squares<W>,
    ) -> Option<Rc<Distances<W>>> {
        let key = frozen.fingerprint();
        if frozen.is_empty() {
            return Some(Rc::clone(&self.plain));
        }
        if self.tables.get(key).is_none() && self.bytes_left >= self.plain.bytes() {
            let table = Distances::new(maze, frozen);
            meter.note_work(table.rows.len() as u64 / 32);
            self.bytes_left = self.bytes_left.saturating_sub(table.bytes());
            self.tables.insert(key, Rc::new(table));
        }
        self.tables.get(key).cloned()
    }
}
