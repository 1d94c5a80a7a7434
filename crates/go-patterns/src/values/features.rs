//! The numbering of a move's features. Each is a row of the network.

/// The network sees the stones up to a reach of 9.
pub(super) const WINDOW: usize = 60;

/// A stone is one of eight [conditions](super::survey) of either colour.
pub(super) const STONE_KINDS: usize = 16;

/// How many earlier moves count.
pub(super) const HISTORY: usize = 4;

/// An earlier move up to this many lines away counts by its exact offset.
pub(super) const NEAR: usize = 6;
pub(super) const NEAR_CELLS: usize = (2 * NEAR + 1) * (2 * NEAR + 1);
/// Then come "no stone", and the further ones by their distance.
pub(super) const EARLIER_KINDS: usize = NEAR_CELLS + 13;

/// Chains of 1, 2, 3 to 5, and more stones.
pub(super) const SIZES: usize = 4;
/// Liberties beyond this are not told apart.
pub(super) const MANY_LIBERTIES: usize = 6;
/// Twentieths of the board that are filled.
pub(super) const STAGES: usize = 16;

/// By place in the window and kind.
pub(super) const STONE: usize = 0;
/// By small or large board, and the distances to the two nearest edges.
pub(super) const PLACE: usize = STONE + WINDOW * STONE_KINDS;
/// By small or large board, whether there is a ko, and stage.
pub(super) const STAGE: usize = PLACE + 2 * 10 * 10;
/// By age and kind.
pub(super) const EARLIER: usize = STAGE + 2 * 2 * STAGES;
/// A chain beside the move, by kind and size: capture, atari, rescue, cut, connection.
pub(super) const BESIDE: usize = EARLIER + HISTORY * EARLIER_KINDS;
/// The same for a chain that holds or touches the last move, by kind.
pub(super) const BESIDE_FRESH: usize = BESIDE + STONE_KINDS * SIZES;
/// By the liberties and size of the move's own chain; the first is self-atari.
pub(super) const LIBERTIES: usize = BESIDE_FRESH + STONE_KINDS;
/// The same if the opponent played here, from suicide up.
pub(super) const ENEMY_LIBERTIES: usize = LIBERTIES + MANY_LIBERTIES * SIZES;
/// The move's chain dies in a ladder, by size.
pub(super) const LADDERED: usize = ENEMY_LIBERTIES + (MANY_LIBERTIES + 1) * SIZES;
/// The move starts a ladder that works, by the prey's size.
pub(super) const LADDERS: usize = LADDERED + SIZES;
/// The move captures a neighbour of a chain in atari, by that chain's size.
pub(super) const RESCUES: usize = LADDERS + SIZES;
/// How many features there are.
pub const FEATURES: usize = RESCUES + SIZES;

/// The features of one move.
#[derive(Clone)]
pub struct Features {
    /// A power of two, and more than any move has.
    list: [u16; 128],
    count: usize,
}

impl Default for Features {
    fn default() -> Features {
        let list = [0; 128];
        Features { list, count: 0 }
    }
}

impl Features {
    /// Their numbers.
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.list[..self.count]
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    /// Adds one.
    #[inline(always)]
    pub fn push(&mut self, feature: usize) {
        self.push_if(true, feature);
    }

    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, feature: usize) {
        self.list[self.count % self.list.len()] = feature as u16;
        self.count = self.count.wrapping_add(wanted.into());
    }
}

#[inline(always)]
pub(super) fn size_class(stones: usize) -> usize {
    usize::from(stones > 1) + usize::from(stones > 2) + usize::from(stones > 5)
}
