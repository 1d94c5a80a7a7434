//! Outlooks kept from search to search. An outlook depends only on the moves that lead
//! to it, so what happens to be kept changes the speed and never a move.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use go_board::{Color, Game, Move};

use crate::outlook::Outlook;
use crate::playout::{self, Dice, Slot};

/// Outlooks in each of the two generations: 16 MB in all.
pub(crate) const GENERATION: usize = 16_384;

/// Names a game's start and moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line(u64);

impl Line {
    /// The game after so many of its moves.
    pub(crate) fn of(game: &Game, moves: usize) -> Line {
        let start = game.start().situation_hash(game.first_to_move()) ^ game.size().lines() as u64;
        let played =
            |line: Line, (color, mv): (Color, Move)| line.then(color, playout::move_slot(mv));
        game.moves().take(moves).fold(Line(start), played)
    }

    pub(crate) fn then(self, color: Color, slot: Slot) -> Line {
        Line(Dice(Dice(self.0).word() ^ (2 * slot + color as usize) as u64).word())
    }
}

/// Clones share what is kept.
#[derive(Clone, Default)]
pub(crate) struct Memo(Arc<Mutex<[HashMap<Line, Outlook>; 2]>>);

impl Memo {
    /// The outlook at the end of a line, from `work` unless it is kept.
    pub(crate) fn outlook(&self, line: Line, work: impl FnOnce() -> Outlook) -> Outlook {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = lock()
            .iter()
            .find_map(|generation| generation.get(&line).cloned());
        let outlook = kept.unwrap_or_else(work);
        let [young, old] = &mut *lock();
        if young.len() == GENERATION {
            std::mem::swap(young, old);
            young.clear();
        }
        young.entry(line).or_insert_with(|| outlook.clone());
        outlook
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}
