//! Chooses between exact and selective search.

use go_board::{Board, ByColor, Color, Move, Point, PointSet};

use crate::exact::Exact;
use crate::frame::{Frame, Side};
use crate::reading::playable;
use crate::tuning::{CRAWL_LINE, SEALED_EMPTY};
use crate::{Limits, NoStone, Reading, Status, open, zone};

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

/// The fate of the string on `target` by exact search alone, supposing that each colour has
/// stones that cannot be captured on its `walls`. It is unknown if they leave too much room.
/// No ko is barred at the start.
///
/// # Errors
///
/// If there is no stone on `target`.
pub fn prove(
    board: &Board,
    target: Point,
    walls: ByColor<PointSet>,
    first: Color,
    limits: &Limits,
) -> Result<Reading, NoStone> {
    let frame = Frame::walled(board, target, owner(board, target)?, walls);
    let exact = (frame.empty.len() <= EXACT_POINTS).then(|| Exact::new(&frame, limits));
    Ok(exact.flatten().map_or(Reading::UNKNOWN, |mut exact| {
        let start = exact.start(frame.side(first), None);
        let status = exact.status(&start, Side::Defender);
        let is_won = status.code(first, frame.defender) != 0;
        let line = is_won.then(|| exact.best_move(&start, status.without_seki()));
        Reading {
            status,
            proved: status != Status::Unknown,
            line: line.flatten().into_iter().collect(),
            nodes: exact.nodes(),
            ..Reading::UNKNOWN
        }
    }))
}

/// Whether the group on `target` can be killed, as GNU Go's result code and
/// a move. This is quicker than [`read`], which also tells seki from two eyes.
///
/// This is public for the GTP commands. It is no part of the stable interface.
///
/// # Errors
///
/// If there is no stone on `target`.
pub fn owl_attack(board: &Board, target: Point, limits: &Limits) -> Result<(u8, Move), NoStone> {
    owl(board, target, !owner(board, target)?, limits)
}

/// Whether the group on `target` can be saved, answered like [`owl_attack`].
///
/// This is public for the GTP commands. It is no part of the stable interface.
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
    let question = Question {
        board,
        first,
        in_full,
    };
    let select = |limits: &Limits| open::read(board, target, defender, first, limits, in_full);
    let enclosure = Frame::enclosure(board, target, defender);
    let mut exact = Reading::UNKNOWN;
    if enclosure.empty.len() <= EXACT_POINTS {
        exact = question.solve(&enclosure, limits, Vec::new);
        exact.proved = exact.status != Status::Unknown;
    } else if limits.playouts > 0
        && let Some(frame) = zone::sealed(board, target, defender, SEALED_EMPTY, CRAWL_LINE)
    {
        // Some moves work only against the supposed wall. A short selective
        // search, which sees past it, says which to prefer.
        let preferred = || select(&limits.with_playouts(limits.playouts / 4)).1;
        exact = question.solve(&frame, limits, preferred);
    }
    Ok(match exact.status {
        Status::Unknown => Reading {
            nodes: exact.nodes,
            ..select(limits).0
        },
        _ => exact,
    })
}

struct Question<'a> {
    board: &'a Board,
    first: Color,
    /// Whether to tell seki from two eyes, and to find the main line.
    in_full: bool,
}

impl Question<'_> {
    /// Searches exactly. If the first player gets anything, it does so by the
    /// first of the `preferred` moves that will serve.
    fn solve(
        &self,
        frame: &Frame,
        limits: &Limits,
        preferred: impl FnOnce() -> Vec<Move>,
    ) -> Reading {
        let Some(mut exact) = Exact::new(frame, limits) else {
            return Reading::UNKNOWN;
        };
        let side = frame.side(self.first);
        let judge = if self.in_full {
            Exact::status
        } else {
            Exact::survival
        };
        let start = exact.start(side, self.board.ko(self.first));
        let status = judge(&mut exact, &start, side);
        let mut line = if self.in_full {
            exact.line(&start, status, true)
        } else {
            exact.best_move(&start, status).into_iter().collect()
        };
        if status.code(self.first, frame.defender) != 0 {
            let plays = exact.plays(&start);
            for choice in preferred() {
                if line.first() == Some(&choice) {
                    break;
                }
                let next = plays.iter().find(|next| exact.last_move(next) == choice);
                if let Some(next) = next
                    && judge(&mut exact, next, side) == status
                {
                    line = vec![choice];
                    if self.in_full {
                        line.extend(exact.line(next, status, false));
                    }
                    break;
                }
            }
        }
        line.truncate(playable(self.board, self.first, &line));
        Reading {
            status,
            line,
            nodes: exact.nodes(),
            ..Reading::UNKNOWN
        }
    }
}
