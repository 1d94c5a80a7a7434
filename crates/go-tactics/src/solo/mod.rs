//! One-player questions: the fewest moves in a row that achieve something.

mod approach;
mod eye;
mod link;

use std::fmt;

use go_board::{Board, Color, Point, PointSet};
use go_search::ida::{self, Budget, Options, Problem, Search};

use crate::reading::{common_owner, owner};
use crate::zone::with_lifelines;
use crate::{Limits, QuestionError};

/// Table memory for each node allowed, and its bounds.
const TABLE_BYTES: (u64, u64, u64) = (32, 1 << 12, 1 << 24);

/// The answer to a one-player question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    moves: Option<Vec<Point>>,
    impossible: bool,
    zone: PointSet,
    nodes: u64,
}

impl Plan {
    /// A shortest line, or `None` if it is impossible or unknown.
    pub fn moves(&self) -> Option<&[Point]> {
        self.moves.as_deref()
    }

    /// Whether no line within [`Limits::depth`] works, as against the nodes running out.
    pub fn is_impossible(&self) -> bool {
        self.impossible
    }

    /// The points that the answer depended on. Keep it until a move lands on one.
    pub fn zone(&self) -> PointSet {
        self.zone
    }

    /// The positions examined.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// Answers one-player questions by IDA*, within the depth and nodes of its limits.
///
/// ```
/// use go_board::Board;
/// use go_tactics::Planner;
///
/// // White has two liberties, but Black must play E1 before it can fill D1.
/// let board: Board = ". . . . . .
///                     . . . . . .
///                     . . . . . .
///                     X X X X X .
///                     O O O O X .
///                     . O O . . .".parse()?;
/// let plan = Planner::default().capture(&board, "A2".parse()?)?;
/// assert_eq!(plan.moves(), Some(&["E1".parse()?, "D1".parse()?, "A1".parse()?][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Planner {
    search: Search<Point>,
    budget: Budget,
}

impl Planner {
    /// A planner that keeps within these limits.
    pub fn new(limits: Limits) -> Planner {
        let (per_node, least, most) = TABLE_BYTES;
        let bytes = limits.nodes.saturating_mul(per_node).clamp(least, most);
        let options = Options::default()
            .with(ida::Enhancement::Macros, true)
            .table_bytes(bytes as usize);
        let longest = limits.depth.min(Point::SLOTS) as u32;
        Planner {
            search: Search::new(options),
            budget: Budget::nodes(limits.nodes).max_cost(longest),
        }
    }

    /// The fewest moves that capture the string on `stone`: its liberties and the
    /// approach moves. No move may put the attacker's stones in atari, except to
    /// capture something or to fill the string's last eye.
    pub fn capture(&mut self, board: &Board, stone: Point) -> Result<Plan, QuestionError> {
        let attacker = !owner(board, stone)?;
        Ok(self.solve(board, attacker, approach::Approach { prey: stone }))
    }

    /// The fewest moves that make the strings on `a` and `b` one, capturing what
    /// is in the way if that is quicker.
    pub fn connect(&mut self, board: &Board, a: Point, b: Point) -> Result<Plan, QuestionError> {
        let color = common_owner(board, a, b)?;
        Ok(self.solve(board, color, link::Link { ends: [a, b] }))
    }

    /// The fewest moves that make `point` a true eye for `color`, with none of its
    /// walls in atari. An enemy stone on the point has to be captured.
    pub fn make_eye(
        &mut self,
        board: &Board,
        color: Color,
        point: Point,
    ) -> Result<Plan, QuestionError> {
        if !board.size().contains(point) {
            return Err(QuestionError::OffBoard(point));
        }
        if board.stone(point) == Some(color) {
            return Err(QuestionError::Occupied(point));
        }
        Ok(self.solve(board, color, eye::Eye { point }))
    }

    fn solve(&mut self, board: &Board, color: Color, aim: impl Aim) -> Plan {
        let mut solo = Solo {
            board: board.snapshot(),
            color,
            aim,
            touched: PointSet::EMPTY,
        };
        // The opponent is not answering, so no ko ban binds.
        solo.board.pass();
        let outcome = self.search.solve(&mut solo, self.budget);
        let near = (solo.touched | solo.touched.adjacent()) & board.size().points();
        Plan {
            impossible: outcome == ida::Outcome::Unsolvable,
            moves: match outcome {
                ida::Outcome::Solved(line) => Some(line.moves().to_vec()),
                _ => None,
            },
            zone: with_lifelines(board, near),
            nodes: self.search.statistics().nodes,
        }
    }
}

impl Default for Planner {
    fn default() -> Planner {
        Planner::new(Limits::default())
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner")
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

/// What the one player wants.
trait Aim {
    /// Moves that are surely needed: 0 only at the goal, `None` if it is out of reach.
    /// Adds the points that this rests on to `touched`.
    fn least_moves(&self, board: &Board, color: Color, touched: &mut PointSet) -> Option<usize>;

    /// The points worth playing.
    fn points(&self, board: &Board, color: Color) -> PointSet;

    /// Whether this legal move is allowed.
    fn allows(&self, _board: &mut Board, _color: Color, _point: Point) -> bool {
        true
    }

    /// A move that has to be played some time, and loses nothing by coming first.
    fn inevitable(&self, _board: &Board, _color: Color) -> Option<Point> {
        None
    }

    /// Lower for a move that gains directly.
    fn rank(&self, _board: &Board, _point: Point) -> i32 {
        0
    }
}

struct Solo<A> {
    board: Board,
    color: Color,
    aim: A,
    touched: PointSet,
}

impl<A: Aim> Problem for Solo<A> {
    type Move = Point;

    fn is_goal(&mut self) -> bool {
        self.lower_bound() == Some(0)
    }

    fn lower_bound(&mut self) -> Option<u32> {
        self.aim
            .least_moves(&self.board, self.color, &mut self.touched)
            .map(|moves| moves as u32)
    }

    fn moves(&mut self, moves: &mut Vec<Point>) {
        let points = self.aim.points(&self.board, self.color);
        self.touched |= points;
        let (board, color) = (&mut self.board, self.color);
        moves.extend(
            points.iter().filter(|&point| {
                board.is_legal(color, point) && self.aim.allows(board, color, point)
            }),
        );
    }

    fn play(&mut self, point: Point) -> u32 {
        if self.board.play(self.color, point).is_err() {
            self.board.pass();
        }
        1
    }

    fn undo(&mut self, _: Point) {
        self.board.undo();
    }

    fn key(&mut self) -> Option<u64> {
        Some(self.board.hash())
    }

    fn rank(&mut self, point: Point) -> i32 {
        self.aim.rank(&self.board, point)
    }

    fn macros(&mut self, moves: &mut Vec<Point>) -> bool {
        if let Some(point) = self.aim.inevitable(&self.board, self.color) {
            moves.retain(|&other| other == point);
        }
        false
    }
}

/// The liberties of the strings among `stones` that have at most `most`.
fn liberties_of_weak(board: &Board, stones: PointSet, most: usize) -> PointSet {
    let weak: PointSet = stones
        .iter()
        .filter(|&stone| (1..=most).contains(&board.liberty_count(stone)))
        .collect();
    board.whole_chains(weak).adjacent() & board.empty_points()
}
