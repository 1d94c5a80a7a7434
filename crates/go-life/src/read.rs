//! Chooses between exact and selective search.

use go_board::{Board, Color, Move, Point};

use crate::exact::Exact;
use crate::frame::Frame;
use crate::{Limits, NoStone, Reading, Status};

/// Exact search is not tried in an enclosure with more empty points.
const EXACT_POINTS: usize = 24;

/// Reads out the group of the stone on `target`, with `first` to move.
///
/// # Errors
///
/// If there is no stone on `target`.
pub fn read(
    board: &Board,
    target: Point,
    first: Color,
    limits: &Limits,
) -> Result<Reading, NoStone> {
    search(board, target, first, limits, true)
}

/// Whether the group on `target` can be killed, as a [`Status::code`] and a
/// move. This is quicker than [`read`], which also tells seki from two eyes.
///
/// # Errors
///
/// If there is no stone on `target`.
pub fn owl_attack(board: &Board, target: Point, limits: &Limits) -> Result<(u8, Move), NoStone> {
    owl(board, target, !owner(board, target)?, limits)
}

/// Whether the group on `target` can be saved, answered like [`owl_attack`].
///
/// # Errors
///
/// If there is no stone on `target`.
pub fn owl_defend(board: &Board, target: Point, limits: &Limits) -> Result<(u8, Move), NoStone> {
    owl(board, target, owner(board, target)?, limits)
}

pub(crate) fn owner(board: &Board, target: Point) -> Result<Color, NoStone> {
    let on_board = board.size().contains(target);
    on_board
        .then(|| board.stone(target))
        .flatten()
        .ok_or(NoStone(target))
}

fn owl(board: &Board, target: Point, first: Color, limits: &Limits) -> Result<(u8, Move), NoStone> {
    let reading = search(board, target, first, limits, false)?;
    let code = reading.status.code(first, owner(board, target)?);
    Ok((
        code,
        if code == 0 {
            Move::Pass
        } else {
            reading.best_move()
        },
    ))
}

fn search(
    board: &Board,
    target: Point,
    first: Color,
    limits: &Limits,
    in_full: bool,
) -> Result<Reading, NoStone> {
    let defender = owner(board, target)?;
    let frame = Frame::enclosure(board, target, defender);
    let mut reading = Reading::UNKNOWN;
    if frame.empty.len() <= EXACT_POINTS
        && let Some(mut exact) = Exact::new(&frame, limits)
    {
        let side = frame.side(first);
        let start = exact.start(side, board.ko(first));
        if in_full {
            reading.status = exact.status(&start, side);
            reading.line = exact.line(&start, reading.status);
        } else {
            reading.status = exact.survival(&start, side);
            reading.line.extend(exact.best_move(&start, reading.status));
        }
        reading.proved = reading.status != Status::Unknown;
        reading.nodes = exact.nodes();
    }
    Ok(reading)
}
