//! An engine's reading of a position.

use go_board::{ByColor, Color, Game, Margin, Point, PointMap, PointSet, Score};

/// Which stones are dead, and what follows from that. The score and the seki are
/// derived from the dead stones, so the three never contradict each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    dead: PointSet,
    score: Score,
    seki: PointSet,
    ownership: Option<Box<PointMap<i16>>>,
    /// The stones that were added before the count.
    finish: ByColor<PointSet>,
    stones: ByColor<PointSet>,
    unsettled: Vec<Unsettled>,
    estimate: Option<Margin>,
}

/// A group that lives or dies by who moves first, or by a ko.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsettled {
    /// Its stones.
    pub stones: PointSet,
    /// About how many points hang on it.
    pub stake: u32,
}

impl Unsettled {
    /// These stones, with so many points at stake.
    pub fn new(stones: PointSet, stake: u32) -> Unsettled {
        Unsettled { stones, stake }
    }
}

impl Assessment {
    /// The reading in which the chains on `dead` are dead. Empty points and marks
    /// that the rules would refuse are dropped.
    pub fn new(game: &Game, dead: PointSet) -> Assessment {
        let alive = Color::BOTH.map(|color| game.pass_alive(color).stones());
        let score = game.score(dead - alive[0] - alive[1]);
        Assessment {
            dead: score.dead(),
            seki: game.board().seki(score.dead()),
            score,
            ownership: None,
            finish: ByColor::default(),
            stones: ByColor::from_fn(|color| game.board().stones(color)),
            unsettled: Vec::new(),
            estimate: None,
        }
    }

    /// Ownership as engines report it, from an `owner` that goes from -1 to 1.
    pub fn permille(game: &Game, owner: impl Fn(Point) -> f32) -> PointMap<i16> {
        let mut permille = PointMap::default();
        for point in game.size().points() {
            permille[point] = (1000.0 * owner(point)) as i16;
        }
        permille
    }

    /// Adds who is likely to own each point, from -1000 for White to 1000 for Black.
    #[must_use]
    pub fn with_ownership(self, permille: PointMap<i16>) -> Assessment {
        Assessment {
            ownership: Some(Box::new(permille)),
            ..self
        }
    }

    /// Counts this later state of the game instead, with its borders closed and its dame filled.
    #[must_use]
    pub fn with_finish(self, finished: &Game) -> Assessment {
        let now = |color| finished.board().stones(color);
        let [black, white] = Color::BOTH.map(|color| now(color) & self.stones[color]);
        Assessment {
            score: finished.score(self.dead & (black | white)),
            finish: ByColor::from_fn(|color| now(color) - self.stones[color]),
            ..self
        }
    }

    /// Names the groups whose fate is open. The dead stones still take a side on each.
    #[must_use]
    pub fn with_unsettled(self, unsettled: Vec<Unsettled>) -> Assessment {
        Assessment { unsettled, ..self }
    }

    /// Says that the game is too far from its end to count, and gives the expected result.
    #[must_use]
    pub fn with_estimate(self, margin: Margin) -> Assessment {
        Assessment {
            estimate: Some(margin),
            ..self
        }
    }

    /// The dead stones, as whole chains.
    pub fn dead(&self) -> PointSet {
        self.dead
    }

    /// The stones that live in seki.
    pub fn seki(&self) -> PointSet {
        self.seki
    }

    /// The count with the dead stones lifted, after any [finishing](Assessment::finish) moves.
    /// It means little beside an [estimate](Assessment::is_estimate).
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// The stones that this colour was given to close borders, fill dame and connect.
    pub fn finish(&self, color: Color) -> PointSet {
        self.finish[color]
    }

    /// The groups whose fate is open.
    pub fn unsettled(&self) -> &[Unsettled] {
        &self.unsettled
    }

    /// The result: the estimate if there is one, and otherwise the count.
    pub fn margin(&self) -> Margin {
        self.estimate.unwrap_or_else(|| self.score.margin())
    }

    /// Whether the game is unfinished, so that the [margin](Assessment::margin) is no count.
    pub fn is_estimate(&self) -> bool {
        self.estimate.is_some()
    }

    /// From -1000 for surely White's to 1000 for surely Black's, if the engine says.
    pub fn ownership(&self, point: Point) -> Option<i16> {
        self.ownership.as_ref().map(|permille| permille[point])
    }
}
