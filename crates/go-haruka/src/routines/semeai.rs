//! The semeai routine: races between strings of groups that do not live alone.

use std::cmp::Reverse;

use go_life::semeai::{Semeai, Verdict};
use go_recognize::StoneString;

use super::Proposal;
use crate::meter::Spent;
use crate::search::Tools;
use crate::situation::Situation;

/// Nodes for each search of a race.
pub(crate) const RACE_NODES: u64 = 150;
/// So many nodes of a race take as long as one of local search.
const NODES_PER_NODE: u64 = 20;
const MOST_RACES: usize = 2;
const MOST_LIBERTIES: usize = 6;
/// A group with more eye points than this is not racing.
const SAFE: u8 = 85;
/// The verdict supposes that the walls round the race stand.
const READ_OUT: (f32, f32) = (0.2, 0.1);

pub(super) fn propose(
    situation: &Situation,
    (tools, races): (&mut Tools, &mut Semeai),
    found: &mut Vec<Proposal>,
) -> Result<(), Spent> {
    let (board, position) = (situation.board, &situation.position);
    let racing = |it: &&StoneString| {
        let in_danger = position
            .group_at(it.stone())
            .is_some_and(|it| it.strength() <= SAFE);
        in_danger && it.stones().len() >= 2 && it.liberties().len() <= MOST_LIBERTIES
    };
    let (ours, theirs): (Vec<&StoneString>, Vec<&StoneString>) =
        (position.strings().iter().filter(racing)).partition(|it| it.color() == situation.color);
    let mut pairs = Vec::new();
    for own in ours {
        let rivals = theirs
            .iter()
            .filter(|it| it.stones().intersects(own.stones().adjacent()));
        pairs.extend(rivals.map(|&other| (own, other)));
    }
    pairs.sort_by_key(|(own, other)| Reverse(own.stones().len().min(other.stones().len())));
    for (own, other) in pairs.into_iter().take(MOST_RACES) {
        let mut read = |first: &StoneString, second: &StoneString| -> Result<_, Spent> {
            tools.meter.charge(1)?;
            let race = races.analyze(board, first.stone(), second.stone()).ok();
            tools
                .meter
                .charge(race.map_or(0, |it| it.nodes()) / NODES_PER_NODE)?;
            Ok(race.and_then(|it| Some((it.verdict()?, it.best_move()))))
        };
        let Some((verdict, mv)) = read(own, other)? else {
            continue;
        };
        let (Some(point), Some((reply, _))) = (mv.point(), read(other, own)?) else {
            continue;
        };
        let swing = share(verdict) + share(reply) - 1.0;
        let rival = other.stone();
        let words = match verdict {
            _ if swing <= 0.0 => continue,
            Verdict::Win => format!("wins the capturing race against {rival}"),
            Verdict::Seki => format!("holds the capturing race against {rival} to seki"),
            _ => format!("makes a ko of the capturing race against {rival}"),
        };
        let stake = own.stones() | other.stones() | (own.liberties() & other.liberties());
        found.push(Proposal::new(point, swing * 2.0 * stake.len() as f32, words).trusted(READ_OUT));
    }
    Ok(())
}

/// The share of the stake that the side to move gets.
fn share(verdict: Verdict) -> f32 {
    match verdict {
        Verdict::Win => 1.0,
        Verdict::Loss => 0.0,
        _ => 0.5,
    }
}
