//! Opening moves, valued in points as HARUKA values them.

use std::cmp::Reverse;
use std::fmt;

use go_board::{Board, Color, Point, PointSet, Symmetry};

const EMPTY_CORNER: u8 = 18;
const KAKARI: u8 = 17;
const ENCLOSURE: u8 = 16;
/// A move on the side gains up to 4 for the width of its gap and up to 3 for the
/// weakness of the stones at its ends.
const LEAST_ON_SIDE: u8 = 8;

/// The lines from each edge that make a corner, and a side.
const CORNER_LINES: usize = 6;
const SIDE_LINES: usize = 5;

/// The narrowest gap, from stone to stone, with room for a two-space extension,
/// and with room for one on either side of a splitting move.
const EXTENSION_GAP: usize = 5;
const SPLIT_GAP: usize = 8;

/// Lines from the two edges, counted from 0.
type Spot = (usize, usize);

/// For a lone stone in a corner, the points that approach or enclose it.
const PARTNERS: [(Spot, &[Spot]); 5] = [
    ((2, 3), &[(4, 2), (4, 3), (5, 2), (5, 3)]),
    ((3, 3), &[(5, 2), (5, 3)]),
    ((2, 2), &[(4, 3), (5, 2)]),
    ((2, 4), &[(3, 2)]),
    ((3, 4), &[(3, 2)]),
];

/// What an opening move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FusekiKind {
    /// Takes an empty corner on the 4-4 point.
    StarPoint,
    /// Takes an empty corner on a 3-4 point.
    ThreeFour,
    /// Approaches a lone enemy stone in a corner.
    Kakari,
    /// Adds to a lone own stone in a corner.
    Enclosure,
    /// Extends along a side from an own stone.
    Extension,
    /// Settles between two enemy positions on a side.
    Split,
}

impl fmt::Display for FusekiKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            FusekiKind::StarPoint => "star point",
            FusekiKind::ThreeFour => "3-4 point",
            FusekiKind::Kakari => "kakari",
            FusekiKind::Enclosure => "corner enclosure",
            FusekiKind::Extension => "extension",
            FusekiKind::Split => "splitting move",
        })
    }
}

/// An opening move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FusekiMove {
    /// Where to play.
    pub point: Point,
    /// What it does.
    pub kind: FusekiKind,
    /// What it is worth, from 8 to 18 points.
    pub value: u8,
}

/// The opening moves of a position, the most valuable first.
///
/// `strength` says how settled the stone on a point is, from 0 (helpless) to 100
/// (alive). A weak stone extends narrowly and urgently, a strong one widely.
pub fn fuseki_moves(
    board: &Board,
    color: Color,
    strength: impl Fn(Point) -> u8,
) -> Vec<FusekiMove> {
    let mut moves = Vec::new();
    // Each corner and side is seen twice, once from each end.
    for symmetry in Symmetry::ALL {
        let mut view = View {
            board,
            color,
            symmetry,
            moves: &mut moves,
        };
        view.corner();
        view.side(&|stone| strength(stone).min(100));
    }
    moves.sort_by_key(|it| (Reverse(it.value), it.point, it.kind));
    let mut listed = PointSet::EMPTY;
    moves.retain(|it| listed.insert(it.point));
    moves
}

/// The board from one corner, looking along one side.
struct View<'a> {
    board: &'a Board,
    color: Color,
    symmetry: Symmetry,
    moves: &'a mut Vec<FusekiMove>,
}

/// What bounds a gap on the side: a stone, or an empty corner.
#[derive(Clone, Copy)]
struct Post {
    column: usize,
    owner: Option<Color>,
    strength: u8,
}

impl View<'_> {
    fn point(&self, (x, y): Spot) -> Option<Point> {
        let size = self.board.size();
        Some(self.symmetry.apply(size, size.point(x, y)?))
    }

    fn stone(&self, spot: Spot) -> Option<Color> {
        self.board.stone(self.point(spot)?)
    }

    /// An opening move touches no stone.
    fn offer(&mut self, spot: Spot, kind: FusekiKind, value: u8) {
        let board = self.board;
        if let Some(point) = self.point(spot)
            && board.is_empty(point)
            && board
                .neighbours(point)
                .chain(board.diagonals(point))
                .all(|it| board.is_empty(it))
        {
            self.moves.push(FusekiMove { point, kind, value });
        }
    }

    fn corner(&mut self) {
        let lines = CORNER_LINES.min(self.board.size().lines().div_ceil(2));
        let spots = (0..lines * lines).map(|at| (at % lines, at / lines));
        let stones: Vec<_> = spots.filter_map(|it| Some((it, self.stone(it)?))).collect();
        match stones[..] {
            [] if lines > 3 => {
                self.offer((3, 3), FusekiKind::StarPoint, EMPTY_CORNER);
                self.offer((2, 3), FusekiKind::ThreeFour, EMPTY_CORNER);
            }
            [(spot, owner)] => {
                let (kind, value) = match owner == self.color {
                    true => (FusekiKind::Enclosure, ENCLOSURE),
                    false => (FusekiKind::Kakari, KAKARI),
                };
                let partners = PARTNERS
                    .iter()
                    .filter(|it| it.0 == spot)
                    .flat_map(|it| it.1);
                for &partner in partners.filter(|it| it.0 < lines) {
                    self.offer(partner, kind, value);
                }
            }
            _ => {}
        }
    }

    fn side(&mut self, strength: &dyn Fn(Point) -> u8) {
        let lines = self.board.size().lines();
        let post = |column| {
            let mut points = (1..SIDE_LINES).filter_map(|row| self.point((column, row)));
            let stone = points.find(|&it| !self.board.is_empty(it))?;
            Some(Post {
                column,
                owner: self.board.stone(stone),
                strength: strength(stone),
            })
        };
        let mut posts: Vec<_> = (0..lines).filter_map(post).collect();
        // Someone will soon take an empty corner, at about its star point.
        posts.push(Post {
            column: lines.saturating_sub(4),
            owner: None,
            strength: 50,
        });
        for pair in posts.windows(2) {
            self.gap(pair[0], pair[1]);
        }
    }

    fn gap(&mut self, from: Post, to: Post) {
        let width = to.column.saturating_sub(from.column);
        if width < EXTENSION_GAP {
            return;
        }
        let value = LEAST_ON_SIDE + ((width - EXTENSION_GAP) / 2).min(4) as u8;
        let enemy = Some(!self.color);
        let weakness = |post: Post, most: u16| (u16::from(100 - post.strength) * most + 50) / 100;
        if from.owner == Some(self.color) {
            // From two spaces for a weak stone to five for a strong one, but
            // never more than a step past the middle.
            let reach = (3 + usize::from(from.strength) / 30)
                .min(width / 2 + 1)
                .min(width - 2);
            let urgency = weakness(from, 2) + u16::from(to.owner == enemy) * weakness(to, 1);
            // Between friends the fourth line builds more.
            let row = if to.owner == from.owner { 3 } else { 2 };
            self.offer(
                (from.column + reach, row),
                FusekiKind::Extension,
                value + urgency as u8,
            );
        } else if from.owner == enemy && to.owner == enemy && width >= SPLIT_GAP {
            let urgency = (weakness(from, 3) + weakness(to, 3)) / 2;
            self.offer(
                (from.column + width / 2, 2),
                FusekiKind::Split,
                value + urgency as u8,
            );
        }
    }
}
