//! Two moves in one position, with the board and the judge's view after each.

use go_board::{Board, Color, Game, Move, Point, PointSet};
use go_engine::Stop;

use crate::tuning::{JOINED, PARTED, SURE};
use crate::{Claim, Fate, Opinion};

/// A move's gain is counted within this many steps of it.
const REACH: usize = 6;

/// One of the moves. The opponent is to play on its board.
pub(crate) struct Branch<'a> {
    pub(crate) mv: Move,
    pub(crate) board: Board,
    pub(crate) opinion: &'a Opinion,
    mover: Color,
}

impl Branch<'_> {
    pub(crate) fn reply(&self) -> Option<Point> {
        self.opinion.best()?.point()
    }

    /// How surely these points are the mover's, from -1 to 1, if the judge says.
    pub(crate) fn favour(&self, points: PointSet) -> Option<f64> {
        let sum: Option<f64> = points.iter().map(|it| self.opinion.owner(it)).sum();
        Some(sum? * f64::from(self.mover.sign()) / points.len().max(1) as f64)
    }

    /// The same for `color`.
    pub(crate) fn owned(&self, color: Color, points: PointSet) -> Option<f64> {
        let sign = if color == self.mover { 1.0 } else { -1.0 };
        Some(sign * self.favour(points)?)
    }

    /// The claim that `color`'s stones meet this fate, unless the judge doubts it.
    pub(crate) fn claim(&self, color: Color, stones: PointSet, fate: Fate) -> Option<Claim> {
        let each = |holds: fn(f64) -> bool| {
            (stones.components()).all(|chain| self.owned(color, chain).is_none_or(holds))
        };
        let joins = |least: f64| {
            self.favour(stones)?;
            let is_own = |&it: &Point| self.owned(color, it.into()) >= Some(least);
            let own: PointSet = self.board.size().points().iter().filter(is_own).collect();
            Some(stones.is_subset((PointSet::from(stones.first()?) & own).flood(own)))
        };
        let holds = match fate {
            Fate::Dead => each(|it| it <= -SURE),
            Fate::Alive => each(|it| it >= SURE),
            Fate::Cut => joins(PARTED) != Some(true),
            Fate::Connected => joins(JOINED) != Some(false),
        };
        holds.then_some(Claim {
            after: self.mv,
            stones,
            fate,
        })
    }
}

pub(crate) struct Study<'a> {
    pub(crate) game: &'a Game,
    pub(crate) before: &'a Board,
    pub(crate) color: Color,
    /// The move in question; when a move is only explained, a pass.
    pub(crate) played: Branch<'a>,
    pub(crate) better: Branch<'a>,
    pub(crate) stop: &'a Stop,
}

impl<'a> Study<'a> {
    pub(crate) fn new(
        game: &'a Game,
        color: Color,
        played: (Move, &'a Opinion),
        better: (Move, &'a Opinion),
        stop: &'a Stop,
    ) -> Study<'a> {
        let [played, better] = [played, better].map(|(mv, opinion)| {
            let mut game = game.clone();
            // The judge has searched after it, so it is legal.
            _ = game.play_allowing_repetition(color, mv);
            Branch {
                mv,
                board: game.board().snapshot(),
                opinion,
                mover: color,
            }
        });
        Study {
            game,
            before: game.board(),
            color,
            played,
            better,
            stop,
        }
    }

    /// Whose stones these are. A stone that is yet to be played is the mover's.
    pub(crate) fn owner(&self, stones: PointSet) -> Color {
        match stones.intersects(self.before.stones(!self.color)) {
            true => !self.color,
            false => self.color,
        }
    }

    /// How far the better move shifts these points to the mover, from -2 to 2.
    pub(crate) fn swing(&self, points: PointSet) -> Option<f64> {
        Some(self.better.favour(points)? - self.played.favour(points)?)
    }

    /// The same in points.
    pub(crate) fn gain(&self, points: PointSet) -> Option<f64> {
        Some(self.swing(points)? * points.len() as f64)
    }

    /// The points within reach of `centre`, and no nearer to `rival`.
    pub(crate) fn around(&self, centre: Point, rival: Option<Point>) -> PointSet {
        let is_near = |it: &Point| {
            it.distance(centre) <= rival.map_or(REACH, |rival| REACH.min(it.distance(rival)))
        };
        self.before.size().points().iter().filter(is_near).collect()
    }
}

/// The steps from a point to the nearest of some stones.
pub(crate) fn distance(stones: PointSet, point: Point) -> usize {
    let steps = stones.iter().map(|stone| stone.distance(point));
    steps.min().unwrap_or(usize::MAX)
}
