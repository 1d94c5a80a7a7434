//! The small problem of a pattern search: a few boxes alone on the board.

use go_search::ida::Problem;

use super::distances::{Distances, UNREACHABLE};
use super::maze::Maze;
use super::patterns::Patterns;
use super::position::{Move, Position};
use super::squares::{Square, Squares};
use super::{Context, freeze};
use crate::Enhancement;
use crate::direction::Direction;

/// What a probe asks. Boxes vanish on the way, which can only help, so a probe
/// that fails proves a deadlock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// Can every box get free? Pushes cost nothing.
    Deadlock,
    /// How many pushes are wasted in taking each box to any goal?
    Penalty,
}

pub(super) struct Probe<'a, 'b, const W: usize> {
    pub(super) context: Context<'a, 'b, W>,
    pub(super) distances: &'a Distances<W>,
    pub(super) patterns: &'a mut Patterns<W>,
    pub(super) question: Question,
    /// The position after each move, or `None` for a deadlock.
    pub(super) line: &'a mut Vec<Option<Position<W>>>,
    /// The pushes of the last glide, each with the position after it.
    pub(super) slide: &'a mut Vec<(Move, Position<W>)>,
    pub(super) side_nodes: u64,
}

/// The squares that a probe's solution needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail<const W: usize> {
    pub(super) boxes: Squares<W>,
    pub(super) player: Squares<W>,
}

impl<const W: usize> Probe<'_, '_, W> {
    fn now(&self) -> Option<&Position<W>> {
        self.line.last()?.as_ref()
    }

    /// Pushes beyond those that a move saves.
    fn waste(&self, mv: Move) -> u32 {
        let nearest = |square| {
            u32::from(
                self.distances
                    .nearest(self.distances.pushed(square, mv.direction)),
            )
        };
        (nearest(mv.to) + u32::from(mv.pushes)).saturating_sub(nearest(mv.from))
    }

    /// Looks for pushes that take a box to a goal and waste nothing. If there are such,
    /// it returns true and leaves them in `self.slide`.
    fn glide(&mut self, position: &Position<W>, from: Square) -> bool {
        let maze = self.context.maze;
        let mut seen = Squares::<W>::EMPTY;
        // Directions before this one have been tried from the box's square.
        let mut first = 0;
        self.slide.clear();
        loop {
            let (from, now) = self
                .slide
                .last()
                .map_or((from, position), |(mv, now)| (mv.to, now));
            let pushes = Direction::ALL[first..]
                .iter()
                .map(|&way| Move::push(from, maze.next(from, way), way));
            let mut open = pushes
                .filter(|mv| maze.live.has(mv.to) && !now.boxes.has(mv.to) && !seen.has(mv.to));
            match open.find(|&mv| {
                now.reach.has(maze.next(from, mv.direction.opposite())) && self.waste(mv) == 0
            }) {
                Some(mv) => {
                    let next = now.after(maze, mv);
                    self.slide.push((mv, next));
                    self.side_nodes += 1;
                    if maze.goals.has(mv.to) {
                        return true;
                    }
                    seen.insert(mv.to);
                    first = 0;
                }
                None => match self.slide.pop() {
                    Some((mv, _)) => first = mv.direction as usize + 1,
                    None => return false,
                },
            }
        }
    }

    /// Plays a solution from the start of the line and notes where it goes.
    pub(super) fn trail(&mut self, solution: &[Move]) -> Trail<W> {
        let maze = self.context.maze;
        let mut trail = Trail {
            boxes: Squares::EMPTY,
            player: Squares::EMPTY,
        };
        for &mv in solution {
            let Some(&position) = self.now() else { break };
            if mv.delivers {
                self.glide(&position, mv.from);
            } else {
                self.slide.clear();
                self.slide.push((mv, position));
            }
            let (others, mut player) = (position.boxes.without(mv.from), position.player);
            for (push, _) in self.slide.iter() {
                let stand = maze.next(push.from, push.direction.opposite());
                trail.boxes |= Squares::of(stand).with(push.to);
                trail.player |= walk(maze, maze.floor - others.with(push.from), player, stand);
                player = push.from;
            }
            self.play(mv);
        }
        trail
    }
}

/// The squares of one shortest walk.
fn walk<const W: usize>(maze: &Maze<W>, open: Squares<W>, from: Square, to: Square) -> Squares<W> {
    let mut path = Squares::of(to);
    if from == to {
        return path;
    }
    let (mut waves, mut wave) = (Vec::with_capacity(32), Squares::of(from));
    while !wave.has(to) && waves.last() != Some(&wave) {
        waves.push(wave);
        wave = maze.grown(wave) & open;
    }
    let mut at = to;
    for wave in waves.iter().rev() {
        at = Direction::ALL
            .map(|way| maze.next(at, way))
            .into_iter()
            .find(|&next| wave.has(next))
            .unwrap_or(at);
        path.insert(at);
    }
    path
}

impl<const W: usize> Problem for Probe<'_, '_, W> {
    type Move = Move;

    fn is_goal(&mut self) -> bool {
        self.now()
            .is_some_and(|position| position.boxes.within(self.context.maze.goals))
    }

    fn lower_bound(&mut self) -> Option<u32> {
        self.now().map(|_| 0)
    }

    fn refined_bound(&mut self, _: u32) -> Option<u32> {
        let position = *self.now()?;
        Some(match self.question {
            Question::Deadlock => 0,
            Question::Penalty => self.patterns.penalties(&position).disjoint,
        })
    }

    fn moves(&mut self, moves: &mut Vec<Move>) {
        let Some(&position) = self.now() else { return };
        if self.question == Question::Penalty {
            // Taking a box off at no cost can only help, so it is no choice.
            for from in position.boxes.iter() {
                if self.glide(&position, from)
                    && let Some(&(last, _)) = self.slide.last()
                {
                    return moves.push(Move {
                        from,
                        delivers: true,
                        pushes: 0,
                        ..last
                    });
                }
            }
        }
        self.context.pushes(&position, Squares::EMPTY, moves);
    }

    fn rank(&mut self, mv: Move) -> i32 {
        let Some(position) = self.now() else { return 0 };
        let maze = self.context.maze;
        let outward = position.reach.has(mv.to);
        let same_box = maze.next(position.player, mv.direction) == mv.from;
        -4 * i32::from(outward) - 2 * i32::from(same_box) + i32::from(self.waste(mv) > 0)
    }

    fn play(&mut self, mv: Move) -> u32 {
        let maze = self.context.maze;
        let next = self.now().copied().and_then(|position| {
            let boxes = position.boxes.without(mv.from);
            let player = maze.next(mv.to, mv.direction.opposite());
            if self.question == Question::Penalty && maze.goals.has(mv.to) {
                let mut next = position.keeping(maze, boxes);
                next.player = player;
                return Some(next);
            }
            let boxes = boxes.with(mv.to);
            if self
                .distances
                .nearest(self.distances.pushed(mv.to, mv.direction))
                == UNREACHABLE
                || self.context.has(Enhancement::Freeze) && freeze::is_fatal(maze, &boxes, mv.to)
                || self.patterns.is_dead_at(boxes, player, mv.to)
            {
                return None;
            }
            let next = position.after(maze, mv);
            if self.question == Question::Penalty {
                return Some(next);
            }
            // A box is free once it touches no other box and no enclosed area.
            let bound = boxes & maze.beside(maze.floor - next.reach);
            Some(if bound == boxes {
                next
            } else {
                next.keeping(maze, bound)
            })
        });
        self.line.push(next);
        if self.question == Question::Penalty && !mv.delivers {
            self.waste(mv)
        } else {
            0
        }
    }

    fn undo(&mut self, _: Move) {
        self.line.pop();
    }

    fn key(&mut self) -> Option<u64> {
        self.now().map(Position::key)
    }

    fn take_side_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.side_nodes)
    }
}
