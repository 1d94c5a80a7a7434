//! The life-and-death routine: exact search of the groups that are shut in.

use std::cmp::Reverse;

use go_board::{Board, Color, Point};
use go_life::{Limits, Reading, Status};
use go_recognize::{Ease, Group};

use super::Proposal;
use crate::explain::name;
use crate::meter::Spent;
use crate::search::Tools;
use crate::situation::{Situation, around};

const NODES: u64 = 2000;
/// So many nodes of exact search take as long as one of local search.
const NODES_PER_NODE: u64 = 50;
const TABLE_BYTES_PER_NODE: usize = 128;
const MOST_GROUPS: usize = 3;
/// A group with a larger moyo is beyond exact search, and seldom needs it.
const LARGEST_MOYO: usize = 12;
/// A proof supposes that the wall outside stands, which local search may doubt.
const PROVED: (f32, f32) = (0.4, 0.15);

/// Whether the group has no way out and little room.
pub(crate) fn enclosed(group: &Group) -> bool {
    group.stones().len() >= 3 && group.escape() != Ease::Easy && group.moyo().size() <= LARGEST_MOYO
}

/// Exact search alone: without playouts, an open group's fate is unknown.
pub(crate) fn fate(board: &Board, stone: Point, first: Color, nodes: u64) -> Option<Reading> {
    let limits = Limits::default().with_playouts(0).with_nodes(nodes);
    let limits = limits.with_memory(nodes as usize * TABLE_BYTES_PER_NODE);
    let reading = go_life::read(board, stone, first, &limits).ok();
    reading.filter(|it| it.status() != Status::Unknown)
}

/// The share of its stake that the group keeps.
fn kept(status: Status) -> f32 {
    match status {
        Status::Alive => 1.0,
        Status::Seki => 0.8,
        Status::Ko { .. } => 0.5,
        _ => 0.0,
    }
}

pub(super) fn propose(
    situation: &Situation,
    tools: &mut Tools,
    found: &mut Vec<Proposal>,
) -> Result<(), Spent> {
    let (board, color) = (situation.board, situation.color);
    let recent = situation
        .last
        .into_iter()
        .chain(situation.own_last)
        .collect();
    let recent = around(board, recent, 3);
    let in_question =
        |it: &&Group| (5..98).contains(&it.strength()) || it.stones().intersects(recent);
    let mut groups: Vec<_> = situation
        .groups()
        .filter(|it| enclosed(it))
        .filter(in_question)
        .collect();
    groups.sort_by_key(|it| Reverse(it.importance()));
    for group in groups.into_iter().take(MOST_GROUPS) {
        let mut read = |first: Color| -> Result<Option<Reading>, Spent> {
            tools.meter.charge(1)?;
            let reading = fate(board, group.stone(), first, NODES);
            tools
                .meter
                .charge(reading.as_ref().map_or(0, Reading::nodes) / NODES_PER_NODE)?;
            Ok(reading)
        };
        let own = group.color() == color;
        let Some(ours) = read(color)?.filter(|it| kept(it.status()) != f32::from(!own)) else {
            continue;
        };
        let (Some(theirs), Some(point)) = (read(!color)?, ours.best_move().point()) else {
            continue;
        };
        let swing = (kept(ours.status()) - kept(theirs.status())) * if own { 1.0 } else { -1.0 };
        if swing <= 0.0 {
            continue;
        }
        let group_name = name(board, group);
        let words = match (own, ours.status()) {
            (_, Status::Ko { .. }) => format!("starts a ko for the life of {group_name}"),
            (true, Status::Seki) => format!("saves {group_name} in seki"),
            (false, Status::Seki) => format!("reduces {group_name} to seki"),
            (true, _) => format!("makes {group_name} live"),
            (false, _) => format!("kills {group_name}"),
        };
        // Only the string that was read is known to share the verdict.
        let string = board.whole_chains(group.stone().into());
        let stake = 2 * (string.len() + (string.adjacent() & board.empty_points()).len());
        found.push(Proposal::new(point, swing * stake as f32, words).trusted(PROVED));
    }
    Ok(())
}
