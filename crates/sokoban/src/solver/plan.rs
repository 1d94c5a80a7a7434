//! A packing order, and how well a position stands along it.

use super::Context;
use super::backward::Step;
use super::maze::Maze;
use super::position::Position;
use super::squares::{Square, Squares};

/// Less is better, field by field. The measures follow Shoham and Schaeffer's FESS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Standing {
    /// Steps of the order still to do.
    pub(super) steps_left: u16,
    /// Boxes that the rest of the order would wall in before it could use them.
    pub(super) stranded: u16,
    /// Areas that the player cannot reach.
    pub(super) enclosures: u16,
    /// Unpacked boxes that cut another off from the goals.
    pub(super) blockers: u16,
}

impl Standing {
    pub(super) fn improves_on(self, start: Self) -> bool {
        let opener = self.enclosures < start.enclosures || self.blockers < start.blockers;
        self < start || (self.steps_left == start.steps_left && opener)
    }

    pub(super) fn is_as_open_as(self, other: Self) -> bool {
        self.stranded <= other.stranded
            && self.enclosures <= other.enclosures
            && self.blockers <= other.blockers
    }
}

pub(super) struct Plan<const W: usize> {
    steps: Vec<Step>,
    /// The squares that the order has filled before each step, and after the last.
    filled: Vec<Squares<W>>,
    /// For each step, the squares from which a box can serve it.
    supply: Vec<Squares<W>>,
    /// For each step, the squares from which a new box can serve it or a later one.
    useful: Vec<Squares<W>>,
    /// For each square, the squares that a box on it cuts off from every goal.
    shadows: Vec<Squares<W>>,
}

impl<const W: usize> Plan<W> {
    pub(super) fn new(Context { maze, meter, .. }: Context<W>, steps: Vec<Step>) -> Self {
        let (mut filled, mut supply) = (vec![Squares::EMPTY], Vec::new());
        let mut now = Squares::EMPTY;
        for step in &steps {
            supply.push(match step.from {
                Some(from) => Squares::of(from),
                None => maze.sources(Squares::of(step.to), maze.floor - now),
            });
            now = step
                .from
                .map_or(now, |from| now.without(from))
                .with(step.to);
            filled.push(now);
        }
        let mut useful = vec![Squares::EMPTY; steps.len() + 1];
        for (index, step) in steps.iter().enumerate().rev() {
            useful[index] = useful[index + 1];
            if step.from.is_none() {
                useful[index] |= supply[index];
            }
        }
        let mut shadows = vec![Squares::EMPTY; maze.layout.squares()];
        for square in maze.live.iter().take_while(|_| !meter.is_spent()) {
            meter.note_work(W as u64);
            let served = maze.sources(maze.goals.without(square), maze.floor.without(square));
            shadows[usize::from(square)] = (maze.live - served).without(square);
        }
        Self {
            steps,
            filled,
            supply,
            useful,
            shadows,
        }
    }

    pub(super) fn standing(&self, maze: &Maze<W>, position: &Position<W>) -> Standing {
        let done = self
            .filled
            .iter()
            .rposition(|filled| filled.within(position.boxes))
            .unwrap_or(0);
        let loose = position.boxes - self.filled[done];
        let blocks = |&square: &Square| self.shadows[usize::from(square)].meets(loose);
        Standing {
            steps_left: (self.steps.len() - done) as u16,
            stranded: self.stranded(loose, done) as u16,
            enclosures: maze.regions(position.enclosed(maze)).count() as u16,
            blockers: loose.iter().filter(blocks).count() as u16,
        }
    }

    /// The squares that count as packed at a standing.
    pub(super) fn packed(&self, standing: Standing) -> Squares<W> {
        self.filled[self.steps.len() - usize::from(standing.steps_left)]
    }

    /// The square to fill next, and the squares from which a box can fill it.
    pub(super) fn next(&self, standing: Standing) -> Option<(Square, Squares<W>)> {
        let done = self.steps.len() - usize::from(standing.steps_left);
        Some((self.steps.get(done)?.to, self.supply[done]))
    }

    /// The worst excess of boxes that are of no use from some step on over the boxes
    /// that the steps before it take.
    fn stranded(&self, loose: Squares<W>, done: usize) -> usize {
        let (mut taken, mut worst, mut last) = (0, 0, Squares::EMPTY);
        for (step, &useful) in self.steps[done..].iter().zip(&self.useful[done..]) {
            let late = loose - useful;
            if late != last {
                worst = worst.max(late.len().saturating_sub(taken));
                last = late;
            }
            taken += usize::from(step.from.is_none());
        }
        worst
    }
}
