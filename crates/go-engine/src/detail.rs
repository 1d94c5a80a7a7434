//! A search's finer figures.

use go_board::PointMap;

/// What a search knows of a position or a move beyond its value, when a request
/// [asks](crate::Request::with_detail). Figures are for the side to move at the root.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// What the search maximises: 1 for a win and -1 for a loss, and a little for the score.
    pub utility: f64,
    /// The visits, each weighed by how sure it was.
    pub weight: f64,
    /// The expected final score, which a player who is ahead lets shrink.
    pub score: f64,
    /// Its standard deviation.
    pub deviation: f64,
    /// The visits of each move of the variation.
    pub line_visits: Vec<u64>,
    /// From 1 for Black to -1 for White.
    pub ownership: PointMap<f32>,
    /// Its standard deviation over the search.
    pub ownership_deviation: PointMap<f32>,
}
