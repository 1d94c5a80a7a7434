//! From pushes to a replayed LURD string.

use std::collections::VecDeque;

use crate::Level;
use crate::direction::Direction;

/// A solution that has been replayed by the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    lurd: String,
    optimal: bool,
}

impl Solution {
    /// One letter a step (left, up, right, down), and a capital for a push.
    pub fn lurd(&self) -> &str {
        &self.lurd
    }

    /// The steps that push a box.
    pub fn pushes(&self) -> usize {
        self.lurd.bytes().filter(u8::is_ascii_uppercase).count()
    }

    /// All steps, pushes included.
    pub fn moves(&self) -> usize {
        self.lurd.len()
    }

    /// Whether it is proved that no solution has fewer pushes.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// Joins pushes, each given by the tile of its box, with shortest walks. `None`
    /// unless the rules accept every step and the level ends solved.
    pub(crate) fn replay(
        level: &Level,
        pushes: &[(usize, Direction)],
        optimal: bool,
    ) -> Option<Self> {
        let mut level = level.clone();
        let mut lurd = String::new();
        for &(tile, direction) in pushes {
            let mut steps = walk(&level, level.next(tile, direction.opposite())?)?;
            steps.push(direction.letter().to_ascii_uppercase());
            steps
                .chars()
                .try_for_each(|letter| level.step(letter))
                .ok()?;
            lurd += &steps;
        }
        level.is_solved().then_some(Self { lurd, optimal })
    }
}

fn walk(level: &Level, to: usize) -> Option<String> {
    // Searching from the far end leaves each square pointing the way there.
    let mut onward = vec![None; level.tiles.len()];
    let mut queue = VecDeque::from([to]);
    while level.player != to && onward[level.player].is_none() {
        let at = queue.pop_front()?;
        for direction in Direction::ALL {
            let next = level.next(at, direction)?;
            let tile = level.tiles[next];
            if tile.inside && !tile.has_box && onward[next].is_none() {
                onward[next] = Some(direction.opposite());
                queue.push_back(next);
            }
        }
    }
    let (mut at, mut steps) = (level.player, String::new());
    while at != to {
        steps.push(onward[at]?.letter());
        at = level.next(at, onward[at]?)?;
    }
    Some(steps)
}
