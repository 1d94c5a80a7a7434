//! The search in stages along a packing order.
//!
//! Each stage is an IDA* search from a checkpoint for positions that stand better,
//! and those become checkpoints in turn. Progress may be false, so no checkpoint
//! is given up: they are grouped by standing, the groups share the nodes, and a
//! checkpoint that comes up again is searched to its next threshold.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use go_search::ida::{Budget, Outcome, Search};

use super::distances::Atlas;
use super::learner::Learner;
use super::matching::{Matching, Scratch};
use super::plan::{Plan, Standing};
use super::position::{Move, Position};
use super::stage::{Find, Stage};
use super::tuning::{
    GROUP_HANDICAP, PROBE_NODES, SECOND_THRESHOLD, THRESHOLD_STEP, THRESHOLD_WEIGHT, TURN_NODES,
};
use super::{Context, Ending, freeze};
use crate::Enhancement;

struct Checkpoint<const W: usize> {
    parent: usize,
    find: Find<W>,
    threshold: u32,
}

/// The checkpoints of one standing.
#[derive(Default)]
struct Group {
    /// Weight, squares out of the player's reach, and index: the least goes first.
    queue: BinaryHeap<Reverse<(u32, usize, usize)>>,
    nodes: u64,
}

#[derive(Default)]
struct Agenda<const W: usize> {
    checkpoints: Vec<Checkpoint<W>>,
    groups: BTreeMap<Standing, Group>,
    /// The groups that have a checkpoint waiting, best first.
    waiting: Vec<Standing>,
    /// What the checkpoints take, reckoned the same on every machine.
    bytes: usize,
}

impl<const W: usize> Agenda<W> {
    fn add(&mut self, parent: usize, find: Find<W>) {
        // Twice the size, as vectors grow by doubling.
        self.bytes += 2 * (16 * W + 96) + 8 * find.line.len() + 32;
        self.checkpoints.push(Checkpoint {
            parent,
            find,
            threshold: 0,
        });
        self.enqueue(self.checkpoints.len() - 1);
    }

    fn enqueue(&mut self, index: usize) {
        let Checkpoint {
            find, threshold, ..
        } = &self.checkpoints[index];
        let weight = find.price + threshold * THRESHOLD_WEIGHT;
        let queue = &mut self.groups.entry(find.standing).or_default().queue;
        queue.push(Reverse((weight, 64 * W - find.position.reach.len(), index)));
        if let Err(at) = self.waiting.binary_search(&find.standing) {
            self.waiting.insert(at, find.standing);
        }
    }

    /// The next checkpoint of the group that is furthest behind its share. A group's
    /// share shrinks with its stranded boxes and with each group that outdoes it.
    fn next(&mut self) -> Option<usize> {
        const MOST_OUTDONE: usize = 8;
        let mut leaders: Vec<Standing> = Vec::new();
        let (at, standing) =
            self.waiting
                .iter()
                .copied()
                .enumerate()
                .min_by_key(|&(_, standing)| {
                    let outdone = leaders
                        .iter()
                        .filter(|leader| leader.is_as_open_as(standing))
                        .count();
                    if outdone < MOST_OUTDONE {
                        leaders.push(standing);
                    }
                    let nodes = self.groups[&standing].nodes + GROUP_HANDICAP;
                    nodes.saturating_mul((1 + outdone as u64) * (1 + u64::from(standing.stranded)))
                })?;
        let queue = &mut self.groups.get_mut(&standing)?.queue;
        let Reverse((_, _, index)) = queue.pop()?;
        if queue.is_empty() {
            self.waiting.remove(at);
        }
        Some(index)
    }

    /// The moves from the start to a checkpoint.
    fn line(&self, index: usize) -> Vec<Move> {
        let parent = |&at: &usize| (at != 0).then(|| self.checkpoints[at].parent);
        let chain: Vec<usize> = std::iter::successors(Some(index), parent).collect();
        chain
            .iter()
            .rev()
            .flat_map(|&at| &self.checkpoints[at].find.line)
            .copied()
            .collect()
    }
}

/// Searches along one packing order until `nodes` or `bytes` are used up.
pub(super) fn search<'a, 'b, const W: usize>(
    context: Context<'a, 'b, W>,
    learner: &mut Learner<'a, 'b, W>,
    atlas: &mut Atlas<W>,
    plan: &Plan<W>,
    (nodes, bytes): (u64, usize),
) -> Ending {
    let Context { maze, meter, .. } = context;
    let end = meter.nodes().saturating_add(nodes);
    let plain = atlas.plain.clone();
    let mut stage = Stage::new(context, learner, &plain, plan, bytes / 8);
    let mut search = Search::new(context.options().table_bytes(bytes / 4));
    let mut agenda = Agenda::default();
    let position = Position::start(maze);
    let standing = plan.standing(maze, &position);
    agenda.add(
        0,
        Find {
            line: Vec::new(),
            position,
            standing,
            price: 0,
        },
    );
    while meter.nodes() < end && agenda.bytes < bytes / 2 && !meter.is_spent() {
        let Some(index) = agenda.next() else {
            return Ending::Exhausted;
        };
        let before = meter.nodes();
        meter.count();
        let Checkpoint {
            find: Find {
                position, standing, ..
            },
            threshold,
            ..
        } = agenda.checkpoints[index];
        if !is_dead(context, stage.learner, atlas, &position, threshold) {
            stage.begin(position, standing, threshold);
            let budget = Budget::nodes(end - before).first_threshold(threshold);
            if let Outcome::Solved(last) = search.solve(&mut stage, budget) {
                let mut moves = agenda.line(index);
                moves.extend(last.moves().iter().map(|&(mv, _)| mv));
                return Ending::Solved(moves);
            }
            if stage.unfinished {
                agenda.checkpoints[index].threshold =
                    SECOND_THRESHOLD.max(threshold + THRESHOLD_STEP);
                agenda.enqueue(index);
            }
            stage
                .finds
                .drain(..)
                .for_each(|find| agenda.add(index, find));
        }
        agenda.groups.entry(standing).or_default().nodes += meter.nodes() - before + TURN_NODES;
    }
    Ending::Unfinished
}

/// The deadlock tests that are too slow for every node. The slowest waits until a
/// checkpoint has earned a second search.
fn is_dead<const W: usize>(
    context: Context<W>,
    learner: &mut Learner<W>,
    atlas: &mut Atlas<W>,
    position: &Position<W>,
    threshold: u32,
) -> bool {
    let Context { maze, meter, .. } = context;
    if learner.patterns.is_dead(position) {
        true
    } else if threshold == 0 && context.has(Enhancement::Matching) {
        let distances = atlas.get(
            maze,
            meter,
            freeze::frozen(maze, position.boxes & maze.goals),
        );
        meter.note_work(position.boxes.len().pow(2) as u64 / 16);
        let mut matching = Matching::empty(distances.unwrap_or_else(|| atlas.plain.clone()));
        !matching.rebuild(maze, position, &mut Scratch::default())
    } else if threshold == SECOND_THRESHOLD && context.has(Enhancement::PatternSearches) {
        let fence =
            position.boxes & maze.beside(position.enclosed(maze)) & maze.beside(position.reach);
        fence
            .iter()
            .any(|square| learner.area_search(position, square, 2 * PROBE_NODES))
    } else {
        false
    }
}
