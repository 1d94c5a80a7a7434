//! Ownership, averaged over a search's evaluations.

use go_board::{Point, PointMap, Size};
use go_eval::Evaluation;

#[derive(Clone, Default)]
pub(crate) struct Owners {
    sums: PointMap<f64>,
    squares: PointMap<f64>,
    weight: f64,
}

impl Owners {
    pub(crate) fn add(&mut self, size: Size, view: &Evaluation, weight: f64) {
        for point in size.points() {
            let owner = f64::from(view.ownership(point));
            self.sums[point] += weight * owner;
            self.squares[point] += weight * owner * owner;
        }
        self.weight += weight;
    }

    /// From 1 for Black to -1 for White.
    pub(crate) fn mean(&self, point: Point) -> f32 {
        (self.sums[point] / self.weight) as f32
    }

    pub(crate) fn deviation(&self, point: Point) -> f32 {
        let mean = self.mean(point);
        ((self.squares[point] / self.weight) as f32 - mean * mean)
            .max(0.0)
            .sqrt()
    }
}
