//! Problems as books give them: stones in a corner, and little else.

mod analysis;
mod exactly;
mod selectively;
mod target;

use go_board::{Board, Color, Point, PointSet};

pub use analysis::{Analysis, Variation};

use crate::frame::Frame;
use crate::read::owner;
use crate::{NoStone, Status, zone};

/// The most empty points in a region that is chosen for exact search.
const WALLED_POINTS: usize = 26;
const SUPPOSED_POINTS: usize = 20;

/// What is known of a problem beyond its stones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    first: Option<Color>,
    target: Option<Point>,
    goal: Option<Goal>,
    region: Option<PointSet>,
}

impl Hints {
    /// Who moves first. Otherwise it is Black, as in the books, unless the
    /// target and the goal say differently.
    #[must_use]
    pub fn with_first(self, first: Color) -> Hints {
        Hints {
            first: Some(first),
            ..self
        }
    }

    /// A stone of the group whose life is in question.
    #[must_use]
    pub fn with_target(self, target: Point) -> Hints {
        Hints {
            target: Some(target),
            ..self
        }
    }

    /// What the first player wants.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Hints {
        Hints {
            goal: Some(goal),
            ..self
        }
    }

    /// Where the players may play. Stones elsewhere stand, and empty points
    /// elsewhere are the attacker's.
    #[must_use]
    pub fn with_region(self, region: PointSet) -> Hints {
        Hints {
            region: Some(region),
            ..self
        }
    }
}

/// What the first player wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// To save the target.
    Live,
    /// To kill it.
    Kill,
}

/// What keeps the fight inside its region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boundary {
    /// A solid wall of stones.
    Walled,
    /// The supposition that everything outside is the attacker's.
    Supposed,
    /// Nothing: the group may escape, and the search is selective.
    Open,
}

/// Why a position is not a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The target is not a stone.
    #[error(transparent)]
    NoStone(#[from] NoStone),
    /// No stone could be the target.
    #[error("there is no group to save or to kill")]
    NoGroup,
    /// The hints ask a player to kill its own stones or save the opponent's.
    #[error("{0} moves first, so the goal does not fit the stone on {1}")]
    WrongGoal(Color, Point),
    /// The target is not in the region.
    #[error("the target on {0} is outside the region")]
    TargetOutside(Point),
    /// The region has this many points that may be played on or captured.
    #[error("the region has {0} points besides the target's string, and the limit is 63")]
    RegionTooLarge(usize),
}

/// A position with its side to move, its target and its region.
#[derive(Clone, Debug)]
pub struct Problem {
    board: Board,
    first: Color,
    frame: Frame,
    boundary: Boundary,
    is_region_given: bool,
    /// The stones of which the defender must keep some.
    group: PointSet,
    is_about_string: bool,
}

impl Problem {
    /// Works out whatever `hints` leaves open. Choosing a target takes a few
    /// short searches.
    ///
    /// # Errors
    ///
    /// If there is no group, or the hints contradict the board or one another.
    pub fn new(board: &Board, hints: &Hints) -> Result<Problem, ProblemError> {
        let for_goal = |color: Color| {
            hints
                .goal
                .map(|goal| if goal == Goal::Live { color } else { !color })
        };
        let target = match hints.target {
            Some(target) => target,
            None => {
                let defender = for_goal(hints.first.unwrap_or(Color::Black));
                target::choose(board, defender, hints.region).ok_or(ProblemError::NoGroup)?
            }
        };
        let defender = owner(board, target)?;
        let first = hints.first.or(for_goal(defender)).unwrap_or(Color::Black);
        if for_goal(defender).is_some_and(|fitting| fitting != first) {
            return Err(ProblemError::WrongGoal(first, target));
        }
        let (frame, boundary) = match hints.region {
            Some(region) => (
                given_frame(board, target, defender, region)?,
                Boundary::Supposed,
            ),
            None => find_frame(board, target, defender),
        };
        let group = match boundary {
            Boundary::Walled => frame.defenders,
            _ => zone::group(board, target, defender) & frame.defenders | frame.target_string(),
        };
        let is_about_string = boundary != Boundary::Open && target::is_spare(&frame, group);
        Ok(Problem {
            board: board.snapshot(),
            is_region_given: hints.region.is_some(),
            group: if is_about_string {
                frame.target_string()
            } else {
                group
            },
            is_about_string,
            first,
            frame,
            boundary,
        })
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Who moves first.
    pub fn first(&self) -> Color {
        self.first
    }

    /// A stone of the group whose life is in question.
    pub fn target(&self) -> Point {
        self.frame.target
    }

    /// The stones in question. They live if any of them does.
    pub fn group(&self) -> PointSet {
        self.group
    }

    /// Whether the group lives whoever moves, so that only the target's string is at stake.
    pub fn is_about_string(&self) -> bool {
        self.is_about_string
    }

    /// A verdict in a player's words, such as `White dies`.
    pub fn fate(&self, status: Status) -> String {
        let (defender, target) = (self.defender(), self.target());
        match status {
            Status::Dead if self.is_about_string => {
                format!("{defender} lives, but loses the stones at {target}")
            }
            Status::Alive if self.is_about_string => {
                format!("{defender} keeps the stones at {target}")
            }
            Status::Alive => format!("{defender} lives"),
            Status::Dead => format!("{defender} dies"),
            Status::Ko { first_threat } => format!("ko, and {first_threat} needs the first threat"),
            other => other.to_string(),
        }
    }

    /// Who owns the target.
    pub fn defender(&self) -> Color {
        self.frame.defender
    }

    /// What the first player wants.
    pub fn goal(&self) -> Goal {
        if self.first == self.defender() {
            Goal::Live
        } else {
            Goal::Kill
        }
    }

    /// The points that may be played on, and the stones that may be captured.
    pub fn region(&self) -> PointSet {
        self.frame.inside()
    }

    /// What keeps the fight inside the region.
    pub fn boundary(&self) -> Boundary {
        self.boundary
    }
}

fn given_frame(
    board: &Board,
    target: Point,
    defender: Color,
    region: PointSet,
) -> Result<Frame, ProblemError> {
    if !region.contains(target) {
        return Err(ProblemError::TargetOutside(target));
    }
    let string = board.whole_chains(target.into());
    let mut frame = Frame::new(board, target, defender, region | string);
    frame.wall |= std::mem::take(&mut frame.open);
    // Stones that join the wall are wall, and need no place in the search.
    frame.wall = frame.wall.flood(frame.attackers);
    frame.attackers -= frame.wall;
    match (frame.inside() - string).len() {
        ..64 => Ok(frame),
        points => Err(ProblemError::RegionTooLarge(points)),
    }
}

fn find_frame(board: &Board, target: Point, defender: Color) -> (Frame, Boundary) {
    let enclosure = Frame::enclosure(board, target, defender);
    if enclosure.empty.len() <= WALLED_POINTS {
        return (enclosure, Boundary::Walled);
    }
    match zone::sealed(board, target, defender, SUPPOSED_POINTS, usize::MAX) {
        Some(frame) => (frame, Boundary::Supposed),
        None => (zone::wide(board, target, defender), Boundary::Open),
    }
}
