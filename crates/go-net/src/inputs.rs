//! What the network is told about each point, as the player to move sees it.

use std::f32::consts::LN_2;

use go_board::{Board, Chain, Color, Move, Point, PointMap, Symmetry};
use go_patterns::MoveModel;
use go_tactics::Ladders;

use crate::network::HISTORY;
use crate::plane::{Cell, Plane};

/// In atari and lost, in atari, two liberties and laddered, two, three, four, five, more.
const CONDITIONS: usize = 8;
/// Chains of 1, 2 or 3, 4 to 7, and more stones.
const SIZES: usize = 4;
/// Pattern values this close together are not told apart.
const VALUE_STEP: u8 = 16;
/// Lines from the fifth on are alike.
const LINES: usize = 5;
/// A stone that would have this many liberties is not remarked on.
const ENOUGH: usize = 4;

/// Adds nothing, and fills a point's unused places.
const NOTHING: usize = 0;
/// By colour, condition and size.
const STONE: usize = NOTHING + 1;
/// A legal move, by pattern value.
const MOVE: usize = STONE + 2 * CONDITIONS * SIZES;
const KO: usize = MOVE + 256 / VALUE_STEP as usize;
const SUICIDE: usize = KO + 1;
/// By colour, the liberties that a stone here would have.
const LIBERTIES: usize = SUICIDE + 1;
const LINE: usize = LIBERTIES + 2 * ENOUGH;
/// By age.
const EARLIER: usize = LINE + LINES;
pub(crate) const FEATURES: usize = EARLIER + HISTORY;

/// One point.
pub struct Site {
    /// On the real board.
    pub point: Point,
    /// Its place in a plane, after the board is turned.
    pub index: usize,
    /// If it is a legal move, the log of its odds by the patterns.
    pub pattern_odds: Option<f32>,
    features: [u8; 5],
}

impl Site {
    /// Its rows of [`Weights::features`](crate::weights::Weights::features).
    #[inline(always)]
    pub fn features(&self) -> impl Iterator<Item = usize> {
        self.features
            .into_iter()
            .map(usize::from)
            .filter(|&it| it != NOTHING)
    }
}

/// A position's points.
pub struct Inputs(pub Vec<Site>);

fn condition(ladders: &mut Ladders, chain: Chain) -> usize {
    match chain.liberty_count() {
        0 | 1 => usize::from(ladders.escape(chain.anchor()).is_some()),
        2 => 2 + usize::from(ladders.attack(chain.anchor()).is_none()),
        count => (count + 1).min(CONDITIONS - 1),
    }
}

impl Inputs {
    /// `history` ends with the last move.
    pub fn new(board: &Board, color: Color, history: &[Move], symmetry: Symmetry) -> Inputs {
        let (size, empty) = (board.size(), board.empty_points());
        let mut contents = PointMap::filled(SUICIDE as u8);
        let mut odds = PointMap::filled(None);
        let mut ladders = Ladders::new(board);
        for chain in board.chains() {
            let kind =
                usize::from(chain.color() != color) * CONDITIONS + condition(&mut ladders, chain);
            let feature =
                STONE + kind * SIZES + (chain.stone_count().ilog2() as usize).min(SIZES - 1);
            chain
                .iter()
                .for_each(|stone| contents[stone] = feature as u8);
        }
        for ranked in MoveModel::builtin()
            .rank_among(board, color, history, empty)
            .moves()
        {
            contents[ranked.point()] = MOVE as u8 + ranked.value() / VALUE_STEP;
            // A pattern value gains 16 for each doubling.
            odds[ranked.point()] = Some(f32::from(ranked.value()) * (LN_2 / 16.0));
        }
        if let Some(ko) = board.ko(color) {
            contents[ko] = KO as u8;
        }
        let mut ages = PointMap::filled(NOTHING as u8);
        for (age, mv) in history.iter().rev().take(HISTORY).enumerate() {
            if let Some(point) = mv.point().filter(|&point| ages[point] == NOTHING as u8) {
                ages[point] = (EARLIER + age) as u8;
            }
        }
        let contact = board.occupied().adjacent() & empty;
        let site = |point: Point| {
            let liberties = |side: usize, color| {
                let count = contact
                    .contains(point)
                    .then(|| board.liberties_after(color, point).len());
                count
                    .filter(|&count| count < ENOUGH)
                    .map_or(NOTHING, |count| LIBERTIES + side * ENOUGH + count)
                    as u8
            };
            let line = (LINE + size.line(point).min(LINES) - 1) as u8;
            Site {
                point,
                index: Plane::index(symmetry.apply(size, point)),
                pattern_odds: odds[point],
                features: [
                    contents[point],
                    line,
                    ages[point],
                    liberties(0, color),
                    liberties(1, !color),
                ],
            }
        };
        Inputs(size.points().iter().map(site).collect())
    }

    /// Sets each point's cell to the sum of its features' rows.
    #[inline(always)]
    pub fn embed(&self, rows: &[Cell], plane: &mut Plane) {
        for site in &self.0 {
            let mut sum = Cell::ZERO;
            for feature in site.features() {
                sum.add(1.0, &rows[feature]);
            }
            plane.cells[site.index] = sum;
        }
    }
}
