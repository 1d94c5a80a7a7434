//! Playouts that get better at the fight they are playing.
//!
//! Each move is drawn by the learned policy times factors that belong to this
//! search: one for the point, one for its exact surroundings, and one for the
//! move it answers. A second move is drawn beside it but not played. When a
//! side does better than expected, its moves gain on those it passed over,
//! which is an unbiased step up the gradient of its result.

use super::arena::{Arena, PASS};
use super::cells::{ByCell, Cell, Cells};
use super::features::{DISTANCE_WEIGHTS, DISTANCES, Features, PASS_WEIGHT, describe};
use super::fight::Fight;
use super::policy::Policy;
use crate::frame::Side;
use crate::tuning::{CONTEXT_RATE, FADING, POINT_RATE, REPLY_RATE};

const CONTEXT_BITS: u32 = 15;
/// No factor learned in a search goes beyond this, or its inverse.
const FACTOR_LIMIT: f32 = 1000.0;

/// SplitMix64. Every search starts it alike, so that answers repeat.
pub(super) struct Random(u64);

impl Random {
    pub(super) fn new(seed: u64) -> Random {
        Random(seed)
    }

    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    }

    /// From 0 up to but not including 1.
    #[inline]
    pub(super) fn fraction(&mut self) -> f32 {
        (self.word() >> 40) as f32 / (1 << 24) as f32
    }
}

/// A move that was played or passed over.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub(super) cell: Cell,
    pub(super) features: Features,
}

#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) side: Side,
    pub(super) answering: Cell,
    pub(super) played: Pick,
    pub(super) rival: Pick,
}

/// One side's view of the board, and what it has learned.
struct Player {
    stale: Cells,
    features: ByCell<Features>,
    odds: ByCell<f32>,
    by_point: ByCell<f32>,
    by_context: Vec<f32>,
    /// A row for each move answered, and a last one for a pass.
    by_reply: Vec<ByCell<f32>>,
}

pub(super) struct Playouts<'a> {
    arena: &'a Arena,
    policy: &'a Policy,
    players: [Player; 2],
    random: Random,
    pub(super) decisions: Vec<Decision>,
    /// The moves on offer, and the running total of their odds.
    offers: ByCell<Cell>,
    totals: ByCell<f32>,
    offer_count: usize,
}

/// The weight for playing `cell` after `last`.
pub(super) fn reply_weight(arena: &Arena, last: Cell, cell: Cell) -> usize {
    match (
        arena.points.get(usize::from(last)),
        arena.points.get(usize::from(cell)),
    ) {
        (_, None) => PASS_WEIGHT,
        (None, _) => DISTANCE_WEIGHTS,
        (Some(a), Some(b)) => {
            let (across, up) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
            DISTANCE_WEIGHTS + (across + up + across.max(up)).clamp(1, DISTANCES - 1)
        }
    }
}

#[inline]
fn context_slot(pick: &Pick) -> usize {
    let key = u64::from(pick.features.context) << 8 | u64::from(pick.cell);
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CONTEXT_BITS)) as usize
}

impl<'a> Playouts<'a> {
    pub(super) fn new(arena: &'a Arena, policy: &'a Policy, seed: u64) -> Self {
        let count = arena.points.len() as Cell;
        let player = |side| {
            let row = |last| {
                let mut row = ByCell::filled(0.0);
                for cell in (0..count).chain([PASS]) {
                    row[cell] = policy.factor(side, reply_weight(arena, last, cell));
                }
                row
            };
            Player {
                stale: Cells::NONE,
                features: ByCell::filled(Features::default()),
                odds: ByCell::filled(0.0),
                by_point: ByCell::filled(1.0),
                by_context: vec![1.0; 1 << CONTEXT_BITS],
                by_reply: (0..=count).map(row).collect(),
            }
        };
        Playouts {
            arena,
            policy,
            players: [Side::Attacker, Side::Defender].map(player),
            random: Random::new(seed),
            decisions: Vec::new(),
            offers: ByCell::filled(PASS),
            totals: ByCell::filled(0.0),
            offer_count: 0,
        }
    }

    /// Forgets the board that was last looked at.
    fn look_afresh(&mut self, fight: &Fight) {
        self.players
            .iter_mut()
            .for_each(|player| player.stale = fight.empty);
    }

    /// Lists the mover's moves with their odds.
    #[inline]
    fn weigh(&mut self, fight: &Fight) {
        let (arena, side) = (self.arena, fight.mover);
        let player = &mut self.players[side as usize];
        (player.stale & fight.empty).each(|cell| {
            player.odds[cell] = describe(arena, fight, cell).map_or(0.0, |features| {
                player.features[cell] = features;
                let learned = player.by_point[cell]
                    * player.by_context[context_slot(&Pick { cell, features })];
                self.policy.odds(side, &features) * learned
            });
        });
        // These were described as answers to a move that will then be old.
        player.stale = arena.ring[fight.last].into_iter().collect();
        let replies = &player.by_reply[usize::from(fight.last).min(arena.points.len())];
        let mut open = fight.empty;
        if fight.is_barred(fight.ko) {
            open.remove(fight.ko);
        }
        let (mut count, mut total) = (0, 0.0);
        open.each(|cell| {
            total += player.odds[cell] * replies[cell];
            (self.offers[count], self.totals[count]) = (cell, total);
            count += 1;
        });
        if side != fight.prover || fight.ko != PASS || total == 0.0 {
            (self.offers[count], self.totals[count]) =
                (PASS, total + replies[PASS] * player.by_point[PASS]);
            count += 1;
        }
        self.offer_count = usize::from(count);
    }

    /// Every sensible move with its probability.
    pub(super) fn probabilities(&mut self, fight: &Fight) -> impl Iterator<Item = (Pick, f32)> {
        self.look_afresh(fight);
        self.weigh(fight);
        let (totals, player) = (
            &self.totals.0[..self.offer_count],
            &self.players[fight.mover as usize],
        );
        let befores = [0.0].iter().chain(totals);
        let shares = totals
            .iter()
            .zip(befores)
            .map(|(total, before)| (total - before) / totals[totals.len() - 1]);
        let picks = self.offers.0.iter().map(|&cell| Pick {
            cell,
            features: player.features[cell],
        });
        picks
            .zip(shares)
            .filter(|(pick, _)| pick.cell == PASS || player.odds[pick.cell] > 0.0)
    }

    #[inline]
    fn draw(&mut self, side: Side) -> Pick {
        let totals = &self.totals.0[..self.offer_count];
        let mark = self.random.fraction() * totals[totals.len() - 1];
        let index = totals.iter().filter(|&&total| total <= mark).count();
        let cell = if index < totals.len() {
            self.offers.0[index]
        } else {
            PASS
        };
        Pick {
            cell,
            features: self.players[side as usize].features[cell],
        }
    }

    /// Plays the fight to its end, and returns the winner.
    pub(super) fn finish(&mut self, fight: &mut Fight) -> Side {
        self.decisions.clear();
        self.look_afresh(fight);
        for _ in 0..self.arena.longest_game() {
            if let Some(winner) = fight.winner() {
                return winner;
            }
            self.weigh(fight);
            let (side, answering) = (fight.mover, fight.last);
            let (played, rival) = (self.draw(side), self.draw(side));
            self.decisions.push(Decision {
                side,
                answering,
                played,
                rival,
            });
            fight.play(self.arena, played.cell);
            self.players
                .iter_mut()
                .for_each(|player| player.stale |= fight.changed);
        }
        fight.prover.other()
    }

    /// Learns from the last playout, which went better for the attacker than
    /// expected by `surprise`.
    pub(super) fn adapt(&mut self, surprise: f32) {
        let mut blame = surprise.abs();
        for decision in &self.decisions {
            blame *= FADING;
            if decision.played.cell == decision.rival.cell {
                continue;
            }
            let steps = [POINT_RATE, CONTEXT_RATE, REPLY_RATE].map(|rate| {
                let step = 1.0 + blame * rate;
                [step, 1.0 / step]
            });
            let player = &mut self.players[decision.side as usize];
            let row = usize::from(decision.answering).min(self.arena.points.len());
            let lost = usize::from((decision.side == Side::Attacker) != (surprise > 0.0));
            for (pick, way) in [(&decision.played, lost), (&decision.rival, 1 - lost)] {
                let factors = [
                    &mut player.by_point[pick.cell],
                    &mut player.by_context[context_slot(pick)],
                    &mut player.by_reply[row][pick.cell],
                ];
                for (factor, step) in factors.into_iter().zip(steps) {
                    *factor = (*factor * step[way]).clamp(1.0 / FACTOR_LIMIT, FACTOR_LIMIT);
                }
            }
        }
    }
}
