//! Small shapes that make one eye or two.

use go_board::{Board, Point, PointSet};

/// The rabbity six is the largest shape that leaves only one eye.
const LARGEST_NAKADE: usize = 6;

fn neighbours_in(board: &Board, shape: PointSet, point: Point) -> usize {
    board
        .neighbours(point)
        .filter(|&beside| shape.contains(beside))
        .count()
}

/// Whether capturing stones of this shape gives only one eye.
pub(super) fn is_nakade(board: &Board, shape: PointSet) -> bool {
    if shape.len() > LARGEST_NAKADE {
        return false;
    }
    let degrees = || shape.iter().map(|point| neighbours_in(board, shape, point));
    match (
        shape.len(),
        degrees().max().unwrap_or(0),
        degrees().sum::<usize>() / 2,
    ) {
        (..=3, _, _) => true,
        // The pyramid and the square; the cross and the bulky five; the rabbity six.
        (4, 3, _) | (4, _, 4) | (5, 4, _) | (5, 3, 5) | (6, 4, 6) => true,
        _ => false,
    }
}

/// The centre of the small empty space around this point, which decides whether
/// it makes one eye or two.
pub(super) fn vital_point(board: &Board, point: Point) -> Option<Point> {
    if !board.is_empty(point) {
        return None;
    }
    let (mut space, mut found) = ([point; LARGEST_NAKADE], 1);
    let mut best = (1, None);
    let mut next = 0;
    while next < found {
        let mut degree = 0;
        for beside in board
            .neighbours(space[next])
            .filter(|&beside| board.is_empty(beside))
        {
            degree += 1;
            if !space[..found].contains(&beside) {
                *space.get_mut(found)? = beside;
                found += 1;
            }
        }
        if degree > best.0 {
            best = (degree, Some(space[next]));
        }
        next += 1;
    }
    best.1
}
