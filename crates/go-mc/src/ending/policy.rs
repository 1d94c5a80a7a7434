//! Playouts that keep a finished position as it is.
//!
//! Uniform playouts walk into self-atari, which breaks every seki, and ignore
//! threats, which lets dead stones kill living ones.

use go_board::{Board, Chain, Color, Point, PointSet};
use go_engine::Stream;
use go_playout::Policy;

use super::nakade::{is_nakade, vital_point};

/// How often, in percent, the last move is answered in each way. Tuned on finished
/// games; never 100, so that no one line decides a reading.
const ANSWER_ATARI: usize = 95;
const TAKE_VITAL_POINT: usize = 90;
const FIGHT_FOR_LIBERTIES: usize = 70;
const BLOCK: usize = 70;

pub(super) struct Careful;

impl Policy for Careful {
    fn answer(
        &self,
        board: &Board,
        color: Color,
        last: Point,
        stream: &mut Stream,
    ) -> Option<Point> {
        let sound = |&point: &Point| is_sound(board, color, point);
        let mut dice = stream.below(100usize.pow(4));
        let [atari, vital, fight, block] =
            [ANSWER_ATARI, TAKE_VITAL_POINT, FIGHT_FOR_LIBERTIES, BLOCK].map(|percent| {
                let roll = dice % 100;
                dice /= 100;
                roll < percent
            });
        let touched = |liberties: usize| {
            board
                .chains_beside(last)
                .filter(move |chain| chain.color() == color && chain.liberty_count() == liberties)
        };
        let rescue_or_capture = || {
            touched(1)
                .find_map(|chain| rescue(board, chain))
                .or_else(|| board.chain(last)?.last_liberty().filter(sound))
        };
        if atari && let Some(point) = rescue_or_capture() {
            return Some(point);
        }
        if vital
            && let Some(point) = board
                .neighbours(last)
                .find_map(|beside| vital_point(board, beside).filter(sound))
        {
            return Some(point);
        }
        let mut options = PointSet::EMPTY;
        if fight {
            touched(2).for_each(|chain| options |= liberty_fight(board, chain));
        }
        if block && options.is_empty() {
            let supported = |&point: &Point| {
                board
                    .neighbours(point)
                    .chain(board.diagonals(point))
                    .any(|near| board.stone(near) == Some(color))
            };
            options.extend(
                board
                    .neighbours(last)
                    .filter(supported)
                    .filter(|&point| has_two_liberties(board, color, point)),
            );
        }
        options
            .iter()
            .nth(stream.below(options.len()))
            .filter(sound)
    }

    fn accept(&self, board: &Board, color: Color, drawn: Point) -> Option<Point> {
        if spoils_own_eye(board, color, drawn) {
            return None;
        }
        vital_point(board, drawn)
            .into_iter()
            .chain([drawn])
            .find(|&point| is_sound(board, color, point))
    }
}

fn is_sound(board: &Board, color: Color, point: Point) -> bool {
    board.is_legal(color, point) && !is_bad_self_atari(board, color, point)
}

/// The moves that gain liberties for a chain with two, or take one from a neighbour as short.
fn liberty_fight(board: &Board, chain: Chain) -> PointSet {
    let color = chain.color();
    let extensions = chain
        .liberties()
        .iter()
        .filter(|&point| board.liberties_after(color, point).len() > 2);
    let short = chain
        .enemies()
        .iter()
        .filter_map(|enemy| board.chain(enemy))
        .filter(|enemy| enemy.liberty_count() <= 2);
    let attacks = short
        .flat_map(|enemy| enemy.liberties())
        .filter(|&point| has_two_liberties(board, color, point));
    extensions.chain(attacks).collect()
}

/// A move that takes this chain out of atari: a capture, or else an extension.
fn rescue(board: &Board, chain: Chain) -> Option<Point> {
    let captures = chain
        .enemies()
        .iter()
        .filter_map(|enemy| board.chain(enemy)?.last_liberty());
    let extension = chain
        .last_liberty()
        .filter(|&point| has_two_liberties(board, chain.color(), point));
    captures
        .chain(extension)
        .find(|&point| board.is_legal(chain.color(), point))
}

fn has_two_liberties(board: &Board, color: Color, point: Point) -> bool {
    let mut empty = 0;
    for beside in board.neighbours(point) {
        empty += usize::from(board.is_empty(beside));
        if empty == 2 || board.stone(beside) == Some(color) && board.liberty_count(beside) > 2 {
            return board.is_empty(point);
        }
    }
    board.liberties_after(color, point).len() > 1
}

/// In a seki even a false eye may be the liberty that holds it, so one is filled
/// only to save stones or to join a chain with liberties to spare.
fn spoils_own_eye(board: &Board, color: Color, point: Point) -> bool {
    board.neighbours(point).all(|beside| {
        board.stone(beside) == Some(color) && (2..=3).contains(&board.liberty_count(beside))
    }) && board.liberties_after(color, point).len() <= 2
}

/// Self-atari is for throw-ins and for filling an eye with a killing shape.
fn is_bad_self_atari(board: &Board, color: Color, point: Point) -> bool {
    if has_two_liberties(board, color, point) {
        return false;
    }
    let mut stones = PointSet::from(point);
    for chain in board.chains_beside(point) {
        if chain.color() == color {
            stones |= chain.stones();
        } else if chain.liberty_count() == 1 {
            return false;
        }
    }
    let Some(liberty) = board.liberties_after(color, point).first() else {
        return true;
    };
    stones.len() > 1 && !is_killing_sacrifice(board, color, point, stones, liberty)
}

/// Whether giving up `stones`, which a move on `point` leaves with one `liberty`,
/// may kill. If it cannot, it would only throw a seki away.
fn is_killing_sacrifice(
    board: &Board,
    color: Color,
    point: Point,
    stones: PointSet,
    liberty: Point,
) -> bool {
    let own_eye = board
        .neighbours(liberty)
        .all(|beside| beside == point || board.stone(beside) == Some(color));
    if own_eye || !is_nakade(board, stones) || has_two_liberties(board, color, liberty) {
        return false;
    }
    let is_false_eye = |eye: Point| {
        let spoilers = board
            .diagonals(eye)
            .filter(|&corner| board.stone(corner) == Some(color) && !stones.contains(corner));
        spoilers.count() + usize::from(board.size().line(eye) == 1) >= 2
    };
    let has_no_other_eye = |enemy: Chain| {
        enemy
            .liberties()
            .iter()
            .all(|other| other == point || other == liberty || is_false_eye(other))
    };
    (stones.adjacent() & board.stones(!color))
        .iter()
        .filter_map(|enemy| board.chain(enemy))
        .any(has_no_other_eye)
}
