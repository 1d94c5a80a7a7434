//! Positions whose end is certain without search. Both rules are sound.

use super::region::{Cells, Region, each, several};

/// Benson's test: some of the `stake` cannot be captured even if its owner always passes.
pub(super) fn is_pass_alive(region: &Region, defenders: Cells, stake: Cells, empty: Cells) -> bool {
    let others = region.all & !defenders;
    let by_defender = region.around(defenders);
    let leaks = others & (region.by_wall | (empty & !by_defender));
    let mut eyes = others & !region.flood(leaks, others).0;
    let mut stones = defenders;
    loop {
        if !several(eyes & empty & region.around(stones)) {
            return false;
        }
        let mut spaces = [0; 32];
        let mut count = 0;
        for (slot, (space, _)) in spaces.iter_mut().zip(region.parts(eyes)) {
            *slot = space & empty;
            count += 1;
        }
        if count < 2 {
            return false;
        }
        let mut lost = 0;
        for (string, around) in region.parts(stones) {
            let vital = spaces[..count]
                .iter()
                .filter(|&&space| space != 0 && space & !around == 0);
            if string & region.by_haven == 0 && vital.count() < 2 {
                lost |= string;
                if stake & stones & !lost == 0 {
                    return false;
                }
            }
        }
        let spoiled = region.around(lost) & eyes;
        if spoiled == 0 {
            return true;
        }
        stones &= !lost;
        eyes &= !region.flood(spoiled, eyes).0;
    }
}

/// Where eyes may still form.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// Cells that the attacker cannot fill from outside.
    pub(super) inside: Cells,
    /// Those of them that are not already false eyes.
    pub(super) real: Cells,
}

impl Room {
    /// `target` is the target's whole string, and `safe` the attacker's stones
    /// that join the wall.
    pub(super) fn new(region: &Region, target: Cells, safe: Cells) -> Self {
        let inside = region.all & !(target | safe | region.around(safe) | region.by_wall);
        let mut real = inside;
        for cell in each(inside) {
            let taken = region.diagonals[cell] & safe;
            if i8::from(taken != 0) + i8::from(several(taken)) >= region.diagonals_to_spare[cell] {
                real &= !(1 << cell);
            }
        }
        Self { inside, real }
    }

    /// Whether there is room for one eye at most: two points, or a vital point
    /// that the attacker holds with everything else beside it. The attacker
    /// then fills the outside, and the eye after it.
    ///
    /// `held` is the attacker's stones, and every empty point if it moves next.
    pub(super) fn is_hopeless(self, region: &Region, held: Cells, empty: Cells) -> bool {
        // A false point beside another may still hold stones that make a seki.
        let crowded = self.inside & region.around(self.inside);
        let room = if region.may_loop {
            self.inside
        } else {
            self.real | crowded
        };
        if !several(room) {
            return true;
        }
        let hubs = each(room).fold(room, |hubs, cell| {
            hubs & (region.neighbours[cell] | 1 << cell)
        });
        // A stone on the vital point needs a liberty.
        hubs != 0
            && (!several(room & (room - 1)) || (hubs & held != 0 && room & empty & !hubs != 0))
    }
}
