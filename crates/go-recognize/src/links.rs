//! Connection shapes between strings, and whether they can be cut.

use std::fmt;

use go_board::{Color, Point, PointSet};

use crate::grid::{Cell, RIGHT, SIDES, Step, UP, across};
use crate::strings::{Safety, Strings};

/// How two strings stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkShape {
    /// Diagonal neighbours, with both points between them empty.
    Kosumi,
    /// Diagonal neighbours, with an enemy stone on one of the points between.
    Hane,
    /// Two pairs facing each other across two empty points.
    Bamboo,
    /// Two walls of one eye.
    Eye,
    /// One empty point between them in a line.
    OnePointJump,
    /// Two.
    TwoPointJump,
    /// A knight's move.
    Keima,
    /// A large knight's move.
    Ogeima,
}

impl fmt::Display for LinkShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            LinkShape::Kosumi => "kosumi",
            LinkShape::Hane => "hane",
            LinkShape::Bamboo => "bamboo joint",
            LinkShape::Eye => "eye",
            LinkShape::OnePointJump => "one-point jump",
            LinkShape::TwoPointJump => "two-point jump",
            LinkShape::Keima => "knight's move",
            LinkShape::Ogeima => "large knight's move",
        })
    }
}

/// What the shape alone says about a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Security {
    /// An enemy stone is placed to cut it.
    Threatened,
    /// No enemy stone is near the gap.
    Loose,
    /// There are two ways to join, or a cutting stone would be suicide or in atari.
    Uncuttable,
}

/// A connection between two strings of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub(crate) color: Color,
    pub(crate) strings: [usize; 2],
    pub(crate) shape: LinkShape,
    pub(crate) security: Security,
    ends: [Cell; 2],
    gap: [Cell; 2],
}

impl Link {
    /// Whose strings it joins.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The stones that make the shape.
    pub fn ends(&self) -> PointSet {
        self.ends.iter().filter_map(|cell| cell.point()).collect()
    }

    /// The empty points where a cut would start.
    pub fn gap(&self) -> PointSet {
        self.gap.iter().filter_map(|cell| cell.point()).collect()
    }

    /// The shape.
    pub fn shape(&self) -> LinkShape {
        self.shape
    }

    /// Whether it can be cut. A [`Kiri`](crate::Kiri) reads a threatened one out.
    pub fn security(&self) -> Security {
        self.security
    }
}

/// Lists the links between strings that are not lost.
#[inline(always)]
pub(crate) fn find(strings: &Strings, links: &mut Vec<Link>) {
    links.clear();
    for color in Color::BOTH {
        let (mut once, mut twice) = (PointSet::EMPTY, PointSet::EMPTY);
        for string in &strings.list {
            if string.color == color && string.safety != Safety::Lost {
                twice |= once & string.liberties;
                once |= string.liberties;
            }
        }
        for point in twice {
            through_liberty(strings, color, point, links);
        }
        for stone in strings.standing[color] & strings.empty.adjacent() {
            at_a_distance(strings, color, Cell::of(stone), links);
        }
    }
}

/// The links between the strings that share this liberty.
#[inline(always)]
fn through_liberty(strings: &Strings, color: Color, point: Point, links: &mut Vec<Link>) {
    let gap = Cell::of(point);
    let suicidal = strings.liberties_after(!color, point) <= 1;
    let walls = SIDES.map(|side| {
        let cell = gap.step(side);
        strings.number(cell).filter(|_| strings.stands(color, cell))
    });
    let is_eye = (0..4).all(|i| walls[i].is_some() || strings.is_off_board(gap.step(SIDES[i])));
    for (i, j) in [(0, 1), (0, 2), (1, 3), (2, 3), (0, 3), (1, 2)] {
        let (Some(a), Some(b)) = (walls[i], walls[j]) else {
            continue;
        };
        if a == b {
            continue;
        }
        let shared = strings.list[a].liberties & strings.list[b].liberties;
        let facing = i + j == 3;
        let twin = |by: Step| {
            let beside = gap.step(by);
            strings.is_empty(beside)
                && strings.number(beside.step(SIDES[i])) == Some(a)
                && strings.number(beside.step(SIDES[j])) == Some(b)
        };
        let shape = match facing {
            _ if is_eye => LinkShape::Eye,
            true if twin(across(SIDES[i])) || twin(-across(SIDES[i])) => LinkShape::Bamboo,
            true => LinkShape::OnePointJump,
            false if strings.is_empty(gap.step(SIDES[i] + SIDES[j])) => LinkShape::Kosumi,
            false => LinkShape::Hane,
        };
        let security = if suicidal || shared.len() >= 2 {
            Security::Uncuttable
        } else if facing && !strings.touches(!color, gap) {
            Security::Loose
        } else {
            Security::Threatened
        };
        links.push(Link {
            color,
            strings: [a, b],
            shape,
            security,
            ends: [gap.step(SIDES[i]), gap.step(SIDES[j])],
            gap: [gap; 2],
        });
    }
}

/// For each longer shape, the step to its far end and to the points of its gap.
/// Each is listed from one end only.
const LONG_SHAPES: [(LinkShape, Step, [Step; 4]); 10] = {
    const fn jump(on: Step) -> (LinkShape, Step, [Step; 4]) {
        (LinkShape::TwoPointJump, 3 * on, [on, 2 * on, on, 2 * on])
    }
    const fn keima(on: Step, aside: Step) -> (LinkShape, Step, [Step; 4]) {
        let waist = on + aside;
        (LinkShape::Keima, on + waist, [on, waist, on, waist])
    }
    const fn ogeima(on: Step, aside: Step) -> (LinkShape, Step, [Step; 4]) {
        let gap = [2 * on, on + aside, on, 2 * on + aside];
        (LinkShape::Ogeima, 3 * on + aside, gap)
    }
    [
        jump(RIGHT),
        jump(UP),
        keima(RIGHT, UP),
        keima(RIGHT, -UP),
        keima(UP, RIGHT),
        keima(UP, -RIGHT),
        ogeima(RIGHT, UP),
        ogeima(RIGHT, -UP),
        ogeima(UP, RIGHT),
        ogeima(UP, -RIGHT),
    ]
};

#[inline(always)]
fn at_a_distance(strings: &Strings, color: Color, stone: Cell, links: &mut Vec<Link>) {
    for (shape, far, gap) in LONG_SHAPES {
        let end = stone.step(far);
        if let Some(b) = strings.number(end)
            && strings.stands(color, end)
            && let Some(a) = strings.number(stone).filter(|&a| a != b)
            && gap.iter().all(|&by| strings.is_empty(stone.step(by)))
        {
            let pressed = gap
                .iter()
                .any(|&by| strings.touches(!color, stone.step(by)));
            links.push(Link {
                color,
                strings: [a, b],
                shape,
                security: if pressed {
                    Security::Threatened
                } else {
                    Security::Loose
                },
                ends: [stone, end],
                gap: [stone.step(gap[0]), stone.step(gap[1])],
            });
        }
    }
}
