//! Values from 0 to 255 for the moves beside stones and away from them.

use go_board::{Board, Color, Move, Point, PointMap, PointSet};
use go_patterns::{MoveModel, Shapes};

use crate::grid::spread;

/// A move's value holds only if no stone this near is in danger.
const CALM_STEPS: usize = 2;

/// Where a move stands to the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// It touches a stone, as a hane, a nobi or an attachment does.
    Beside,
    /// It touches none, as a jump, a kosumi or a monkey jump.
    Away,
}

/// What a move is worth for its shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveValue {
    /// Where to play.
    pub point: Point,
    /// 0 is hopeless, 64 bad and 128 normal.
    pub value: u8,
    /// How likely a strong player is to choose it.
    pub probability: f32,
    /// Whether it touches a stone.
    pub placement: Placement,
    /// What players call the shape, if it has a name.
    pub name: Option<&'static str>,
    /// Whether the stones around are alive, so that shape is what counts.
    pub is_calm: bool,
}

pub(crate) fn find(
    board: &Board,
    color: Color,
    history: &[Move],
    in_danger: PointSet,
) -> Vec<MoveValue> {
    let mut names = PointMap::filled(None);
    for shape in Shapes::builtin().matches(board, color) {
        names[shape.point].get_or_insert(shape.name);
    }
    let all = board.size().points();
    let (beside, troubled) = (
        board.occupied().adjacent(),
        spread(in_danger, all, CALM_STEPS),
    );
    let ranking = MoveModel::builtin().rank_among(board, color, history, all);
    let values = ranking.moves().iter().map(|ranked| MoveValue {
        point: ranked.point(),
        value: ranked.value(),
        probability: ranked.probability(),
        placement: match beside.contains(ranked.point()) {
            true => Placement::Beside,
            false => Placement::Away,
        },
        name: names[ranked.point()],
        is_calm: !troubled.contains(ranked.point()),
    });
    values.collect()
}
