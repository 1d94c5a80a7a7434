//! Finds the group that a problem is about.

use std::cmp::Reverse;

use go_board::{Board, Color, Point, PointSet};

use crate::exact::Exact;
use crate::frame::{Frame, Side};
use crate::{Limits, Status, owl_attack, owl_defend, zone};

/// How many strings of the inner colour, and of the outer, are read.
const CANDIDATES: [usize; 2] = [4, 1];
/// The work for each of those readings.
const NODES: u64 = 200_000;
const PLAYOUTS: u32 = 2_000;

/// The largest string of the enclosed side whose fate depends on who moves, or
/// failing that the largest.
pub(super) fn choose(
    board: &Board,
    defender: Option<Color>,
    region: Option<PointSet>,
) -> Option<Point> {
    let within = region.unwrap_or(board.size().points());
    let inner = defender.unwrap_or_else(|| inner_color(board));
    let mut candidates: Vec<Point> = strings(board, inner, within).take(CANDIDATES[0]).collect();
    if defender.is_none() {
        candidates.extend(strings(board, !inner, within).take(CANDIDATES[1]));
    }
    let limits = Limits::default().with_nodes(NODES).with_playouts(PLAYOUTS);
    let is_unsettled = |&target: &Point| {
        [owl_attack, owl_defend]
            .iter()
            .all(|ask| ask(board, target, &limits).is_ok_and(|(code, _)| code != 0))
    };
    // A lone stone that can be captured is not what a problem is about.
    let is_weighty = |&target: &Point| {
        Some(&target) == candidates.first() || board.whole_chains(target.into()).len() > 1
    };
    candidates
        .iter()
        .copied()
        .filter(is_weighty)
        .find(is_unsettled)
        .or(candidates.first().copied())
}

/// Whether the group lives even if the attacker starts, and the target's string does not.
pub(super) fn is_spare(frame: &Frame, group: PointSet) -> bool {
    let fate = |group| {
        let mut exact = Exact::new(
            &Frame {
                group,
                ..frame.clone()
            },
            &Limits::default().with_nodes(NODES),
        )?;
        Some(exact.survival(&exact.start(Side::Attacker, None), Side::Defender))
    };
    // Friends who live already may be just as near as the target's own group.
    let lives = frame.haven.intersects(frame.inside().adjacent())
        || group != frame.target_string() && fate(group) == Some(Status::Alive);
    lives
        && matches!(
            fate(PointSet::EMPTY),
            Some(Status::Dead | Status::Ko { .. })
        )
}

/// A stone of each string: first the largest string of each group, and among
/// those the enclosed groups and then the large ones.
fn strings(board: &Board, color: Color, within: PointSet) -> impl Iterator<Item = Point> {
    let exposed = outside(board).adjacent().adjacent();
    let mut strings: Vec<_> = board
        .stones(color)
        .components()
        .filter_map(|string| {
            let stone = (string & within).first()?;
            let group = zone::group(board, stone, color);
            let is_exposed = 2 * (group & exposed).len() > group.len();
            let is_minor =
                group.len() == 1 || group.components().any(|other| other.len() > string.len());
            Some((
                is_minor,
                is_exposed,
                Reverse((group.len(), string.len())),
                stone,
            ))
        })
        .collect();
    strings.sort();
    strings.into_iter().map(|(.., stone)| stone)
}

/// The largest open area that no stone touches.
fn outside(board: &Board) -> PointSet {
    let clear = board.empty_points() - board.occupied().adjacent();
    clear
        .components()
        .max_by_key(PointSet::len)
        .unwrap_or_default()
}

/// The colour that is nearest to less of the outside.
fn inner_color(board: &Board) -> Color {
    let (outside, mut free) = (outside(board), board.empty_points());
    let [mut black, mut white] = Color::BOTH.map(|color| board.stones(color));
    loop {
        let (to_black, to_white) = (black.adjacent() & free, white.adjacent() & free);
        if (to_black | to_white).is_empty() {
            let is_black = (black & outside).len() < (white & outside).len();
            return if is_black { Color::Black } else { Color::White };
        }
        (black, white) = (black | to_black, white | to_white);
        free -= to_black | to_white;
    }
}
