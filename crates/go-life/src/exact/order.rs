//! Guesses at which moves win, which steer the search and never its answer.

use super::game::Position;
use super::region::{Cells, Region, several};
use super::settle::Room;

/// What a move does.
pub(super) struct Traits {
    pub(super) captured: Cells,
    /// The string that the new stone belongs to, and its liberties.
    pub(super) string: Cells,
    pub(super) liberties: Cells,
    pub(super) safe: bool,
    pub(super) atari: bool,
    pub(super) rescues: bool,
}

pub(super) struct Order {
    /// The last winning answer to each move, by side.
    replies: [[u8; 65]; 2],
    /// The last winning move, by side.
    killers: [u8; 2],
}

fn few(cells: Cells) -> i32 {
    let rest = cells & cells.wrapping_sub(1);
    i32::from(cells != 0) + i32::from(rest != 0) + i32::from(several(rest))
}

impl Order {
    pub(super) fn new() -> Self {
        Self {
            replies: [[u8::MAX; 65]; 2],
            killers: [u8::MAX; 2],
        }
    }

    #[inline]
    pub(super) fn effort(
        &self,
        region: &Region,
        position: &Position,
        room: Room,
        _target: Cells,
        cell: usize,
        traits: &Traits,
    ) -> (u16, u16) {
        let side = position.mover as usize;
        let empty = !(position.attackers | position.defenders);
        let near = region.neighbours[cell];
        let self_atari = !traits.safe && !several(traits.liberties);
        let mut cost = 40;
        cost -= 6 * few(near & room.real & !position.defenders);
        cost -= 3 * few(near & empty);
        cost -= 3 * few(region.diagonals[cell] & room.real & !position.defenders);
        cost -= 12 * i32::from(traits.captured != 0);
        cost -= 6 * i32::from(traits.atari);
        cost -= 6 * i32::from(traits.rescues && !self_atari);
        cost += 12 * i32::from(self_atari) * (1 + i32::from(several(traits.string)));
        cost += 12 * i32::from(near & (empty | traits.captured) == 0);
        cost -= 16 * i32::from(usize::from(self.replies[side][usize::from(position.last)]) == cell);
        cost -= 6 * i32::from(usize::from(self.killers[side]) == cell);
        (cost.max(1) as u16, 1)
    }

    pub(super) fn pass_effort(&self, _position: &Position) -> (u16, u16) {
        (50, 1)
    }

    pub(super) fn learn(&mut self, position: &Position, cell: u8) {
        self.replies[position.mover as usize][usize::from(position.last)] = cell;
        self.killers[position.mover as usize] = cell;
    }
}
