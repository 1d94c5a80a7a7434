//! From who will own each point to the dead stones, the count, and what is left to play.

use go_board::{ByColor, Color, Game, Point, PointMap, PointSet, Score};
use go_engine::Assessment;

/// A point is decided when its owner's chance exceeds the other's by this much.
const DECIDED: f32 = 0.6;
/// And beyond any fight at this much.
const CERTAIN: f32 = 0.85;

pub(crate) struct Reading<'a> {
    game: &'a Game,
    /// From 1 for Black to -1 for White.
    ownership: PointMap<f32>,
    dead: PointSet,
    /// The living stones and the points that only they reach.
    area: ByColor<PointSet>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(game: &'a Game, owner: impl Fn(Point) -> f32) -> Reading<'a> {
        let (board, mut ownership) = (game.board(), PointMap::filled(0.0));
        game.size()
            .points()
            .iter()
            .for_each(|point| ownership[point] = owner(point));
        let mut dead = PointSet::EMPTY;
        for chain in board.chains() {
            let black: f32 = chain.iter().map(|stone| ownership[stone]).sum();
            if black * (chain.color().sign() as f32) < 0.0 {
                dead |= chain.stones();
            }
        }
        let open = board.empty_points() | dead;
        let reach = ByColor::from_fn(|color| {
            let living = board.stones(color) - dead;
            living | (living.adjacent() & open).flood(open)
        });
        let area = ByColor::from_fn(|color| reach[color] - reach[!color]);
        Reading {
            game,
            ownership,
            dead,
            area,
        }
    }

    pub(crate) fn dead(&self) -> PointSet {
        self.dead
    }

    pub(crate) fn score(&self) -> Score {
        self.game.score(self.dead)
    }

    pub(crate) fn assessment(&self) -> Assessment {
        Assessment::new(self.game, self.dead)
            .with_ownership(permille(self.game, |it| self.ownership[it]))
    }

    /// The points of each player's area that the player is at least so sure to keep.
    fn held(&self, sureness: f32) -> PointSet {
        let held = |color: Color| {
            let is_held =
                move |&point: &Point| self.ownership[point] * color.sign() as f32 >= sureness;
            self.area[color].iter().filter(is_held)
        };
        Color::BOTH.into_iter().flat_map(held).collect()
    }

    /// The points that count for nobody.
    pub(crate) fn neutral(&self) -> PointSet {
        self.game.size().points() - self.area[Color::Black] - self.area[Color::White]
    }

    /// Where the count cannot be trusted yet: points in doubt, and land behind open borders.
    pub(crate) fn unsettled(&self) -> PointSet {
        let (neutral, stones) = (self.neutral(), self.game.board().occupied() - self.dead);
        let is_dame =
            |&it: &Point| self.ownership[it].abs() < CERTAIN && stones.adjacent().contains(it);
        let dame: PointSet = neutral.iter().filter(is_dame).collect();
        self.game.size().points() - self.held(DECIDED) - dame
    }

    /// Safe territory of either player, where a stone is unlikely to change anything.
    pub(crate) fn idle(&self) -> PointSet {
        let doubtful = self.game.board().occupied() - self.held(CERTAIN);
        self.held(CERTAIN) - doubtful.adjacent()
    }
}

/// Ownership as engines report it.
pub(crate) fn permille(game: &Game, owner: impl Fn(Point) -> f32) -> PointMap<i16> {
    let mut permille = PointMap::default();
    for point in game.size().points() {
        permille[point] = (1000.0 * owner(point)) as i16;
    }
    permille
}
