//! A number of playouts, run together.

use std::ops::Range;

use go_board::{IllegalMove, Move, Size};
use go_engine::Stream;

use crate::{Instructions, Playout, Results, Start, scalar, sliced};

/// A batch is dealt to this many units of 64 lanes on every processor; narrower
/// vectors take them a few at a time.
const UNITS: usize = 8;
/// Up to this many games, one board at a time is faster than mostly empty lanes.
const MOST_SCALAR_GAMES: usize = 8;
/// The results of this many games take 100 MB.
const MOST_GAMES: usize = 1 << 24;

/// Playouts from one start. The results depend only on the start, the games asked
/// for and the stream. Speed levels off at a few thousand games.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    start: &'a Start,
    games: usize,
    first_moves: &'a [Move],
    ownership: bool,
    instructions: Instructions,
}

/// Some of a batch's games, with random bits of their own.
pub(crate) struct Unit {
    pub(crate) games: Range<usize>,
    pub(crate) key: [u64; 2],
}

/// A batch, laid out for the bit-sliced code.
pub(crate) struct Job<'a> {
    pub(crate) start: &'a Start,
    /// By row and column: all ones for the mover's stone, then for the other side's.
    pub(crate) stones: [[[u64; 2]; Size::MAX.lines()]; Size::MAX.lines()],
    pub(crate) first_moves: &'a [Move],
    pub(crate) units: Vec<Unit>,
}

impl<'a> Batch<'a> {
    /// So many playouts, up to 16,777,216, random from the first move.
    pub fn new(start: &'a Start, games: usize) -> Batch<'a> {
        Batch {
            start,
            games: games.min(MOST_GAMES),
            first_moves: &[],
            ownership: false,
            instructions: Instructions::best(),
        }
    }

    /// One playout after each of these moves, which may repeat. A pass given here
    /// does not help to end the game.
    pub fn after(start: &'a Start, first_moves: &'a [Move]) -> Result<Batch<'a>, IllegalMove> {
        for point in first_moves
            .chunk_by(|a, b| a == b)
            .filter_map(|run| run[0].point())
        {
            start.board().check(start.to_move(), point)?;
        }
        Ok(Batch {
            games: first_moves.len(),
            first_moves,
            ..Batch::new(start, 0)
        })
    }

    /// Also counts who ends up with each point.
    #[must_use]
    pub fn with_ownership(self) -> Batch<'a> {
        Batch {
            ownership: true,
            ..self
        }
    }

    /// Uses these instructions instead of the fastest, or plain ones if the
    /// processor lacks them.
    #[must_use]
    pub fn with_instructions(self, instructions: Instructions) -> Batch<'a> {
        Batch {
            instructions,
            ..self
        }
    }

    /// Plays the games on the calling thread.
    pub fn play(&self, stream: &mut Stream) -> Results {
        let mut results = self.blank_results();
        if self.games <= MOST_SCALAR_GAMES {
            scalar::play(self.start, self.first_moves, stream, &mut results);
        } else {
            sliced::play(self.instructions, &self.job(stream), &mut results);
        }
        results
    }

    pub(crate) fn blank_results(&self) -> Results {
        Results {
            playouts: vec![Playout::default(); self.games],
            ownership: self.ownership.then(Box::default),
        }
    }

    pub(crate) fn job(&self, stream: &mut Stream) -> Job<'a> {
        let mut stones = [[[0; 2]; _]; _];
        for (side, color) in [self.start.to_move(), !self.start.to_move()]
            .into_iter()
            .enumerate()
        {
            for point in self.start.board().stones(color) {
                stones[point.row()][point.column()][side] = !0;
            }
        }
        let share = self.games.div_ceil(UNITS).max(64);
        let unit = |first: usize| Unit {
            games: first..self.games.min(first + share),
            key: [stream.word(), stream.word()],
        };
        Job {
            start: self.start,
            stones,
            first_moves: self.first_moves,
            units: (0..self.games).step_by(share).map(unit).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use go_board::{Board, Color};

    use super::*;

    #[test]
    fn a_batch_never_asks_for_more_memory_than_there_is() {
        let start = Start::new(&Board::new(Size::MIN), Color::Black);
        assert_eq!(Batch::new(&start, usize::MAX).games, 16_777_216);
    }
}
