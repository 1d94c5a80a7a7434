//! Dependency zones: the points where a move could change an answer.

use go_board::{Board, PointSet};

/// No reading tells this many liberties from more.
pub(crate) const PLENTY: usize = 7;

/// `seen`, with enough of each string's liberties that no move elsewhere can
/// capture it, or leave it with fewer than it has or than is plenty.
pub(crate) fn with_lifelines(board: &Board, seen: PointSet) -> PointSet {
    let (mut zone, mut anchors) = (seen, PointSet::EMPTY);
    for chain in seen.iter().filter_map(|point| board.chain(point)) {
        if anchors.insert(chain.anchor()) {
            let liberties = chain.liberties();
            let missing = PLENTY.saturating_sub((liberties & seen).len());
            zone.extend((liberties - seen).iter().take(missing));
        }
    }
    zone
}
