//! Move generation, in the order of HARUKA's slide 18.

use go_board::{Board, Color, Point, PointSet};
use go_recognize::{KeyPoint, Safety, Status};
use go_tactics::Ladders;

use crate::situation::{Situation, around};

/// The most moves that are read in one position.
pub(crate) const BRANCHES: usize = 10;
/// So many branches are kept for the likeliest moves, however many tactical ones there are.
const KEPT_FOR_SHAPE: usize = 4;
/// A move for its shape alone must be at least this likely, against the likeliest.
const LEAST_SHAPE: f32 = 0.01;
/// Strings with up to this many liberties can be in a race.
const RACING: usize = 3;
/// A stone whose ownership the last two moves changed by this much was affected by them.
const AFFECTED: f32 = 0.4;

/// Why a move is generated, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// Connecting, escaping or blocking beside the opponent's last stone.
    Urgent,
    /// Double atari, capture and escape.
    Capture,
    Semeai,
    /// Attacking or defending weak stones.
    Weak,
    /// A high value, beside stones or away from them.
    Shape,
    KoThreat,
    /// The best that the rest of the board offers.
    WholeBoard,
}

impl Tier {
    /// How many moves it may give, and the realization probability that they have at least.
    fn allowance(self) -> (usize, f32) {
        match self {
            Tier::Urgent => (2, 0.03),
            Tier::Capture => (3, 0.03),
            Tier::Semeai => (2, 0.02),
            Tier::Weak => (3, 0.01),
            Tier::Shape => (BRANCHES, 0.0),
            Tier::KoThreat => (2, 0.03),
            Tier::WholeBoard => (2, 0.0),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub(crate) point: Point,
    pub(crate) probability: f32,
}

/// The points that each tier offers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offers([PointSet; Tier::WholeBoard as usize + 1]);

impl Offers {
    fn add(&mut self, tier: Tier, points: impl IntoIterator<Item = Point>) {
        self.0[tier as usize].extend(points);
    }

    /// What liberties and ladders show, which is all that a search has time for.
    pub(crate) fn at_a_glance(board: &Board, color: Color, last: Option<Point>) -> Offers {
        let (mut offers, mut ladders) = (Offers::default(), Ladders::new(board));
        let (near, mut ataris) = (
            around(board, last.into_iter().collect(), 1),
            PointSet::EMPTY,
        );
        for chain in board.chains().filter(|it| it.liberty_count() <= RACING) {
            let (stone, liberties) = (chain.anchor(), chain.liberties());
            match (chain.color() == color, chain.liberty_count()) {
                (true, 1) => {
                    let urgent = chain.stones().intersects(near);
                    let tier = if urgent { Tier::Urgent } else { Tier::Capture };
                    offers.add(tier, ladders.escape(stone).and_then(|it| it.point()));
                }
                (false, 1) => offers.add(Tier::Capture, liberties),
                (false, count) => {
                    if count == 2 {
                        offers.add(Tier::Capture, ataris & liberties);
                        offers.add(Tier::Weak, ladders.attack(stone));
                        ataris |= liberties;
                    }
                    let races =
                        |it: go_board::Chain| it.stone_count() > 1 && it.liberty_count() <= RACING;
                    let mut rivals = chain.enemies().iter().filter_map(|it| board.chain(it));
                    if chain.stone_count() > 1 && rivals.any(races) {
                        offers.add(Tier::Semeai, liberties);
                    }
                }
                (true, 2) if ladders.attack(stone).is_some() => offers.add(Tier::Weak, liberties),
                (true, _) => {}
            }
        }
        if board.ko(color).is_some() {
            offers.add(Tier::KoThreat, ataris);
        }
        offers
    }

    /// The same with all that has been recognised, for the move to be played.
    pub(crate) fn in_full(situation: &Situation) -> Offers {
        let (board, color, position) = (situation.board, situation.color, &situation.position);
        let mut offers = Offers::at_a_glance(board, color, situation.last);
        let near = around(board, situation.last.into_iter().collect(), 2);
        let key = position.key_points(color);
        offers.add(Tier::Urgent, key.of(KeyPoint::SecondLineBlock) & near);
        for kiri in position.kiris() {
            let urgent = kiri.link().color() == color && kiri.link().gap().intersects(near);
            offers.add(if urgent { Tier::Urgent } else { Tier::Weak }, kiri.cut());
        }
        for capture in position.captures() {
            if matches!(capture.safety(), Safety::Unsettled | Safety::Ko) {
                let own = board.stone(capture.stone()) == Some(color);
                let saving = if own {
                    capture.defence()
                } else {
                    capture.attack()
                };
                offers.add(Tier::Capture, saving);
            }
        }
        for group in situation.groups() {
            let shift = situation.passed.ownership(group.stone())
                - situation.earlier.ownership(group.stone());
            if matches!(group.status(), Status::Critical | Status::Weak) || shift.abs() > AFFECTED {
                let points = around(board, group.stones(), 2);
                offers.add(Tier::Weak, situation.likeliest(points).take(1));
                let eyes = position.eye_shapes().iter();
                let eyes = eyes.filter(|it| it.points().adjacent().intersects(group.stones()));
                offers.add(Tier::Weak, eyes.filter_map(|it| it.vital_point()));
            }
        }
        let elsewhere = board.size().points() - around(board, near, 3);
        offers.add(Tier::WholeBoard, situation.likeliest(elsewhere).take(2));
        offers
    }

    /// Fills the branches tier by tier from `ranked`, which has the likeliest move
    /// first, and lists them by realization probability.
    pub(crate) fn branches(&self, ranked: &[Branch]) -> Vec<Branch> {
        use Tier::*;
        let least = ranked
            .first()
            .map_or(0.0, |it| it.probability * LEAST_SHAPE);
        let (mut branches, mut taken) = (Vec::with_capacity(BRANCHES), PointSet::EMPTY);
        for tier in [Urgent, Capture, Semeai, Weak, Shape, KoThreat, WholeBoard] {
            let (most, floor) = tier.allowance();
            let room = match tier {
                Shape if self.0[tier as usize + 1..].iter().any(|it| !it.is_empty()) => {
                    BRANCHES - 1
                }
                _ if tier < Shape => BRANCHES - KEPT_FOR_SHAPE - 1,
                _ => BRANCHES,
            };
            let offered = ranked.iter().filter(|it| match tier {
                Shape => it.probability >= least,
                _ => self.0[tier as usize].contains(it.point),
            });
            for branch in offered.take(most) {
                if branches.len() < room && taken.insert(branch.point) {
                    branches.push(Branch {
                        probability: branch.probability.max(floor),
                        ..*branch
                    });
                }
            }
        }
        branches.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        branches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unlikely_capture_gets_one_of_the_ten_branches() {
        let board: Board = ". . . . .
                            . . . . .
                            . . . . .
                            X . . . .
                            O . . . ."
            .parse()
            .unwrap();
        let capture = "B1".parse().unwrap();
        let mut ranked: Vec<_> = (board.empty_points().iter())
            .map(|point| Branch {
                point,
                probability: if point == capture { 1e-6 } else { 0.045 },
            })
            .collect();
        ranked.rotate_left(1);
        let branches = Offers::at_a_glance(&board, Color::Black, None).branches(&ranked);
        assert_eq!(branches.len(), BRANCHES);
        assert!(
            branches
                .iter()
                .any(|it| it.point == capture && it.probability > 0.01)
        );
    }
}
