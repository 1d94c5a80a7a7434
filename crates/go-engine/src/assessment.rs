//! An engine's reading of a position.

use go_board::{Game, Point, PointMap, PointSet, Score};

/// Which stones are dead, and what follows from that. The score and the seki are
/// derived from the dead stones, so the three never contradict each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    score: Score,
    seki: PointSet,
    ownership: Option<Box<PointMap<i16>>>,
}

impl Assessment {
    /// The reading in which the chains on `dead` are dead. Empty points and marks
    /// that the rules would refuse are dropped.
    pub fn new(game: &Game, dead: PointSet) -> Assessment {
        let alive = go_board::Color::BOTH.map(|color| game.pass_alive(color).stones());
        let score = game.score(dead - alive[0] - alive[1]);
        Assessment {
            seki: game.board().seki(score.dead()),
            score,
            ownership: None,
        }
    }

    /// Adds who is likely to own each point, from -1000 for White to 1000 for Black.
    #[must_use]
    pub fn with_ownership(self, permille: PointMap<i16>) -> Assessment {
        Assessment {
            ownership: Some(Box::new(permille)),
            ..self
        }
    }

    /// The dead stones, as whole chains.
    pub fn dead(&self) -> PointSet {
        self.score.dead()
    }

    /// The stones that live in seki.
    pub fn seki(&self) -> PointSet {
        self.seki
    }

    /// The count with the dead stones lifted.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// From -1000 for surely White's to 1000 for surely Black's, if the engine says.
    pub fn ownership(&self, point: Point) -> Option<i16> {
        self.ownership.as_ref().map(|permille| permille[point])
    }
}
