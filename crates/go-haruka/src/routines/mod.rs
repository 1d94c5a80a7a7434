//! The routines beside local search. Each proposes moves with their deiri, and
//! local search then reads those along with its own.

mod centre;
mod ko;
mod life;
mod opening;
mod semeai;

use go_board::Point;
use go_engine::Stream;
use go_life::semeai::Semeai;

pub(crate) use self::life::{enclosed, fate};
pub(crate) use self::semeai::RACE_NODES;
use crate::meter::Spent;
use crate::options::Options;
use crate::search::Tools;
use crate::situation::Situation;

/// What a routine says of a move.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub(crate) point: Point,
    pub(crate) deiri: f32,
    /// How far its deiri overrules a lower one from local search, from 0 to 1.
    pub(crate) trust: f32,
    /// The realization probability that the move has at least.
    pub(crate) probability: f32,
    /// What the move does, such as "kills the corner group at S2".
    pub(crate) words: String,
    /// Whether to play it without comparing it with others.
    pub(crate) is_immediate: bool,
}

impl Proposal {
    fn new(point: Point, deiri: f32, words: String) -> Proposal {
        Proposal {
            point,
            deiri,
            trust: 0.0,
            probability: 0.0,
            words,
            is_immediate: false,
        }
    }

    fn trusted(self, (trust, probability): (f32, f32)) -> Proposal {
        Proposal {
            trust,
            probability,
            ..self
        }
    }

    /// The move's deiri, given what local search read.
    pub(crate) fn revise(&self, read: f32) -> f32 {
        read + self.trust * (self.deiri - read).max(0.0)
    }
}

/// Runs the routines that are switched on, for as long as the meter allows. Of two
/// proposals for one point, the first counts.
pub(crate) fn propose(
    situation: &Situation,
    options: Options,
    (tools, races): (&mut Tools, &mut Semeai),
    stream: &mut Stream,
) -> Vec<Proposal> {
    let mut found = Vec::new();
    let mut read = || -> Result<(), Spent> {
        if options.life {
            life::propose(situation, tools, &mut found)?;
        }
        if options.semeai {
            semeai::propose(situation, (tools, races), &mut found)?;
        }
        if options.ko {
            ko::propose(situation, tools, &mut found)?;
        }
        Ok(())
    };
    let spent = read().is_err();
    if options.joseki {
        let is_calm = found.is_empty();
        opening::joseki(situation, is_calm, stream, &mut found);
    }
    if options.fuseki {
        opening::fuseki(situation, &mut found);
    }
    if options.centre && !spent && !found.iter().any(|it| it.is_immediate) {
        _ = centre::propose(situation, tools, &mut found);
    }
    found.retain(|it| situation.playable.contains(it.point));
    found
}
