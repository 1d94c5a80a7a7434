//! Selective life and death for groups with no wall round them.
//!
//! A frame is drawn round the group, and a tree search plays the fight out to
//! capture, two eyes or escape. As in exact search, ko shows when the result
//! depends on who has the threats. Nothing here is proved.

mod arena;
mod cells;
mod features;
mod fight;
mod playout;
mod policy;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;
mod tree;

use go_board::{Board, Color, Move, Point, PointSet};

use crate::frame::Side;
use crate::reading::playable;
use crate::tuning::{CLEAR, HOPEFUL, KO_GAP, KO_VALUE, SEKI_VALUE, TARGET_WORTH, THREATS};
use crate::{Limits, Reading, Status, zone};
use arena::Arena;
use fight::Fight;
use tree::{Finding, Tree};

/// The fight for the group on `target`, unless the group is too large.
fn set_up(board: &Board, target: Point, defender: Color, first: Color) -> Option<(Arena, Fight)> {
    let group = zone::group(board, target, defender);
    let frame = zone::wide(board, target, defender);
    let arena = Arena::new(&frame, group)?;
    let stake = |string: PointSet| {
        (
            string,
            string.len() as u16
                * if string.contains(target) {
                    TARGET_WORTH
                } else {
                    1
                },
        )
    };
    let stakes: Vec<_> = group.components().map(stake).collect();
    let fight = Fight::new(&arena, &frame, &stakes, frame.side(first), board.ko(first));
    Some((arena, fight))
}

/// The searches for one question.
struct Inquiry<'a> {
    arena: &'a Arena,
    start: Fight,
    limits: &'a Limits,
    playouts: u32,
}

impl Inquiry<'_> {
    /// Searches with one of `parts` equal shares of the playouts.
    fn search(&mut self, prover: Side, ko_master: Option<Side>, parts: u32) -> Finding {
        let mut start = self.start.clone();
        start.prover = prover;
        if let Some(side) = ko_master {
            start.threats[side as usize] = THREATS;
        }
        let finding = Tree::new(self.arena, &policy::LEARNED, start, self.limits.memory)
            .search(self.limits.playouts / parts);
        self.playouts = self.playouts.saturating_add(finding.playouts);
        finding
    }

    fn survival(&mut self, first: Color) -> (Status, Finding) {
        let mover = self.start.mover;
        let (success, failure) = (mover.victory(), mover.other().victory());
        let against = self.search(Side::Attacker, Some(mover.other()), 2);
        if against.value > CLEAR {
            return (success, against);
        }
        let with = self.search(Side::Attacker, Some(mover), 4);
        if with.value < KO_VALUE || with.value - against.value < KO_GAP {
            return (
                if against.value > HOPEFUL {
                    success
                } else {
                    failure
                },
                against,
            );
        }
        let even = self.search(Side::Attacker, None, 4);
        if even.value > (with.value + against.value) / 2.0 {
            (
                Status::Ko {
                    first_threat: !first,
                },
                even,
            )
        } else {
            (
                Status::Ko {
                    first_threat: first,
                },
                with,
            )
        }
    }

    /// Whether a group that survives has no way to two eyes.
    fn is_seki(&mut self) -> bool {
        let value = self.search(Side::Defender, Some(Side::Defender), 4).value;
        SEKI_VALUE
            > if self.start.mover == Side::Defender {
                value
            } else {
                1.0 - value
            }
    }
}

/// One search for the side to move, in which `ko_master` has the threats.
pub(crate) fn search(
    board: &Board,
    target: Point,
    first: Color,
    ko_master: Color,
    limits: &Limits,
) -> Option<Finding> {
    let defender = board.stone(target)?;
    let (arena, start) = set_up(board, target, defender, first)?;
    let side = if ko_master == defender {
        Side::Defender
    } else {
        Side::Attacker
    };
    Some(
        Inquiry {
            arena: &arena,
            start,
            limits,
            playouts: 0,
        }
        .search(Side::Attacker, Some(side), 1),
    )
}

/// The reading, and the first moves from the most promising down. Seki is
/// called alive unless `in_full` is set.
pub(crate) fn read(
    board: &Board,
    target: Point,
    defender: Color,
    first: Color,
    limits: &Limits,
    in_full: bool,
) -> (Reading, Vec<Move>) {
    let Some((arena, start)) =
        set_up(board, target, defender, first).filter(|_| limits.playouts >= 4)
    else {
        return (Reading::UNKNOWN, Vec::new());
    };
    let mut inquiry = Inquiry {
        arena: &arena,
        start,
        limits,
        playouts: 0,
    };
    let (
        mut status,
        Finding {
            mut line, ranking, ..
        },
    ) = inquiry.survival(first);
    if in_full && status == Status::Alive && inquiry.is_seki() {
        status = Status::Seki;
    }
    line.truncate(playable(board, first, &line));
    (
        Reading {
            status,
            line,
            playouts: inquiry.playouts,
            ..Reading::UNKNOWN
        },
        ranking,
    )
}
