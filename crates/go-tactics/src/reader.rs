//! The questions that can be asked about a fight.

use std::fmt;

use go_board::{Board, Color, Point};

use crate::capture::Capture;
use crate::duel::{Duel, Sides};
use crate::guide::{Fight, Guided, Network, Topic, Workspace};
use crate::kiri::Kiri;
use crate::reading::{common_owner, owner};
use crate::{Limits, QuestionError, Reading, View};

/// The table has an entry for each node allowed, within these bounds.
const TABLE_ENTRIES: (u64, u64) = (1 << 8, 1 << 20);

/// Reads captures and cuts.
///
/// Making one allocates its tables, so keep it. It remembers nothing from one
/// question to the next: an answer depends on the position and the limits alone.
pub struct Reader {
    limits: Limits,
    duel: Duel,
    workspace: Workspace,
}

impl Reader {
    /// A reader that keeps within these limits.
    pub fn new(limits: Limits) -> Reader {
        let entries = limits.nodes.clamp(TABLE_ENTRIES.0, TABLE_ENTRIES.1);
        Reader {
            limits,
            duel: Duel::new(entries as usize),
            workspace: Workspace::new(),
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

    fn capture(
        &mut self,
        board: &Board,
        stone: Point,
        first: Color,
    ) -> Result<Reading, QuestionError> {
        let view = View::new(board, !owner(board, stone)?, [stone]);
        let fight = Capture {
            prey: view.inward(stone),
            liberties: self.limits.liberties,
        };
        Ok(self.read(view, fight, Topic::Capture, first))
    }

    fn kiri(
        &mut self,
        board: &Board,
        ends: [Point; 2],
        first: Color,
    ) -> Result<Reading, QuestionError> {
        let view = View::new(board, common_owner(board, ends[0], ends[1])?, ends);
        let fight = Kiri::new(&view.board, ends.map(|end| view.inward(end)));
        Ok(self.read(view, fight, Topic::Connection, first))
    }

    /// In the view, the seeker is Black.
    fn read(&mut self, mut view: View, fight: impl Fight, topic: Topic, first: Color) -> Reading {
        self.workspace.forget();
        let mut goal = Guided::new(
            fight,
            Network::built_in(topic),
            &mut self.workspace,
            self.limits.branches,
        );
        let sides = Sides {
            seeker: Color::Black,
            first,
        };
        let reading = self
            .duel
            .read(&mut view.board, &mut goal, sides, self.limits);
        view.restore(reading)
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
