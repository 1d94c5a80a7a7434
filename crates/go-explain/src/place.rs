//! What players call a move, from where it stands among the stones.

use go_board::{Point, PointSet};
use go_patterns::Joseki;

use crate::study::Study;

/// Corners and sides have a life of their own from this size up.
const ROOMY: usize = 13;
/// A corner reaches this many lines from each edge.
const CORNER_LINES: usize = 7;
/// A corner with fewer stones has no joseki under way.
const JOSEKI_STONES: usize = 2;
/// The narrowest match of the book that counts, and the least share of games, in
/// thousandths, that makes a move the book's.
const JOSEKI_WINDOW: usize = 9;
const JOSEKI_PERMILLE: u32 = 100;

/// The smaller and the larger of the steps across and up between two points.
fn offset(a: Point, b: Point) -> (usize, usize) {
    let (across, up) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    (across.min(up), across.max(up))
}

impl Study<'_> {
    /// The mover's move here as a phrase to follow its name, with the stones that it names.
    pub(crate) fn place(&self, point: Point) -> Option<(String, PointSet)> {
        (self.contact(point).or_else(|| self.in_corner(point))).or_else(|| self.jump(point))
    }

    fn contact(&self, point: Point) -> Option<(String, PointSet)> {
        let board = self.before;
        let (own, enemy) = (board.stones(self.color), board.stones(!self.color));
        let beside: PointSet = board.neighbours(point).collect();
        let across: PointSet = board.diagonals(point).collect();
        let named = |verb: &str, stone: Point| Some((format!("{verb} {stone}"), stone.into()));
        let (friend, foe) = ((beside & own).first(), (beside & enemy).first());
        if let Some(a) = friend
            && let Some(b) = (beside & own).iter().find(|&b| !board.same_chain(a, b))
        {
            return Some((format!("joins {a} to {b}"), [a, b].into_iter().collect()));
        }
        let is_backed = |foe: &Point| PointSet::from(*foe).adjacent().intersects(across & own);
        match (friend, foe, (beside & enemy).iter().find(is_backed)) {
            (Some(_), _, Some(foe)) => named("pushes along", foe),
            (Some(_), Some(foe), None) => named("blocks", foe),
            (Some(friend), None, _) => named("extends from", friend),
            (None, Some(foe), _) if (beside & enemy).len() > 1 => named("wedges in beside", foe),
            (None, _, Some(foe)) => named("is a hane on", foe),
            (None, Some(foe), None) => named("attaches to", foe),
            (None, None, _) => None,
        }
    }

    /// The lines from the nearest corner, counted from 1, and that corner's points.
    fn corner(&self, point: Point) -> ((usize, usize), PointSet) {
        let (size, last) = (self.before.size(), self.before.size().lines() - 1);
        let inward = |it: Point| {
            let from =
                |line: usize, own: usize| 1 + if 2 * own > last { last - line } else { line };
            (
                from(it.column(), point.column()),
                from(it.row(), point.row()),
            )
        };
        let reach = CORNER_LINES.min(size.lines() / 2);
        let is_in = |&it: &Point| inward(it).0.max(inward(it).1) <= reach;
        (inward(point), size.points().iter().filter(is_in).collect())
    }

    fn in_corner(&self, point: Point) -> Option<(String, PointSet)> {
        let (lines, corner) = self.corner(point);
        let stones = corner & self.before.occupied();
        let is_usual =
            lines.0.min(lines.1) >= 3 && lines.0.min(lines.1) <= 4 && corner.contains(point);
        let phrase = match stones.first() {
            _ if !is_usual || stones.len() > 1 => return None,
            None if lines.0 + lines.1 < self.before.size().lines().min(10) - 1 => {
                "takes an empty corner".to_owned()
            }
            _ if self.before.size().lines() < ROOMY => return None,
            None => return None,
            Some(own) if self.owner(stones) == self.color => {
                format!("encloses the corner with {own}")
            }
            Some(enemy) if lines == (3, 3) => format!("invades under {enemy}"),
            Some(enemy) => format!("approaches {enemy}"),
        };
        Some((phrase, stones))
    }

    /// From the nearest stone that has nothing between it and the move.
    fn jump(&self, point: Point) -> Option<(String, PointSet)> {
        let (occupied, size) = (self.before.occupied(), self.before.size());
        let is_clear = |&stone: &Point| {
            let is_between =
                |it: Point| it.distance(stone) + it.distance(point) == stone.distance(point);
            occupied.iter().all(|it| it == stone || !is_between(it))
        };
        let mut stones: Vec<Point> = occupied
            .iter()
            .filter(|it| it.distance(point) <= 6)
            .filter(is_clear)
            .collect();
        stones.sort_by_key(|&it| (it.distance(point), self.owner(it.into()) != self.color));
        stones.into_iter().find_map(|stone| {
            let is_low = |it| (3..=4).contains(&size.line(it));
            let verb = match (self.owner(stone.into()) == self.color, offset(stone, point)) {
                (true, (1, 1)) => "is a diagonal move from",
                (true, (0, 2)) => "is a one-point jump from",
                (true, (1, 2)) => "is a knight's move from",
                (true, (0 | 1, 3..)) if is_low(point) && is_low(stone) => {
                    "extends along the side from"
                }
                (true, (0, 3)) => "is a two-point jump from",
                (true, (1, 3)) => "is a large knight's move from",
                (false, (1, 1)) if size.line(point) == size.line(stone) + 1 => {
                    "is a shoulder hit on"
                }
                (false, (0, 2)) if size.line(point) == size.line(stone) + 2 => "caps",
                _ => return None,
            };
            Some((format!("{verb} {stone}"), stone.into()))
        })
    }

    /// Whether a move here makes three stones in an L around an empty point.
    pub(crate) fn makes_empty_triangle(&self, point: Point) -> bool {
        let board = self.before;
        board.diagonals(point).any(|diagonal| {
            let sides = PointSet::from(point).adjacent() & PointSet::from(diagonal).adjacent();
            let square = sides | diagonal.into();
            (square & board.stones(self.color)).len() == 2
                && square.intersects(board.empty_points())
        })
    }

    /// The percent of professional games that chose the better move, if it is joseki and the
    /// other is not.
    pub(crate) fn joseki(&self) -> Option<u32> {
        let better = self.better.mv.point()?;
        let (_, corner) = self.corner(better);
        let book = Joseki::builtin().moves(self.game, self.color);
        let entry = |point| book.iter().find(|entry| entry.point() == point);
        let standard = entry(better)?;
        let is_it = (corner & self.before.occupied()).len() >= JOSEKI_STONES
            && standard.window() >= JOSEKI_WINDOW
            && standard.permille() >= JOSEKI_PERMILLE
            && (self.played.mv.point())
                .is_none_or(|it| !corner.contains(it) || entry(it).is_none());
        is_it.then_some((standard.permille() + 5) / 10)
    }
}
