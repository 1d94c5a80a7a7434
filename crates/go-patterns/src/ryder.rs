//! Ryder's influence function, as Wallyplus has it.

use go_board::{Board, Color, PointMap};

/// What a stone adds around itself. Two rows away and one column counts 2, but
/// two columns away and one row counts 1: the source's table is kept as it is.
const TABLE: [[i16; 7]; 7] = [
    [0, 0, 0, 1, 0, 0, 0],
    [0, 1, 2, 5, 2, 1, 0],
    [0, 1, 6, 13, 6, 1, 0],
    [1, 5, 13, 60, 13, 5, 1],
    [0, 1, 6, 13, 6, 1, 0],
    [0, 1, 2, 5, 2, 1, 0],
    [0, 0, 0, 1, 0, 0, 0],
];

/// Ryder's influence on each point: this colour's stones add theirs and the
/// opponent's subtract. It passes through stones and falls off the edge.
pub fn ryder_influence(board: &Board, color: Color) -> PointMap<i16> {
    let mut influence = PointMap::filled(0);
    for stone in board.occupied() {
        let sign = if board.stone(stone) == Some(color) {
            1
        } else {
            -1
        };
        for (up, row) in (-3..).zip(TABLE) {
            for (right, amount) in (-3..).zip(row) {
                if let Some(point) = board.size().offset(stone, right, up) {
                    influence[point] += sign * amount;
                }
            }
        }
    }
    influence
}
