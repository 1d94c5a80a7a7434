//! The work at a leaf: a playout, and perhaps the leaf's priors. It depends only on
//! the root and the probe, so any thread may do it.

use go_board::{Board, Color, Move, PointSet};
use go_engine::Request;
use go_patterns::MoveModel;

use crate::playout::{self, Dice, Ending, FastBoard, PASS, Slot};
use crate::tuning::Tuning;

/// Below the root, a node keeps only its likeliest moves.
const MOST_MOVES: usize = 32;
/// The move model looks back this far.
const HISTORY: usize = 4;
/// A pass is considered once so few points are open, since all may be self-atari.
const PASS_WITH_MOVES: usize = 12;
const PASS_PRIOR: f32 = 0.02;

/// A line from the root to a leaf.
pub(crate) struct Probe {
    pub(crate) line: Vec<Slot>,
    pub(crate) wants_moves: bool,
    pub(crate) key: u64,
}

pub(crate) struct Finding {
    pub(crate) ending: Ending,
    /// The leaf's moves with their priors, best first, if they were wanted.
    pub(crate) moves: Vec<(Slot, f32)>,
}

/// One thread's copy of the root.
#[derive(Clone)]
pub(crate) struct Prober {
    color: Color,
    board: Board,
    history: Vec<Move>,
    root: Box<FastBoard>,
    scratch: Box<FastBoard>,
    tuning: Tuning,
}

impl Prober {
    pub(crate) fn new(request: &Request, tuning: Tuning) -> Prober {
        let (game, color) = (request.game(), request.color());
        let mut history: Vec<Move> = game.moves().rev().take(HISTORY).map(|(_, mv)| mv).collect();
        history.reverse();
        // Rebuilding would lose the ko; the copy's order of stones never reaches a move.
        let board = game.board().snapshot();
        let root = Box::new(FastBoard::new(
            &board,
            color,
            history.last().and_then(|mv| mv.point()),
        ));
        Prober {
            color,
            board,
            history,
            scratch: root.clone(),
            root,
            tuning,
        }
    }

    pub(crate) fn run(&mut self, probe: &Probe) -> Finding {
        self.scratch.clone_from(&self.root);
        let mut color = self.color;
        for &slot in &probe.line {
            self.scratch.play(color, slot);
            color = !color;
        }
        let ending =
            playout::play_out(&mut self.scratch, color, &self.tuning, &mut Dice(probe.key));
        Finding {
            ending,
            moves: if probe.wants_moves {
                self.moves_after(&probe.line)
            } else {
                Vec::new()
            },
        }
    }

    fn moves_after(&mut self, line: &[Slot]) -> Vec<(Slot, f32)> {
        let (mut color, before) = (self.color, self.history.len());
        for mv in line
            .iter()
            .map(|&slot| playout::point(slot).map_or(Move::Pass, Move::Play))
        {
            if mv
                .point()
                .is_none_or(|point| self.board.play(color, point).is_err())
            {
                self.board.pass();
            }
            self.history.push(mv);
            color = !color;
        }
        let open: PointSet = self
            .board
            .empty_points()
            .iter()
            .filter(|&point| !self.board.is_eye(color, point))
            .collect();
        let mut moves = self.priors(color, open, MOST_MOVES);
        if moves.len() <= PASS_WITH_MOVES {
            add_pass(&mut moves);
        }
        while self.board.undo() {}
        self.history.truncate(before);
        moves
    }

    /// The root's moves on these points, best first.
    pub(crate) fn root_moves(&self, points: PointSet, may_pass: bool) -> Vec<(Slot, f32)> {
        let mut moves = self.priors(self.color, points, usize::MAX);
        if may_pass || moves.is_empty() {
            add_pass(&mut moves);
        }
        moves
    }

    fn priors(&self, color: Color, points: PointSet, most: usize) -> Vec<(Slot, f32)> {
        let ranking = MoveModel::builtin().rank_among(&self.board, color, &self.history, points);
        let flattened = |probability: f32| libm::powf(probability, self.tuning.prior_power);
        let mut moves: Vec<(Slot, f32)> = ranking
            .moves()
            .iter()
            .take(most)
            .map(|it| (playout::slot(it.point()), flattened(it.probability())))
            .collect();
        let total = moves
            .iter()
            .map(|&(_, prior)| prior)
            .sum::<f32>()
            .max(f32::MIN_POSITIVE);
        moves.iter_mut().for_each(|(_, prior)| *prior /= total);
        moves
    }
}

fn add_pass(moves: &mut Vec<(Slot, f32)>) {
    moves.insert(
        moves.partition_point(|&(_, prior)| prior >= PASS_PRIOR),
        (PASS, PASS_PRIOR),
    );
}
