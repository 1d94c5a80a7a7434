//! One stage of a packing order: an IDA* problem that looks for any progress.
//!
//! Costs here are not pushes but prices. They say how unlikely a move is to be the
//! right one, so that a threshold admits long runs of one box but few changes of box.

use go_search::ida::Problem;

use super::Context;
use super::distances::Distances;
use super::learner::Learner;
use super::memo::Memo;
use super::plan::{Plan, Standing};
use super::position::{Move, Position};
use super::route::{Errand, Router};
use super::squares::{Square, Squares};
use super::tuning::{
    NEW_BOX_PRICE, RETREAT_PRICE, SAME_BOX_PRICE, STAGE_DELIVERIES, STAGE_PROBE_NODES,
    UNPACK_PRICE, UNRELATED_PRICE,
};
use crate::Enhancement;
use crate::direction::Direction;

/// Bounds the memory of one stage.
const MAX_FINDS: usize = 4096;

/// A position that stands better than the stage's start.
pub(super) struct Find<const W: usize> {
    pub(super) line: Vec<Move>,
    pub(super) position: Position<W>,
    pub(super) standing: Standing,
    pub(super) price: u32,
}

/// One position of the current line.
#[derive(Clone, Copy)]
struct Ply<const W: usize> {
    position: Position<W>,
    /// The parent's until `refined_bound` has run.
    standing: Standing,
    /// The price of the line so far.
    paid: u32,
    dead: bool,
}

/// A move with its price.
pub(super) type Priced = (Move, u32);

pub(super) struct Stage<'a, 'b, 'c, const W: usize> {
    context: Context<'a, 'b, W>,
    pub(super) learner: &'c mut Learner<'a, 'b, W>,
    distances: &'c Distances<W>,
    plan: &'c Plan<W>,
    pub(super) finds: Vec<Find<W>>,
    /// Whether the threshold held back a move.
    pub(super) unfinished: bool,
    found_before: Memo<()>,
    threshold: u32,
    deliveries: usize,
    plies: Vec<Ply<W>>,
    line: Vec<Move>,
    pushes: Vec<Move>,
    router: Router,
}

impl<'a, 'b, 'c, const W: usize> Stage<'a, 'b, 'c, W> {
    pub(super) fn new(
        context: Context<'a, 'b, W>,
        learner: &'c mut Learner<'a, 'b, W>,
        distances: &'c Distances<W>,
        plan: &'c Plan<W>,
        bytes: usize,
    ) -> Self {
        Self {
            context,
            learner,
            distances,
            plan,
            finds: Vec::new(),
            unfinished: false,
            found_before: Memo::new(bytes),
            threshold: 0,
            deliveries: 0,
            plies: Vec::new(),
            line: Vec::new(),
            pushes: Vec::new(),
            router: Router::default(),
        }
    }

    pub(super) fn begin(&mut self, position: Position<W>, standing: Standing, threshold: u32) {
        self.plies.clear();
        self.plies.push(Ply {
            position,
            standing,
            paid: 0,
            dead: false,
        });
        (self.threshold, self.deliveries, self.unfinished) = (threshold, 0, false);
    }

    fn now(&self) -> &Ply<W> {
        &self.plies[self.plies.len() - 1]
    }

    /// Adds goal macros for the next step of the order: for the nearest few boxes at
    /// the stage's start, and elsewhere for one.
    fn add_deliveries(&mut self, moves: &mut Vec<Priced>) {
        let Context { maze, meter, .. } = self.context;
        let Ply {
            position, standing, ..
        } = *self.now();
        let Some((target, supply)) = self.plan.next(standing) else {
            return;
        };
        let movable: Squares<W> = self.pushes.iter().map(|mv| mv.from).collect();
        if position.boxes.has(target) || !movable.meets(supply) {
            return;
        }
        // Most boxes fail even for a player who can jump, which is far quicker to test.
        let open = maze.floor - position.boxes;
        let near = maze.sources(Squares::of(target), open);
        let mut candidates: Vec<Square> = (movable & supply & maze.beside(near)).iter().collect();
        candidates.sort_by_key(|&from| maze.layout.steps(from, target));
        let enough = if self.line.is_empty() {
            STAGE_DELIVERIES
        } else {
            1
        };
        for from in candidates {
            let sets_out = |way: Direction| {
                near.has(maze.next(from, way)) && open.has(maze.next(from, way.opposite()))
            };
            if Direction::ALL.into_iter().any(sets_out) {
                let mut errand = Errand::push(maze, &position, from);
                errand.allowed &= maze.sources(near, errand.open);
                moves.extend(
                    self.router
                        .deliver(maze, meter, &errand, target)
                        .map(|mv| (mv, 0)),
                );
            }
            if moves.len() == enough {
                break;
            }
        }
        self.deliveries += moves.len();
    }

    /// Adds the pushes that the threshold can pay for.
    fn add_pushes(&mut self, moves: &mut Vec<Priced>) {
        let maze = self.context.maze;
        let Ply {
            position,
            standing,
            paid,
            ..
        } = *self.now();
        self.context
            .prune_corrals(&position, maze.goals, &mut self.pushes);
        self.context.cross_tunnels(&position, &mut self.pushes);
        let pushed = self.line.last().map(|mv| mv.to);
        let choices = self
            .pushes
            .iter()
            .filter(|mv| Some(mv.from) != pushed)
            .count()
            .max(1) as u64;
        let new_box = NEW_BOX_PRICE + choices.pow(4).ilog2();
        let packed = self.plan.packed(standing);
        let parent = self
            .plies
            .iter()
            .rev()
            .nth(1)
            .filter(|_| self.context.has(Enhancement::RelevanceCuts));
        for &mv in &self.pushes {
            let was_possible = |parent: &Ply<W>| {
                parent
                    .position
                    .reach
                    .has(maze.next(mv.from, mv.direction.opposite()))
                    && !parent.position.boxes.has(maze.next(mv.from, mv.direction))
            };
            let mut price = SAME_BOX_PRICE;
            if Some(mv.from) != pushed {
                price = new_box
                    + UNPACK_PRICE * u32::from(packed.has(mv.from))
                    + UNRELATED_PRICE * u32::from(parent.is_some_and(was_possible));
            }
            let nearest = |square: Square| {
                self.distances
                    .nearest(self.distances.pushed(square, mv.direction))
            };
            price += RETREAT_PRICE * u32::from(nearest(mv.to) > nearest(mv.from));
            if paid + price <= self.threshold {
                moves.push((mv, price));
            } else {
                self.unfinished = true;
            }
        }
    }
}

impl<const W: usize> Problem for Stage<'_, '_, '_, W> {
    type Move = Priced;

    fn is_goal(&mut self) -> bool {
        self.now().position.boxes == self.context.maze.goals
    }

    fn lower_bound(&mut self) -> Option<u32> {
        (!self.now().dead).then_some(0)
    }

    fn key(&mut self) -> Option<u64> {
        Some(self.now().position.key())
    }

    fn refined_bound(&mut self, _: u32) -> Option<u32> {
        let ([.., parent, ply], Some(mv)) = (&mut self.plies[..], self.line.last()) else {
            return Some(0);
        };
        ply.standing = self.plan.standing(self.context.maze, &ply.position);
        let dead = ply.standing.enclosures > parent.standing.enclosures
            && self.context.has(Enhancement::PatternSearches)
            && self
                .learner
                .area_search(&ply.position, mv.to, STAGE_PROBE_NODES);
        (!dead).then_some(0)
    }

    fn moves(&mut self, moves: &mut Vec<Priced>) {
        let Ply {
            position,
            standing,
            paid,
            ..
        } = *self.now();
        if standing.improves_on(self.plies[0].standing) {
            // What lies beyond is another stage's business.
            if self.finds.len() < MAX_FINDS && self.found_before.insert(position.key(), ()) {
                self.finds.push(Find {
                    line: self.line.clone(),
                    position,
                    standing,
                    price: paid,
                });
            }
            return;
        }
        self.pushes.clear();
        position.pushes(self.context.maze, &mut self.pushes);
        if self.context.has(Enhancement::GoalMacros) && self.deliveries < STAGE_DELIVERIES {
            self.add_deliveries(moves);
        }
        // No goal cut at the start: something may have to be done before the delivery.
        if moves.is_empty() || self.line.is_empty() || !self.context.has(Enhancement::GoalCuts) {
            self.add_pushes(moves);
        }
    }

    fn rank(&mut self, (_, price): Priced) -> i32 {
        price as i32
    }

    fn play(&mut self, (mv, price): Priced) -> u32 {
        self.context.meter.count();
        let mut ply = *self.now();
        ply.dead = self.learner.is_fatal(&ply.position, mv);
        if !ply.dead {
            ply.position = ply.position.after(self.context.maze, mv);
            ply.paid += price;
        }
        self.plies.push(ply);
        self.line.push(mv);
        price
    }

    fn undo(&mut self, _: Priced) {
        self.plies.pop();
        self.line.pop();
    }

    fn should_stop(&mut self) -> bool {
        self.context.meter.is_spent()
    }
}
