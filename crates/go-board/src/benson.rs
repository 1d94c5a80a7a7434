//! Benson's algorithm: life that no sequence of enemy moves can take away.

use crate::{Board, Color, PointSet};

/// What one colour keeps even if it passes for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassAlive {
    stones: PointSet,
    regions: PointSet,
}

impl PassAlive {
    /// The stones that cannot be captured.
    pub fn stones(&self) -> PointSet {
        self.stones
    }

    /// The points enclosed by those stones where the opponent cannot
    /// live. Enemy stones there are dead.
    pub fn regions(&self) -> PointSet {
        self.regions
    }

    /// The stones and the regions together.
    pub fn area(&self) -> PointSet {
        self.stones | self.regions
    }
}

impl Board {
    /// The chains of this colour that are unconditionally alive, and their
    /// regions, when the opponent may not commit suicide.
    pub fn pass_alive(&self, color: Color) -> PassAlive {
        self.benson(color, self.empty_points())
    }

    /// The same where suicide is allowed, which lets the opponent empty any point.
    pub fn pass_alive_despite_suicide(&self, color: Color) -> PassAlive {
        self.benson(color, self.size().points())
    }

    /// A region is vital to a chain that touches all of its `open` points.
    fn benson(&self, color: Color, open: PointSet) -> PassAlive {
        let own = self.stones(color);
        let touched = own.adjacent();
        let mut regions: Vec<PointSet> = (self.size().points() - own)
            .components()
            .filter(|&region| (region & open).is_subset(touched))
            .collect();
        if regions.len() < 2 {
            return PassAlive::default();
        }
        let mut chains: Vec<(PointSet, PointSet)> = own
            .components()
            .map(|chain| (chain, chain.adjacent()))
            .collect();
        loop {
            let mut mortal = PointSet::EMPTY;
            chains.retain(|&(chain, beside)| {
                let alive = regions
                    .iter()
                    .filter(|&&region| (region & open).is_subset(beside))
                    .nth(1)
                    .is_some();
                if !alive {
                    mortal |= chain;
                }
                alive
            });
            if mortal.is_empty() {
                break;
            }
            let exposed = mortal.adjacent();
            regions.retain(|region| !region.intersects(exposed));
        }
        let stones = chains
            .iter()
            .fold(PointSet::EMPTY, |all, &(chain, _)| all | chain);
        // An enemy eye needs a point that no living stone touches. A vital region
        // may have one, but only under a stone that the enemy cannot lift.
        let rest = self.size().points() - stones;
        let eyeless = rest - (rest - stones.adjacent()).flood(rest);
        let vital = regions.iter().filter(|&&region| {
            chains
                .iter()
                .any(|&(_, beside)| (region & open).is_subset(beside))
        });
        PassAlive {
            stones,
            regions: vital.fold(eyeless, |all, &region| all | region),
        }
    }
}
