//! Where handicap stones go.

use crate::{Point, PointSet, Size};

/// Why a handicap is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandicapError {
    /// The board has no fixed placement at all.
    #[error("boards under 7x7 have no fixed handicap")]
    BoardTooSmall,
    /// Too few stones or too many; this is the most the board takes.
    #[error("a handicap on this board has from 2 to {0} stones")]
    Count(usize),
    /// The game has begun.
    #[error("board not empty")]
    BoardNotEmpty,
    /// The board does not have this point.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// This point is listed twice.
    #[error("{0} is listed twice")]
    Repeated(Point),
}

fn most_fixed(size: Size) -> usize {
    match size.lines() {
        ..7 => 0,
        lines if lines == 7 || lines % 2 == 0 => 4,
        _ => 9,
    }
}

/// The star points for a handicap, as the GTP specification places them.
pub fn fixed_handicap(size: Size, stones: usize) -> Result<Vec<Point>, HandicapError> {
    match most_fixed(size) {
        0 => return Err(HandicapError::BoardTooSmall),
        most if !(2..=most).contains(&stones) => return Err(HandicapError::Count(most)),
        _ => {}
    }
    let low = if size.lines() < 13 { 2 } else { 3 };
    let (middle, high) = (size.lines() / 2, size.lines() - 1 - low);
    let ring = [
        (low, low),
        (high, high),
        (low, high),
        (high, low),
        (low, middle),
        (high, middle),
        (middle, low),
        (middle, high),
    ];
    let centre = (stones > 4 && stones % 2 == 1).then_some((middle, middle));
    let places = ring
        .into_iter()
        .take(stones - usize::from(centre.is_some()))
        .chain(centre);
    Ok(places
        .filter_map(|(column, row)| size.point(column, row))
        .collect())
}

/// A placement for any handicap that leaves a point empty: the star points,
/// then whichever point has the most room.
pub fn free_handicap(size: Size, stones: usize) -> Result<Vec<Point>, HandicapError> {
    if !(2..size.area()).contains(&stones) {
        return Err(HandicapError::Count(size.area() - 1));
    }
    let mut placed = fixed_handicap(size, stones.min(most_fixed(size))).unwrap_or_default();
    let mut open = size.points() - placed.iter().copied().collect::<PointSet>();
    while placed.len() < stones {
        let room = |&point: &Point| {
            let squared = |stone: &Point| {
                stone.column().abs_diff(point.column()).pow(2)
                    + stone.row().abs_diff(point.row()).pow(2)
            };
            // The edge repels like a stone just outside it.
            (
                placed
                    .iter()
                    .map(squared)
                    .fold(size.line(point).pow(2), usize::min),
                size.line(point),
            )
        };
        let Some(best) = open.iter().max_by_key(room) else {
            break;
        };
        open.remove(best);
        placed.push(best);
    }
    Ok(placed)
}
