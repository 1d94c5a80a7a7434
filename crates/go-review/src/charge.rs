//! Choosing each player's worst moves.

use go_board::{Color, Move};

use crate::tuning::REPEAT_MOVES;

/// What ranks a move among a player's worst.
#[derive(Clone, Copy)]
pub(crate) struct Charge {
    pub(crate) index: usize,
    pub(crate) color: Color,
    pub(crate) better: Option<Move>,
    pub(crate) size: f64,
}

/// Each player's `most` largest losses, with a chance that was missed time after time
/// counted once.
pub(crate) fn worst<T>(mut moves: Vec<T>, most: usize, charge: impl Fn(&T) -> Charge) -> Vec<T> {
    moves.sort_by(|a, b| charge(b).size.total_cmp(&charge(a).size));
    let mut kept: Vec<Charge> = Vec::new();
    moves.retain(|it| {
        let new = charge(it);
        let own = || kept.iter().filter(|old| old.color == new.color);
        let repeats = |old: &Charge| {
            old.better == new.better && old.index.abs_diff(new.index) <= REPEAT_MOVES
        };
        let is_kept = own().count() < most && !own().any(repeats);
        kept.extend(is_kept.then_some(new));
        is_kept
    });
    moves
}
