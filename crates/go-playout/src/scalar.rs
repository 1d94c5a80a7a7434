//! The same playouts, one at a time on an ordinary board.

use go_board::{Board, Color, Move, Point, PointSet};
use go_engine::Stream;

use crate::{Playout, Results, Start};

pub(crate) fn play(
    start: &Start,
    first_moves: &[Move],
    stream: &mut Stream,
    results: &mut Results,
) {
    let mut board = start.board().snapshot();
    for (game, playout) in results.playouts.iter_mut().enumerate() {
        let mut color = start.to_move();
        if let Some(&mv) = first_moves.get(game) {
            if mv
                .point()
                .is_none_or(|point| board.play(color, point).is_err())
            {
                board.pass();
            }
            color = !color;
        }
        play_out(&mut board, color, start.move_cap(), &Uniform, stream);
        let mut lead = 0;
        for color in Color::BOTH {
            let area = area(&board, color);
            lead += color.sign() * area.len() as i32;
            if let Some(ownership) = &mut results.ownership {
                area.iter().for_each(|point| ownership[point][color] += 1);
            }
        }
        *playout = Playout::new(start, lead, board.depth());
        while board.undo() {}
    }
}

/// What steers a playout away from uniform.
pub trait Policy {
    /// A move to play before any random one, in answer to the stone on `last`.
    fn answer(
        &self,
        _board: &Board,
        _color: Color,
        _last: Point,
        _stream: &mut Stream,
    ) -> Option<Point> {
        None
    }

    /// The move to play when this point is drawn, or `None` to draw again.
    fn accept(&self, _board: &Board, _color: Color, drawn: Point) -> Option<Point> {
        Some(drawn)
    }
}

struct Uniform;

impl Policy for Uniform {}

/// Plays on until two passes, or until the board is `move_cap` moves deep.
pub fn play_out(
    board: &mut Board,
    mut color: Color,
    move_cap: usize,
    policy: &impl Policy,
    stream: &mut Stream,
) {
    let mut open: Vec<Point> = board.empty_points().iter().collect();
    let (mut passes, mut last) = (0, None);
    while passes < 2 && board.depth() < move_cap {
        let answer = last.and_then(|last| policy.answer(board, color, last, stream));
        let chosen = answer.or_else(|| draw(board, color, &mut open, policy, stream));
        let before = board.stones(!color);
        last = chosen.filter(|&point| board.play(color, point).is_ok());
        if let Some(at) = open.iter().rposition(|&point| Some(point) == last) {
            open.swap_remove(at);
            open.extend(before - board.stones(!color));
            passes = 0;
        } else {
            board.pass();
            passes += 1;
        }
        color = !color;
    }
}

fn draw(
    board: &Board,
    color: Color,
    open: &mut [Point],
    policy: &impl Policy,
    stream: &mut Stream,
) -> Option<Point> {
    // Refused points move behind `untried`, so each draw is uniform over the rest.
    (1..=open.len()).rev().find_map(|untried| {
        open.swap(stream.below(untried), untried - 1);
        let point = open[untried - 1];
        (!board.is_eye(color, point) && board.is_legal(color, point))
            .then(|| policy.accept(board, color, point))?
    })
}

/// A colour's stones, and the empty points with only those beside them.
pub fn area(board: &Board, color: Color) -> PointSet {
    let others = board.size().points() - board.stones(color);
    board.stones(color) | (board.empty_points() - others.adjacent())
}
