//! The solver's entry points, and what all its parts share.

mod backward;
mod corral;
mod distances;
mod freeze;
mod goal_room;
mod influence;
mod learner;
mod matching;
mod maze;
mod memo;
mod meter;
mod patterns;
mod plan;
mod position;
mod probe;
mod rounds;
mod route;
mod squares;
mod stage;
mod staged;
#[cfg(test)]
mod tests;
mod tuning;
mod whole;
mod window;

use go_search::ida::{self, Options};

use self::maze::{Layout, Maze};
use self::meter::Meter;
use self::position::{Move, Position};
use self::rounds::Rounds;
use self::route::Router;
use self::squares::Squares;
use crate::{Enhancement, Level, Settings, Solution};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A solution, replayed.
    Solved(Solution),
    /// It is proved that there is no solution.
    Unsolvable,
    /// The node budget ran out.
    OutOfNodes,
    /// The caller stopped the search.
    Stopped,
    /// The solver's line failed its replay, which is a fault in this crate.
    ReplayFailed,
}

/// A verdict and the work behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How the search ended.
    pub verdict: Verdict,
    /// Positions visited, with `side_nodes` included.
    pub nodes: u64,
    /// Positions visited by pattern, window, route and backward searches.
    pub side_nodes: u64,
}

/// Solves a level within the settings' budget.
pub fn solve(level: &Level, settings: &Settings) -> Report {
    solve_until(level, settings, |_| false)
}

/// Like [`solve`], but tells `stop` the node count every few thousand nodes, and
/// gives up when it returns true.
pub fn solve_until(level: &Level, settings: &Settings, stop: impl FnMut(u64) -> bool) -> Report {
    let meter = Meter::new(settings.nodes, stop);
    Report {
        verdict: judge(level, *settings, &meter),
        nodes: meter.nodes(),
        side_nodes: meter.side_nodes(),
    }
}

fn judge(level: &Level, settings: Settings, meter: &Meter) -> Verdict {
    if level.is_solved() {
        return Solution::replay(level, &[], true).map_or(Verdict::ReplayFailed, Verdict::Solved);
    }
    if level
        .tiles
        .iter()
        .any(|tile| !tile.inside && tile.goal != tile.has_box)
    {
        return Verdict::Unsolvable;
    }
    // Sets of squares are as wide as the level needs, in words.
    match Layout::new(level).squares().div_ceil(64) {
        ..=5 => run::<5>(level, settings, meter),
        6..=16 => run::<16>(level, settings, meter),
        _ => run::<64>(level, settings, meter),
    }
}

/// How one search of a level ended.
enum Ending {
    Solved(Vec<Move>),
    Unsolvable,
    /// Nothing is left to search, but that proves nothing.
    Exhausted,
    Unfinished,
}

/// What every part of the solver shares.
#[derive(Clone, Copy)]
struct Context<'a, 'b, const W: usize> {
    maze: &'a Maze<W>,
    meter: &'a Meter<'b>,
    settings: Settings,
}

impl<const W: usize> Context<'_, '_, W> {
    fn has(&self, enhancement: Enhancement) -> bool {
        self.settings.has(enhancement)
    }

    fn options(&self) -> Options {
        Options::plain()
            .with(ida::Enhancement::Table, self.has(Enhancement::Table))
            .with(ida::Enhancement::Ordering, self.has(Enhancement::Ordering))
    }

    /// Adds the pushes worth trying. `needed` are the goals that must be filled.
    fn pushes(&self, position: &Position<W>, needed: Squares<W>, moves: &mut Vec<Move>) {
        position.pushes(self.maze, moves);
        self.prune_corrals(position, needed, moves);
    }

    fn prune_corrals(&self, position: &Position<W>, needed: Squares<W>, moves: &mut Vec<Move>) {
        if self.has(Enhancement::Corrals) {
            corral::prune(self.maze, position, needed, moves);
        }
    }

    fn cross_tunnels(&self, position: &Position<W>, moves: &mut [Move]) {
        if self.has(Enhancement::TunnelMacros) {
            for mv in moves.iter_mut().filter(|mv| mv.pushes == 1 && !mv.delivers) {
                *mv = position.through_tunnel(self.maze, *mv);
            }
        }
    }
}

fn run<const W: usize>(level: &Level, settings: Settings, meter: &Meter) -> Verdict {
    let maze = &Maze::<W>::new(level);
    let mut rounds = Rounds::new(Context {
        maze,
        meter,
        settings,
    });
    match rounds.run() {
        Ending::Solved(moves) if !meter.is_over() => finish(level, maze, moves, rounds.lower_bound)
            .map_or(Verdict::ReplayFailed, Verdict::Solved),
        Ending::Unsolvable => Verdict::Unsolvable,
        _ if meter.was_stopped() => Verdict::Stopped,
        _ => Verdict::OutOfNodes,
    }
}

fn finish<const W: usize>(
    level: &Level,
    maze: &Maze<W>,
    mut moves: Vec<Move>,
    lower_bound: u32,
) -> Option<Solution> {
    // A run of one box becomes one move, which unfolds by its shortest route.
    moves.dedup_by(|later, earlier| {
        let same_box = later.from == earlier.to;
        if same_box {
            *earlier = Move {
                from: earlier.from,
                ..*later
            };
        }
        same_box
    });
    let (mut position, mut router, mut pushes) =
        (Position::start(maze), Router::default(), Vec::new());
    for mv in moves {
        for push in router.unfold(maze, &position, mv)? {
            pushes.push((maze.layout.tile(push.from), push.direction));
            position = position.after(maze, push);
        }
    }
    Solution::replay(level, &pushes, pushes.len() <= lower_bound as usize)
}
