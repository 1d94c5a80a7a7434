//! A [`Goal`] whose moves the network chooses.

use go_board::{Board, Move, PointSet};
use go_search::alpha_beta::{Depth, Moves};

use super::{Network, Priced, Survey, Topic};
use crate::duel::{Decided, Duel, Goal, Sides, Turn, WIN};
use crate::ladder::Ladders;
use crate::zone::with_lifelines;
use crate::{Limits, Reading};

/// Positions remembered between iterations, and between the searches for a ko.
const MEMO_SLOTS: usize = 1 << 13;

/// The most moves remembered before starting afresh.
const MEMO_MOVES: usize = 1 << 18;

/// The first depth, the last and the least step, in quarters of a bit of surprise.
const DEPTHS: [Depth; 3] = [16, 1000, 8];

/// What a first look at a position shows.
pub(crate) enum Look {
    Decided(Decided),
    /// Only this move can help.
    Forced(Move),
    /// The survey holds the moves.
    Surveyed,
}

/// A goal that can describe its positions to the network.
pub(crate) trait Fight {
    /// Adds to `touched` the points that it relied on, beyond those of the survey and the ladders.
    fn look(
        &mut self,
        at: (&Board, Turn),
        ladders: &mut Ladders,
        survey: &mut Survey,
        touched: &mut PointSet,
    ) -> Look;
}

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    first: u32,
    count: u16,
    generation: u16,
}

/// The memory that guided searches reuse.
pub(crate) struct Workspace {
    pub(crate) survey: Survey,
    slots: Vec<Slot>,
    priced: Vec<Priced>,
    generation: u16,
}

impl Workspace {
    pub(crate) fn new() -> Workspace {
        Workspace {
            survey: Survey::new(),
            slots: vec![Slot::default(); MEMO_SLOTS],
            priced: Vec::new(),
            generation: 1,
        }
    }

    pub(crate) fn forget(&mut self) {
        self.priced.clear();
        self.generation = self.generation.checked_add(1).unwrap_or_else(|| {
            self.slots.fill(Slot::default());
            1
        });
    }
}

/// All that a guided search needs, kept from one question to the next.
pub(crate) struct Searcher {
    pub(crate) duel: Duel,
    pub(crate) workspace: Workspace,
}

impl Searcher {
    pub(crate) fn new(entries: usize) -> Searcher {
        Searcher {
            duel: Duel::new(entries),
            workspace: Workspace::new(),
        }
    }

    pub(crate) fn read(
        &mut self,
        board: &mut Board,
        fight: impl Fight,
        topic: Topic,
        sides: Sides,
        limits: Limits,
    ) -> Reading {
        self.workspace.forget();
        let mut goal = Guided::new(
            fight,
            Network::built_in(topic),
            &mut self.workspace,
            limits.branches,
        );
        self.duel.read(board, &mut goal, sides, limits)
    }
}

pub(crate) struct Guided<'a, F> {
    fight: F,
    network: &'a Network,
    workspace: &'a mut Workspace,
    branches: usize,
    /// Points whose neighbours mattered too.
    touched: PointSet,
    ladder_zone: PointSet,
}

impl<'a, F: Fight> Guided<'a, F> {
    /// `workspace` must hold nothing from another fight.
    pub(crate) fn new(
        fight: F,
        network: &'a Network,
        workspace: &'a mut Workspace,
        branches: usize,
    ) -> Self {
        Guided {
            fight,
            network,
            workspace,
            branches,
            touched: PointSet::EMPTY,
            ladder_zone: PointSet::EMPTY,
        }
    }
}

impl<F: Fight> Goal for Guided<'_, F> {
    fn examine(&mut self, board: &Board, turn: Turn, moves: &mut Moves<Move>) -> Option<Decided> {
        let may_retake = turn.has_threat && board.ko(turn.color).is_some();
        let key = board.situation_hash(turn.color) ^ u64::from(may_retake);
        let index = (key % MEMO_SLOTS as u64) as usize;
        let work = &mut *self.workspace;
        if work.slots[index].key != key || work.slots[index].generation != work.generation {
            if work.priced.len() > MEMO_MOVES {
                work.forget();
            }
            let mut ladders = Ladders::wary(board);
            let look = self.fight.look(
                (board, turn),
                &mut ladders,
                &mut work.survey,
                &mut self.touched,
            );
            self.ladder_zone |= ladders.looked_at();
            let first = work.priced.len();
            match look {
                Look::Decided(decided) => return Some(decided),
                Look::Forced(mv) => work.priced.push(Priced {
                    mv,
                    cost: 0,
                    hopeful: false,
                }),
                Look::Surveyed => self.network.price(
                    &mut work.survey,
                    turn.seeking,
                    self.branches,
                    &mut work.priced,
                ),
            }
            self.touched.extend(
                work.priced[first..]
                    .iter()
                    .filter_map(|priced| priced.mv.point()),
            );
            let count = (work.priced.len() - first) as u16;
            work.slots[index] = Slot {
                key,
                first: first as u32,
                count,
                generation: work.generation,
            };
        }
        let slot = work.slots[index];
        let listed = &work.priced[slot.first as usize..][..slot.count.into()];
        // Of two first moves that work, a player wants the one that leaves no ko.
        let at_root = board.depth() == 0;
        let last = |priced: &&Priced| at_root && is_last_resort(board, turn, priced.mv);
        for priced in listed
            .iter()
            .filter(|priced| !last(priced))
            .chain(listed.iter().filter(last))
        {
            moves.push(
                priced.mv,
                priced.cost,
                if priced.hopeful { WIN } else { -WIN },
            );
        }
        None
    }

    fn depths(&self) -> [Depth; 3] {
        DEPTHS
    }

    fn zone(&self, board: &Board) -> PointSet {
        let near = (self.touched | self.touched.adjacent()) & board.size().points();
        with_lifelines(board, near | self.ladder_zone)
    }
}

/// Whether the move is a pass or takes a ko.
fn is_last_resort(board: &Board, turn: Turn, mv: Move) -> bool {
    mv.point().is_none_or(|point| {
        let alone = board
            .neighbours(point)
            .all(|next| board.stone(next) == Some(!turn.color));
        alone && board.liberties_after(turn.color, point).len() == 1
    })
}
