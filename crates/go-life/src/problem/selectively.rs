//! Open problems: the likely first moves are played off against each other.
//!
//! One search of the whole problem spends its playouts on the move that it liked first. Here
//! each move gets searches of its own, and the worse half drops out after each round
//! (sequential halving: Karnin, Koren and Somekh, 2013).

use go_board::{Board, Color, Move, Point};

use super::analysis::GoOn;
use super::{Analysis, Problem};
use crate::exact::Exact;
use crate::tuning::{
    CONTENDERS, FAVOUR, FOCUS_NODES, FOCUS_POINTS, FOCUS_WEIGHT, GAIN, KO_GAP, WITH_THREATS_WEIGHT,
};
use crate::{Limits, Reading, Status, open, zone};

/// The rounds, as the moves that are left in each.
const ROUNDS: [usize; 3] = [CONTENDERS, CONTENDERS / 2, CONTENDERS / 4];

/// A first move, and how it has fared.
struct Contender {
    mv: Move,
    board: Board,
    /// The share of fights that it wins against ko threats, and with them.
    chances: [f32; 2],
    /// From 0 to 1, by exact search of a few points.
    focus: f32,
    /// Its place in the first search, from 0.
    place: usize,
    answer: Vec<Move>,
}

impl Contender {
    fn chance(&self) -> f32 {
        (1.0 - WITH_THREATS_WEIGHT) * self.chances[0] + WITH_THREATS_WEIGHT * self.chances[1]
    }

    fn score(&self) -> f32 {
        self.chance() + FOCUS_WEIGHT * self.focus + FAVOUR / (1 + self.place) as f32
    }
}

impl Problem {
    /// Reads the group on a board that may have lost the target's string.
    pub(super) fn read_selectively(&self, board: &Board, mover: Color, limits: &Limits) -> Reading {
        match self.survivor(board) {
            Some(stone) => open::read(board, stone, self.defender(), mover, limits, true).0,
            None => Reading {
                status: Status::Dead,
                ..Reading::UNKNOWN
            },
        }
    }

    fn survivor(&self, board: &Board) -> Option<Point> {
        let left = self.group & board.stones(self.defender());
        let largest = left.components().max_by_key(|it| it.len())?;
        if left.contains(self.target()) {
            Some(self.target())
        } else {
            largest.first()
        }
    }

    /// The moves that exact search likes best if only a few points are in play. Its verdicts are
    /// too harsh on the defender, but where they differ between moves they are seldom wrong.
    fn focus(&self, ranking: &[Move], limits: &Limits) -> Vec<(Move, f32)> {
        let limits = limits.with_nodes(limits.nodes.min(FOCUS_NODES));
        let verdicts = |points: usize| {
            let frame = zone::focused(&self.board, self.target(), ranking, points)?;
            let (mut exact, side) = (Exact::new(&frame, &limits)?, frame.side(self.first));
            let moves = exact.plays(&exact.start(side, self.board.ko(self.first)));
            let merits = moves.iter().map(|next| {
                let merit = self.merit(exact.survival(next, side.other()))?;
                Some((exact.last_move(next), f32::from(merit) / 4.0))
            });
            merits.collect::<Option<Vec<_>>>()
        };
        // A frame in which every move fails is too small.
        let mut frames = FOCUS_POINTS.into_iter().map_while(verdicts);
        frames
            .find(|it| it.iter().any(|other| other.1 != it[0].1))
            .unwrap_or_default()
    }

    fn contender(&self, mv: Move, place: usize, focus: f32) -> Option<Contender> {
        let mut board = self.board.snapshot();
        match mv.point() {
            Some(point) => _ = board.play(self.first, point).ok()?,
            None => board.pass(),
        }
        Some(Contender {
            mv,
            board,
            chances: [0.0; 2],
            focus,
            place,
            answer: Vec::new(),
        })
    }

    /// Searches twice after the move, with so many playouts each time, and gives their number.
    fn try_out(&self, contender: &mut Contender, limits: &Limits) -> u32 {
        let (board, mut playouts) = (&contender.board, 0);
        for (chance, ko_master) in contender.chances.iter_mut().zip([!self.first, self.first]) {
            let search = |stone| open::search(board, stone, !self.first, ko_master, limits);
            *chance = match self.survivor(board).and_then(search) {
                Some(finding) => {
                    playouts += finding.playouts;
                    if ko_master != self.first {
                        contender.answer = finding.line;
                    }
                    1.0 - finding.value
                }
                None => f32::from(self.first != self.defender()),
            };
        }
        playouts
    }

    pub(super) fn solve_selectively<E>(
        &self,
        limits: &Limits,
        go_on: GoOn<E>,
    ) -> Result<Analysis, E> {
        let share = |parts: usize| limits.with_playouts((limits.playouts / parts as u32).max(1));
        go_on()?;
        let root = open::search(
            &self.board,
            self.target(),
            self.first,
            !self.first,
            &share(4),
        );
        let (Some(root), Some(mut pass)) = (root, self.contender(Move::Pass, 0, 0.0)) else {
            return Ok(Analysis::new(Reading::UNKNOWN, Status::Unknown));
        };
        let focus = self.focus(&root.ranking, limits);
        let merit = |mv: Move| focus.iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1);
        let mut moves: Vec<_> = root.ranking.into_iter().enumerate().collect();
        moves.sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)));
        let contenders = moves
            .into_iter()
            .filter(|it| it.1 != Move::Pass)
            .filter_map(|(place, mv)| self.contender(mv, place, merit(mv)));
        let mut contenders: Vec<Contender> = contenders.take(CONTENDERS).collect();
        let mut playouts = root.playouts + self.try_out(&mut pass, &share(2 * ROUNDS[1]));
        for round in ROUNDS {
            let left = round.min(contenders.len());
            for contender in &mut contenders[..left] {
                go_on()?;
                playouts = playouts.saturating_add(self.try_out(contender, &share(2 * round)));
            }
            contenders[..left].sort_by(|a, b| b.score().total_cmp(&a.score()));
        }
        let mut analysis = self.conclude(&pass, &contenders, &share(4));
        analysis.reading.playouts = playouts;
        Ok(analysis)
    }

    /// A move that does far better than a pass is the answer, whatever their bare chances.
    fn conclude(&self, pass: &Contender, ranked: &[Contender], limits: &Limits) -> Analysis {
        let side = self.frame.side(self.first);
        let (success, failure) = (side.victory(), side.other().victory());
        let read = |it: &Contender| self.read_selectively(&it.board, !self.first, limits);
        let idle = read(pass);
        let gains = |it: &&Contender| {
            it.chance() >= pass.chance() + GAIN || it.focus > ranked[ranked.len() - 1].focus
        };
        let Some(best) = ranked.first().filter(gains) else {
            return Analysis::new(
                Reading {
                    line: Vec::new(),
                    ..idle
                },
                idle.status,
            );
        };
        let found = read(best);
        let is_ko = |it: &Contender| it.chances[1] - it.chances[0] >= KO_GAP && it.chances[0] < 0.5;
        let ko = Status::Ko {
            first_threat: self.first,
        };
        let status = match self.merit(found.status) {
            // A short search that finds no two eyes may only have missed them.
            Some(_)
                if found.status == Status::Seki
                    && self
                        .read_selectively(&self.board, self.first, limits)
                        .status
                        != Status::Seki
                    && self.first == self.defender() =>
            {
                success
            }
            Some(1..) => found.status,
            _ if is_ko(best) => ko,
            _ => success,
        };
        let after_pass = if self.merit(idle.status) < self.merit(status) {
            idle.status
        } else {
            failure
        };
        let mut analysis = Analysis::new(
            Reading {
                status,
                line: vec![best.mv],
                ..Reading::UNKNOWN
            },
            after_pass,
        );
        analysis.add(best.mv, status, found.line);
        for other in &ranked[1..ranked.len().min(ROUNDS[1])] {
            let result = match other.score() + GAIN > best.score() {
                true => Status::Unknown,
                false if is_ko(other) && self.merit(ko) < self.merit(status) => ko,
                false => after_pass,
            };
            analysis.add(other.mv, result, other.answer.clone());
        }
        analysis
    }
}
