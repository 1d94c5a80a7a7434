//! Local search: alpha-beta in one place, to a depth set by realization probability.

use std::collections::HashMap;
use std::rc::Rc;

use go_board::{Board, Color, Move, Point, PointSet};
use go_patterns::MoveModel;
use go_recognize::{Evaluation, Evaluator};

use crate::generate::{Branch, Offers};
use crate::meter::{Meter, Spent};
use crate::place::Place;
use crate::situation::HISTORY;
use crate::tuning::{DISTRUST, STANDING, TENUKI};

/// Depth is spent in these units: a ply costs one, and more if the move is unlikely.
pub(crate) const PLY: i32 = 4;
/// What each halving of a move's probability against the likeliest adds to its cost.
const PER_HALVING: f32 = 2.5;
/// A move that adds no more than this is read even when no depth is left.
const CLOSE_CALL: i32 = 3;
/// With fewer moves than this that are not in settled territory, a side may pass.
const FEW_MOVES: usize = 4;

/// How far a search goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    /// What is left to spend after the first move.
    pub(crate) depth: i32,
    /// Every line has at least the first number of plies, and at most the second.
    pub(crate) plies: (usize, usize),
}

impl Extent {
    /// The evaluation just after the first move.
    pub(crate) const FIRST_LOOK: Extent = Extent {
        depth: 0,
        plies: (1, 1),
    };
}

/// What playing this move costs beyond a ply, given the likeliest one's probability.
pub(crate) fn surprise(probability: f32, likeliest: f32) -> i32 {
    (PER_HALVING * doublings(likeliest / probability.max(1e-6))) as i32
}

/// The logarithm to base 2, to within 0.01, by arithmetic that is the same everywhere.
pub(crate) fn doublings(ratio: f32) -> f32 {
    let bits = ratio.to_bits();
    let fraction = (bits & 0x7F_FFFF) as f32 / (1 << 23) as f32;
    (bits >> 23) as f32 - 127.0 + fraction + 0.346 * fraction * (1.0 - fraction)
}

/// The best play found, and how it ends for the side that starts it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub(crate) moves: Vec<Move>,
    /// The lead in the points in view.
    pub(crate) value: f32,
    /// The stones whose fate is still open, weighted by how open.
    pub(crate) doubt: f32,
}

#[derive(Clone, Copy)]
struct Leaf {
    value: f32,
    doubt: f32,
    ladder_zone: PointSet,
}

/// The searches of one place in one position.
pub(crate) struct Search {
    pub(crate) place: Place,
    whole: Board,
    /// The stones in view, if those are not all.
    part: Option<Board>,
    history: Vec<Move>,
    leaves: HashMap<u64, Leaf>,
    branches: HashMap<(u64, [Move; HISTORY]), Rc<[Branch]>>,
    /// The points that ladders have looked at since this was last taken.
    pub(crate) ladder_zone: PointSet,
}

/// What every search of a decision shares.
pub(crate) struct Tools<'a, 'b> {
    pub(crate) evaluator: &'b mut Evaluator,
    pub(crate) meter: Meter<'a>,
}

impl Search {
    pub(crate) fn new(board: &Board, place: Place) -> Search {
        Search {
            whole: board.snapshot(),
            part: place.crop(board),
            history: [&[Move::Pass; HISTORY], &place.history[..]].concat(),
            place,
            leaves: HashMap::new(),
            branches: HashMap::new(),
            ladder_zone: PointSet::EMPTY,
        }
    }

    /// Reads `color`'s move. A value at or under `floor` is only an upper bound.
    pub(crate) fn read(
        &mut self,
        tools: &mut Tools,
        (color, mv): (Color, Move),
        extent: Extent,
        floor: f32,
    ) -> Result<Line, Spent> {
        // A pass stands for leaving the first move to the opponent, and is no ply.
        let ply = usize::from(mv != Move::Pass);
        let line = self.after(color, mv, |search| {
            search.best(tools, !color, extent, ply, (f32::NEG_INFINITY, -floor))
        });
        line.unwrap_or_else(|| Ok(Line::lost()))
            .map(|it| it.behind(mv))
    }

    /// The lead of the first of these players, after their moves, with `next` to play.
    pub(crate) fn look(
        &mut self,
        tools: &mut Tools,
        moves: &[(Color, Point)],
        next: Color,
    ) -> Result<Option<f32>, Spent> {
        tools.meter.charge(1)?;
        let Some((&(color, point), rest)) = moves.split_first() else {
            return Ok(Some(self.leaf(tools.evaluator, next).value));
        };
        let sign = if color == rest.first().map_or(next, |it| it.0) {
            1.0
        } else {
            -1.0
        };
        let value = self.after(color, point.into(), |it| it.look(tools, rest, next));
        Ok(value.transpose()?.flatten().map(|it| sign * it))
    }

    /// The evaluation at the end of a line that `color` starts.
    pub(crate) fn outcome(
        &mut self,
        evaluator: &mut Evaluator,
        color: Color,
        moves: &[Move],
    ) -> Evaluation {
        let played = moves.split_first().and_then(|(&mv, rest)| {
            self.after(color, mv, |it| it.outcome(evaluator, !color, rest))
        });
        played.unwrap_or_else(|| evaluator.evaluate_part(self.seen(), &self.whole, color))
    }

    fn seen(&self) -> &Board {
        self.part.as_ref().unwrap_or(&self.whole)
    }

    /// Runs `then` with the move on the board; `None` if it is illegal.
    fn after<T>(&mut self, color: Color, mv: Move, then: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let mut boards = [Some(&mut self.whole), self.part.as_mut()];
        if let Move::Play(point) = mv {
            let legal = boards.iter().flatten().all(|it| it.is_legal(color, point));
            legal.then_some(())?;
        }
        for board in boards.iter_mut().flatten() {
            match mv {
                Move::Play(point) => _ = board.play(color, point),
                Move::Pass => board.pass(),
            }
        }
        self.history.push(mv);
        let result = then(self);
        self.history.pop();
        self.whole.undo();
        self.part.as_mut().map(Board::undo);
        Some(result)
    }

    /// A position is worth a mix of its own evaluation and its best line, which evens
    /// out the errors of the one leaf that the line ends on.
    fn best(
        &mut self,
        tools: &mut Tools,
        color: Color,
        extent: Extent,
        ply: usize,
        (alpha, beta): (f32, f32),
    ) -> Result<Line, Spent> {
        tools.meter.charge(1)?;
        let leaf = self.leaf(tools.evaluator, color);
        let standing = Line {
            moves: Vec::new(),
            value: leaf.value,
            doubt: leaf.doubt,
        };
        if ply >= extent.plies.1 || ply >= extent.plies.0 && extent.depth < PLY {
            return Ok(standing);
        }
        let unmixed = |value: f32| (value - STANDING * leaf.value) / (1.0 - STANDING);
        let tenuki = (!self.place.is_whole).then(|| Line {
            value: leaf.value - TENUKI,
            ..standing.clone()
        });
        let window = (unmixed(alpha), unmixed(beta));
        let best = self.best_move(tools, (color, tenuki), extent, ply, window)?;
        Ok(best.map_or(standing, |best| Line {
            value: STANDING * leaf.value + (1.0 - STANDING) * best.value,
            ..best
        }))
    }

    fn best_move(
        &mut self,
        tools: &mut Tools,
        (color, mut best): (Color, Option<Line>),
        extent: Extent,
        ply: usize,
        (alpha, beta): (f32, f32),
    ) -> Result<Option<Line>, Spent> {
        let value = |best: &Option<Line>| best.as_ref().map_or(f32::NEG_INFINITY, |it| it.value);
        if value(&best) >= beta {
            return Ok(best);
        }
        let branches = self.branches(color);
        let likeliest = branches.first().map_or(1.0, |it| it.probability);
        let may_pass = self.place.is_whole && branches.len() < FEW_MOVES && self.is_crowded();
        let moves = branches.iter().map(|it| (it.point.into(), it.probability));
        for (mv, probability) in moves.chain(may_pass.then_some((Move::Pass, likeliest))) {
            let surprise = surprise(probability, likeliest);
            if surprise > extent.depth.max(CLOSE_CALL) {
                continue;
            }
            // An unlikely move that looks good is often one that the evaluation misjudges.
            let distrust = DISTRUST * doublings(likeliest / probability.max(1e-6));
            let window = (-(beta + distrust), -(alpha.max(value(&best)) + distrust));
            let depth = extent.depth - PLY - surprise;
            let reply = self.after(color, mv, |search| {
                search.best(tools, !color, Extent { depth, ..extent }, ply + 1, window)
            });
            if let Some(mut line) = reply.transpose()?.map(|it| it.behind(mv)) {
                line.value -= distrust;
                if line.value > value(&best) {
                    best = Some(line);
                }
                if value(&best) >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    fn is_crowded(&self) -> bool {
        2 * self.whole.occupied().len() > self.whole.size().area()
    }

    fn leaf(&mut self, evaluator: &mut Evaluator, color: Color) -> Leaf {
        let seen = self.part.as_ref().unwrap_or(&self.whole);
        let key = seen.situation_hash(color);
        let leaf = *self.leaves.entry(key).or_insert_with(|| {
            let evaluation = evaluator.evaluate_part(seen, &self.whole, color);
            let open = |stone| 1.0 - evaluation.ownership(stone) * evaluation.ownership(stone);
            Leaf {
                value: evaluation.lead(color, self.place.view),
                doubt: seen.occupied().iter().map(open).sum(),
                ladder_zone: evaluation.ladder_zone(),
            }
        });
        self.ladder_zone |= leaf.ladder_zone;
        leaf
    }

    fn branches(&mut self, color: Color) -> Rc<[Branch]> {
        let seen = self.part.as_ref().unwrap_or(&self.whole);
        let recent = self
            .history
            .last_chunk()
            .copied()
            .unwrap_or([Move::Pass; HISTORY]);
        let known = self.branches.entry((seen.situation_hash(color), recent));
        let branches = known.or_insert_with(|| {
            let ranking = MoveModel::builtin().rank_among(seen, color, &recent, self.place.reach);
            let ranked = ranking.moves().iter().map(|it| Branch {
                point: it.point(),
                probability: it.probability(),
            });
            let ranked: Vec<_> = ranked.filter(|it| !seen.is_eye(color, it.point)).collect();
            let offers = Offers::at_a_glance(seen, color, recent[HISTORY - 1].point());
            offers.branches(&ranked).into()
        });
        branches.clone()
    }
}

impl Line {
    /// The line of an illegal move, as the opponent sees it.
    fn lost() -> Line {
        Line {
            value: 1e6,
            ..Line::default()
        }
    }

    /// The line as the player of the move before it sees it.
    fn behind(mut self, mv: Move) -> Line {
        self.moves.insert(0, mv);
        self.value = -self.value;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::doublings;

    #[test]
    fn doublings_are_near_the_logarithm() {
        for ratio in [1e-5, 0.3, 1.0, 1.5, 2.0, 77.0f32] {
            assert!((doublings(ratio) - ratio.log2()).abs() < 0.01, "{ratio}");
        }
    }
}
