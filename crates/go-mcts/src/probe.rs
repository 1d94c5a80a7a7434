//! The work at a leaf: a playout, and perhaps the leaf's outlook. It depends only on
//! the root and the probe, so any thread may do it.

use go_board::Move;
use go_engine::Request;

use crate::memo::{Line, Memo};
use crate::outlook::{Outlook, Position};
use crate::playout::{self, Dice, Ending, FastBoard, Slot};
use crate::tuning::Tuning;

/// A line from the root to a leaf.
pub(crate) struct Probe {
    pub(crate) line: Vec<Slot>,
    pub(crate) wants_outlook: bool,
    pub(crate) key: u64,
}

pub(crate) struct Finding {
    pub(crate) ending: Ending,
    pub(crate) outlook: Option<Outlook>,
}

/// One thread's copy of the root.
#[derive(Clone)]
pub(crate) struct Prober {
    pub(crate) root: Position,
    line: Line,
    fast_root: Box<FastBoard>,
    scratch: Box<FastBoard>,
    tuning: Tuning,
    memo: Memo,
}

impl Prober {
    pub(crate) fn new(request: &Request, tuning: Tuning, memo: Memo) -> Prober {
        let (game, color) = (request.game(), request.color());
        let mut history: Vec<Move> = game
            .moves()
            .rev()
            .take(go_net::HISTORY)
            .map(|(_, mv)| mv)
            .collect();
        history.reverse();
        // Rebuilding would lose the ko; the copy's order of stones never reaches a move.
        let board = game.board().snapshot();
        let fast_root = Box::new(FastBoard::new(
            &board,
            color,
            history.last().and_then(|mv| mv.point()),
        ));
        Prober {
            root: Position {
                board,
                color,
                history,
            },
            line: Line::of(game, game.move_count()),
            scratch: fast_root.clone(),
            fast_root,
            tuning,
            memo,
        }
    }

    pub(crate) fn run(&mut self, probe: &Probe) -> Finding {
        self.scratch.clone_from(&self.fast_root);
        let (mut color, mut line) = (self.root.color, self.line);
        for &slot in &probe.line {
            self.scratch.play(color, slot);
            (color, line) = (!color, line.then(color, slot));
        }
        let work = || outlook_after(&mut self.root, &probe.line, &self.tuning);
        Finding {
            outlook: probe.wants_outlook.then(|| self.memo.outlook(line, work)),
            ending: playout::play_out(&mut self.scratch, color, &self.tuning, &mut Dice(probe.key)),
        }
    }
}

/// Leaves the position as it was.
fn outlook_after(position: &mut Position, line: &[Slot], tuning: &Tuning) -> Outlook {
    let (color, before) = (position.color, position.history.len());
    for mv in line.iter().copied().map(playout::slot_move) {
        if mv
            .point()
            .is_none_or(|point| position.board.play(position.color, point).is_err())
        {
            position.board.pass();
        }
        position.history.push(mv);
        position.color = !position.color;
    }
    let outlook = position.leaf_outlook(tuning);
    while position.board.undo() {}
    position.history.truncate(before);
    position.color = color;
    outlook
}
