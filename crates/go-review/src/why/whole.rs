//! Reasons that concern no particular stones: joseki, and the size of a move.

use go_board::{Color, Point, PointSet, Size};
use go_patterns::Joseki;

use super::{Finding, Study};

/// A corner with fewer stones has no joseki under way.
const JOSEKI_STONES: usize = 2;
/// The narrowest match of the book that counts, and the least share of games, in
/// thousandths, that makes a move the book's.
const JOSEKI_WINDOW: usize = 9;
const JOSEKI_PERMILLE: u32 = 100;
/// Moves this many steps apart are in different parts of the board.
const ELSEWHERE: usize = 5;
/// A move's gain is counted within this many steps of it.
const REACH: usize = 6;
/// The least that the larger move must gain, in points.
const LARGE: i32 = 4;

fn corner(size: Size, point: Point) -> (bool, bool) {
    let half = size.lines() / 2;
    (point.column() < half, point.row() < half)
}

impl Study<'_> {
    pub(super) fn joseki(&self) -> Option<Finding> {
        let (size, better) = (self.before.size(), self.of.better.point()?);
        let is_here = |point: Point| corner(size, point) == corner(size, better);
        let stones = self.before.occupied().iter().filter(|&it| is_here(it));
        let book = Joseki::builtin().moves(self.of.game, self.of.color);
        let entry = |point| book.iter().find(|entry| entry.point() == point);
        let (standard, played) = (entry(better)?, self.of.played.point());
        let departs = stones.count() >= JOSEKI_STONES
            && standard.window() >= JOSEKI_WINDOW
            && standard.permille() >= JOSEKI_PERMILLE
            && (played.filter(|&point| is_here(point))).is_none_or(|point| entry(point).is_none());
        departs.then_some(Finding::Joseki {
            permille: standard.permille(),
            is_tenuki: !played.is_some_and(is_here),
        })
    }

    pub(super) fn settled(&self) -> Option<Finding> {
        let (played, better) = (self.of.played.point()?, self.of.better.point()?);
        let holds = |&owner: &Color| self.seen.territory(owner).contains(played);
        let owner = Color::BOTH.into_iter().find(holds)?;
        (played.distance(better) >= ELSEWHERE).then_some(Finding::Settled { owner })
    }

    /// Each point counts for the nearer of the two moves.
    pub(super) fn size(&self) -> Option<Finding> {
        let better = self.of.better.point()?;
        let to_played = |point: Point| self.of.played.point().map(|it| it.distance(point));
        if to_played(better).is_some_and(|steps| steps < ELSEWHERE) {
            return None;
        }
        let (mut here, mut there) = (PointSet::EMPTY, PointSet::EMPTY);
        for point in self.before.size().points() {
            match (
                to_played(point).unwrap_or(usize::MAX),
                better.distance(point),
            ) {
                (played, better) if played.min(better) > REACH => false,
                (played, better) if played < better => here.insert(point),
                _ => there.insert(point),
            };
        }
        let groups = self.seen.groups().iter().map(|group| group.stones());
        let at_stake = groups.filter(|&it| it.intersects(there) && self.is_at_stake(it));
        let group = at_stake
            .filter(|it| it.len() > 1)
            .max_by_key(PointSet::len)
            .unwrap_or_default();
        let here = (-self.gain(here)?).round().max(0.0) as i32;
        let there = self.gain(there)?.round() as i32;
        (there >= LARGE && 2 * there >= 3 * here).then_some(Finding::Size { here, there, group })
    }
}
