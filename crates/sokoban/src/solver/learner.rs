//! Pattern searches, which choose a few boxes, probe them and file what they find.

use std::rc::Rc;

use go_search::ida::{Budget, Options, Outcome, Search};

use super::distances::{Distances, UNREACHABLE};
use super::memo::Memo;
use super::patterns::Patterns;
use super::position::{Move, Position};
use super::probe::{Probe, Question, Trail};
use super::squares::{Square, Squares};
use super::tuning::{AREA_BOXES, CONFLICT_BOXES, PROBE_NODES};
use super::window::DeadlockTables;
use super::{Context, freeze};
use crate::Enhancement;

/// Everything known about deadlocks and penalties in one level.
pub(super) struct Learner<'a, 'b, const W: usize> {
    context: Context<'a, 'b, W>,
    distances: Rc<Distances<W>>,
    pub(super) patterns: Patterns<W>,
    tables: DeadlockTables,
    /// For each set of boxes probed, whether it was dead.
    areas: Memo<bool>,
    /// For each set of boxes probed, the trail of its solution if it has one.
    trails: Memo<Option<Trail<W>>>,
    search: Search<Move>,
    line: Vec<Option<Position<W>>>,
    slide: Vec<(Move, Position<W>)>,
}

impl<'a, 'b, const W: usize> Learner<'a, 'b, W> {
    pub(super) fn new(
        context: Context<'a, 'b, W>,
        distances: Rc<Distances<W>>,
        bytes: usize,
    ) -> Self {
        let squares = context.maze.layout.squares();
        Self {
            context,
            distances,
            patterns: Patterns::new(squares, bytes / 8),
            tables: DeadlockTables::new(squares, bytes / 8),
            areas: Memo::new(bytes / 4),
            trails: Memo::new(bytes / 2),
            search: Search::new(Options::default()),
            line: Vec::new(),
            slide: Vec::new(),
        }
    }

    /// Whether `mv` leads from `position` to a deadlock of a kind already known.
    pub(super) fn is_fatal(&mut self, position: &Position<W>, mv: Move) -> bool {
        let Context { maze, meter, .. } = self.context;
        let boxes = position.boxes.without(mv.from).with(mv.to);
        self.distances
            .nearest(self.distances.pushed(mv.to, mv.direction))
            == UNREACHABLE
            || self.context.has(Enhancement::Freeze) && freeze::is_fatal(maze, &boxes, mv.to)
            || self
                .patterns
                .is_dead_at(boxes, maze.next(mv.to, mv.direction.opposite()), mv.to)
            || self.context.has(Enhancement::DeadlockTables)
                && self.tables.is_dead(maze, meter, &boxes, mv)
    }

    /// Probes the fence of each enclosed area at the box on `square`, and then all
    /// that the player cannot reach there. True if that finds a deadlock.
    pub(super) fn area_search(
        &mut self,
        position: &Position<W>,
        square: Square,
        nodes: u64,
    ) -> bool {
        let maze = self.context.maze;
        let enclosed = position.enclosed(maze);
        let mut seeds = maze.grown(Squares::of(square)) & enclosed;
        if seeds.is_empty() {
            return false;
        }
        while let Some(seed) = seeds.first() {
            let area = maze.flood(Squares::of(seed), &enclosed);
            seeds -= area;
            if self.learn_if_dead(position, maze.grown(area) & position.boxes, nodes) {
                return true;
            }
        }
        let block = maze.flood(Squares::of(square), &(maze.floor - position.reach));
        self.learn_if_dead(position, block & position.boxes, nodes)
    }

    fn learn_if_dead(&mut self, position: &Position<W>, boxes: Squares<W>, nodes: u64) -> bool {
        if !(2..=AREA_BOXES).contains(&boxes.len()) {
            return false;
        }
        let few = position.keeping(self.context.maze, boxes);
        if let Some(&dead) = self.areas.get(few.key()) {
            return dead;
        }
        let dead =
            self.probe(&few, Question::Deadlock, Budget::nodes(nodes)) == Outcome::Unsolvable;
        self.areas.insert(few.key(), dead);
        if dead {
            self.file(few, Question::Deadlock, None, nodes);
        }
        dead
    }

    /// The deadlock or penalty search: starts with the box on `square`, and keeps
    /// adding the nearest box that stands in the way of the solution so far.
    pub(super) fn conflict_search(
        &mut self,
        position: &Position<W>,
        square: Square,
        question: Question,
    ) {
        let maze = self.context.maze;
        let others = match question {
            Question::Deadlock => position.boxes,
            Question::Penalty => position.boxes - maze.goals,
        };
        let mut boxes = Squares::of(square) & others;
        for _ in 0..CONFLICT_BOXES {
            let few = position.keeping(maze, boxes);
            let key = few.key() ^ question as u64;
            let trail = self.trails.get(key).copied().unwrap_or_else(|| {
                let trail = self.study(few, question);
                self.trails.insert(key, trail);
                trail
            });
            let nearest = |path: Squares<W>| {
                ((path & others) - boxes)
                    .iter()
                    .min_by_key(|&other| maze.layout.steps(square, other))
            };
            match trail.and_then(|trail| nearest(trail.boxes).or_else(|| nearest(trail.player))) {
                Some(next) if !self.context.meter.is_spent() => boxes.insert(next),
                _ => return,
            }
        }
    }

    fn study(&mut self, few: Position<W>, question: Question) -> Option<Trail<W>> {
        let (penalty, trail) = match self.probe(&few, question, Budget::nodes(PROBE_NODES)) {
            Outcome::Unsolvable => (None, None),
            Outcome::Unknown(_) => (Some(self.search.statistics().proved_bound), None),
            Outcome::Solved(line) => (
                Some(line.cost()),
                Some(self.prepare(&few, question).0.trail(line.moves())),
            ),
        };
        if penalty.is_none_or(|penalty| penalty > self.patterns.penalties(&few).disjoint) {
            self.file(few, question, penalty, PROBE_NODES);
        }
        trail
    }

    /// Drops each box without which the finding still holds, and files the rest.
    fn file(&mut self, mut few: Position<W>, question: Question, penalty: Option<u32>, nodes: u64) {
        let budget = Budget::nodes(nodes).max_cost(penalty.map_or(u32::MAX, |penalty| penalty - 1));
        for square in few.boxes.iter() {
            let fewer = few.keeping(self.context.maze, few.boxes.without(square));
            if !self.context.meter.is_spent()
                && self.probe(&fewer, question, budget) == Outcome::Unsolvable
            {
                few = fewer;
            }
        }
        self.patterns.add(&few, penalty);
    }

    fn probe(&mut self, few: &Position<W>, question: Question, budget: Budget) -> Outcome<Move> {
        let (mut probe, search) = self.prepare(few, question);
        let outcome = search.solve(&mut probe, budget);
        self.context
            .meter
            .count_side(self.search.statistics().nodes);
        outcome
    }

    fn prepare(
        &mut self,
        few: &Position<W>,
        question: Question,
    ) -> (Probe<'_, 'b, W>, &mut Search<Move>) {
        self.line.clear();
        self.line.push(Some(*few));
        let probe = Probe {
            context: self.context,
            distances: &self.distances,
            patterns: &mut self.patterns,
            question,
            line: &mut self.line,
            slide: &mut self.slide,
            side_nodes: 0,
        };
        (probe, &mut self.search)
    }
}
