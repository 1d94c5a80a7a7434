//! The questions that can be asked about a fight.

use std::fmt;

use go_board::{Board, Color, Point};

use crate::capture::Capture;
use crate::duel::Sides;
use crate::guide::{Searcher, Topic};
use crate::kiri::{Kiri, WithCaptures};
use crate::reading::{common_owner, owner};
use crate::{Limits, QuestionError, Reading, View};

/// The table has an entry for each node allowed, within these bounds.
const TABLE_ENTRIES: (u64, u64) = (1 << 8, 1 << 20);

/// Kiri search gives one node in this many to capture searches, of this size each.
const CAPTURE_SHARE: u64 = 8;
const CAPTURE_NODES: u64 = 45;

/// Reads captures and cuts.
///
/// Making one allocates its tables, so keep it. It remembers nothing from one
/// question to the next: an answer depends on the position and the limits alone.
///
/// A question is a [`QuestionError`] if a point that it names holds no stone, or if
/// two stones to be joined differ in colour.
pub struct Reader {
    limits: Limits,
    searcher: Searcher,
    /// For the capture searches inside a kiri search.
    helper: Searcher,
}

impl Reader {
    /// A reader that keeps within these limits.
    pub fn new(limits: Limits) -> Reader {
        let entries = limits.nodes.clamp(TABLE_ENTRIES.0, TABLE_ENTRIES.1);
        Reader {
            limits,
            searcher: Searcher::new(entries as usize),
            helper: Searcher::new(TABLE_ENTRIES.0 as usize),
        }
    }

    /// Can the opponent, moving first, capture the string on `stone`?
    pub fn attack(&mut self, board: &Board, stone: Point) -> Result<Reading, QuestionError> {
        self.capture(board, stone, Color::Black)
    }

    /// Can its owner, moving first, save the string on `stone`?
    pub fn defend(&mut self, board: &Board, stone: Point) -> Result<Reading, QuestionError> {
        self.capture(board, stone, Color::White)
    }

    /// Can their owner, moving first, join the strings on `a` and `b`?
    pub fn connect(&mut self, board: &Board, a: Point, b: Point) -> Result<Reading, QuestionError> {
        self.kiri(board, [a, b], Color::Black)
    }

    /// Can the opponent, moving first, keep the strings on `a` and `b` apart?
    pub fn disconnect(
        &mut self,
        board: &Board,
        a: Point,
        b: Point,
    ) -> Result<Reading, QuestionError> {
        self.kiri(board, [a, b], Color::White)
    }

    /// In the view, the seeker is Black, here and in kiri search.
    fn capture(
        &mut self,
        board: &Board,
        stone: Point,
        first: Color,
    ) -> Result<Reading, QuestionError> {
        let mut view = View::new(board, !owner(board, stone)?, [stone]);
        let fight = Capture {
            prey: view.inward(stone),
            liberties: self.limits.liberties,
        };
        let sides = Sides {
            seeker: Color::Black,
            first,
        };
        let reading =
            self.searcher
                .read(&mut view.board, fight, Topic::Capture, sides, self.limits);
        Ok(view.restore(reading))
    }

    fn kiri(
        &mut self,
        board: &Board,
        ends: [Point; 2],
        first: Color,
    ) -> Result<Reading, QuestionError> {
        let mut view = View::new(board, common_owner(board, ends[0], ends[1])?, ends);
        let allowed = self.limits.nodes / CAPTURE_SHARE;
        let mut left = allowed;
        let fight = WithCaptures {
            kiri: Kiri::new(&view.board, ends.map(|end| view.inward(end))),
            searcher: &mut self.helper,
            limits: self.limits.nodes(CAPTURE_NODES),
            nodes: &mut left,
        };
        let sides = Sides {
            seeker: Color::Black,
            first,
        };
        let limits = self.limits.nodes(self.limits.nodes - allowed);
        let mut reading =
            self.searcher
                .read(&mut view.board, fight, Topic::Connection, sides, limits);
        reading.nodes += allowed - left;
        Ok(view.restore(reading))
    }
}

impl Default for Reader {
    fn default() -> Reader {
        Reader::new(Limits::default())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
