//! Minmatching: the cheapest assignment of boxes to goals, repaired after each push.

use std::rc::Rc;

use super::distances::{Distances, Stance, UNREACHABLE};
use super::maze::Maze;
use super::position::{Move, Position};
use super::squares::{Square, Squares};
use crate::direction::Direction;

const NOBODY: u16 = u16::MAX;
const INFINITE: i32 = i32::MAX / 2;

/// Box number `i` and goal number `i`, side by side so that one copy saves both.
#[derive(Clone, Copy, Debug)]
struct Slot {
    square: Square,
    stance: Stance,
    /// The goal of this box.
    goal: u16,
    /// The box of this goal.
    holder: u16,
    /// The goal's dual price. Each box holds a goal that is cheapest for it at
    /// these prices, which is what makes the assignment optimal.
    price: i32,
}

/// Working space for one search for a cheaper assignment.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// For each goal: the least cost of reaching it, by which box, and whether final.
    paths: Vec<(i32, u16, bool)>,
}

#[derive(Debug)]
pub(super) struct Matching<const W: usize> {
    pub(super) distances: Rc<Distances<W>>,
    slots: Vec<Slot>,
}

impl<const W: usize> Matching<W> {
    pub(super) fn empty(distances: Rc<Distances<W>>) -> Self {
        Self {
            distances,
            slots: Vec::new(),
        }
    }

    /// Matches from nothing. False if some box is left without a goal.
    pub(super) fn rebuild(
        &mut self,
        maze: &Maze<W>,
        position: &Position<W>,
        scratch: &mut Scratch,
    ) -> bool {
        self.slots.clear();
        self.slots.extend(position.boxes.iter().map(|square| Slot {
            square,
            stance: self.distances.stance(maze, square, &position.reach),
            goal: NOBODY,
            holder: NOBODY,
            price: 0,
        }));
        (0..self.slots.len()).all(|index| self.assign(index, scratch))
    }

    /// Becomes `parent` with one box moved. False if some box is left without a goal.
    pub(super) fn follow(&mut self, parent: &Self, mv: Move, scratch: &mut Scratch) -> bool {
        self.distances.clone_from(&parent.distances);
        self.slots.clone_from(&parent.slots);
        let index = self.index(mv.from);
        let slot = &mut self.slots[index];
        slot.square = mv.to;
        let before = self.distances.row(slot.stance)[usize::from(slot.goal)];
        slot.stance = self.distances.pushed(mv.to, mv.direction);
        let goal = usize::from(slot.goal);
        // No goal can have come nearer by more than the pushes made.
        if before.checked_sub(mv.pushes) == Some(self.distances.row(slot.stance)[goal]) {
            return true;
        }
        self.slots[goal].holder = NOBODY;
        self.assign(index, scratch)
    }

    /// Gives box `index` a goal along the cheapest chain of swaps, by Dijkstra's method.
    fn assign(&mut self, index: usize, scratch: &mut Scratch) -> bool {
        let paths = &mut scratch.paths;
        paths.clear();
        paths.resize(self.slots.len(), (INFINITE, NOBODY, false));
        let (mut mover, mut base) = (index, 0);
        let (mut goal, length) = loop {
            let row = self.distances.row(self.slots[mover].stance);
            let (mut best, mut least) = (0, i64::from(INFINITE) * 2);
            for (goal, ((path, slot), &distance)) in
                paths.iter_mut().zip(&self.slots).zip(row).enumerate()
            {
                if path.2 {
                    continue;
                }
                let cost = base + i32::from(distance) + slot.price;
                if distance != UNREACHABLE && cost < path.0 {
                    *path = (cost, mover as u16, false);
                }
                // Among equals a free goal comes first, as it ends the search.
                let order = i64::from(path.0) * 2 + i64::from(slot.holder != NOBODY);
                if order < least {
                    (best, least) = (goal, order);
                }
            }
            if least >= i64::from(INFINITE) * 2 {
                return false;
            }
            let Slot { holder, price, .. } = self.slots[best];
            if holder == NOBODY {
                break (best, paths[best].0);
            }
            paths[best].2 = true;
            mover = usize::from(holder);
            base = paths[best].0
                - price
                - i32::from(self.distances.row(self.slots[mover].stance)[best]);
        };
        for (slot, path) in self
            .slots
            .iter_mut()
            .zip(&*paths)
            .filter(|(_, path)| path.2)
        {
            slot.price += length - path.0;
        }
        loop {
            let mover = usize::from(paths[goal].1);
            self.slots[goal].holder = mover as u16;
            goal = usize::from(std::mem::replace(&mut self.slots[mover].goal, goal as u16));
            if mover == index {
                return true;
            }
        }
    }

    fn index(&self, square: Square) -> usize {
        self.slots
            .iter()
            .position(|slot| slot.square == square)
            .unwrap_or(0)
    }

    pub(super) fn cost(&self) -> u32 {
        let distance = |slot: &Slot| self.distances.row(slot.stance)[usize::from(slot.goal)];
        self.slots
            .iter()
            .map(|slot| u32::from(distance(slot)))
            .sum()
    }

    /// The distance of the moving box from its goal, before and after the move.
    pub(super) fn progress(&self, mv: Move) -> (u16, u16) {
        let slot = self.slots[self.index(mv.from)];
        let distance = |stance| self.distances.row(stance)[usize::from(slot.goal)];
        (
            distance(slot.stance),
            distance(self.distances.pushed(mv.to, mv.direction)),
        )
    }

    /// The boxes in linear conflicts. Of two neighbours, one must first move across
    /// their line. If that nears no goal for either, the pair costs two more pushes.
    pub(super) fn linear_conflicts(&self, maze: &Maze<W>, boxes: Squares<W>) -> Squares<W> {
        let mut paired = Squares::EMPTY;
        for way in [Direction::Right, Direction::Down] {
            let loose = boxes - paired;
            for first in (loose & maze.shifted(loose, way.opposite())).iter() {
                let pair = [first, maze.next(first, way)];
                let hindered = |&square: &Square| {
                    !paired.has(square)
                        && self
                            .distances
                            .is_detour(self.slots[self.index(square)].stance, 1 - way.axis())
                };
                if !pair.iter().all(|&square| maze.goals.has(square)) && pair.iter().all(hindered) {
                    paired |= pair.into_iter().collect();
                }
            }
        }
        paired
    }
}
