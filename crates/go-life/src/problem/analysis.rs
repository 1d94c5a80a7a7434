//! Judges every first move of a problem.

use std::convert::Infallible;

use go_board::{Board, Color, Move};

use super::{Boundary, Problem};
use crate::exact::Exact;
use crate::reading::playable;
use crate::{Limits, Reading, Status, open};

/// How many first moves selective search looks into.
const SELECTED_MOVES: usize = 8;

/// A first move and what comes of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    status: Status,
    line: Vec<Move>,
}

impl Variation {
    /// The move.
    pub fn first_move(&self) -> Move {
        self.line[0]
    }

    /// The fate of the group after it.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The move and the best play after it, as in [`Reading::line`].
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// The solution of a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    reading: Reading,
    after_pass: Status,
    right: Vec<Variation>,
    wrong: Vec<Variation>,
    undecided: Vec<Move>,
}

impl Analysis {
    /// The verdict and the main line. A proof holds inside the problem's
    /// [boundary](Problem::boundary).
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// The fate of the group if the first player passes.
    pub fn after_pass(&self) -> Status {
        self.after_pass
    }

    /// The moves that get the best result, the main line first. There are none
    /// if a pass does as well. With a proof, and nothing
    /// [undecided](Self::undecided), there are no others.
    pub fn right_moves(&self) -> &[Variation] {
        &self.right
    }

    /// Moves that fall short but are plausible, since they threaten something
    /// or do better than a pass, each with its refutation.
    pub fn wrong_moves(&self) -> &[Variation] {
        &self.wrong
    }

    /// Moves that the limits left no room to judge.
    pub fn undecided(&self) -> &[Move] {
        &self.undecided
    }

    fn new(reading: Reading, after_pass: Status) -> Analysis {
        Analysis {
            reading,
            after_pass,
            right: Vec::new(),
            wrong: Vec::new(),
            undecided: Vec::new(),
        }
    }

    fn add(&mut self, first: Move, status: Status, answer: Vec<Move>) {
        let variation = Variation {
            status,
            line: [first].into_iter().chain(answer).collect(),
        };
        if status == Status::Unknown {
            self.undecided.push(first);
        } else if status != self.reading.status {
            self.wrong.push(variation);
        } else if status != self.after_pass {
            self.right.push(variation);
        }
    }
}

type GoOn<'a, E> = &'a mut dyn FnMut() -> Result<(), E>;

impl Problem {
    /// Solves the problem exactly if it has a boundary and the nodes suffice,
    /// and otherwise selectively. The nodes are for the whole analysis, and the
    /// playouts for each move that is judged.
    pub fn solve(&self, limits: &Limits) -> Analysis {
        let Ok(analysis) = self.try_solve(limits, || Ok::<(), Infallible>(()));
        analysis
    }

    /// Like [`solve`](Self::solve), but calls `go_on` before each move that it judges.
    ///
    /// # Errors
    ///
    /// The first that `go_on` gives, which ends the work.
    pub fn try_solve<E>(
        &self,
        limits: &Limits,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Analysis, E> {
        let mut analysis = Analysis::new(Reading::UNKNOWN, Status::Unknown);
        if self.boundary != Boundary::Open
            && let Some(exact) = Exact::new(&self.frame, limits)
        {
            analysis = self.solve_exactly(exact, &mut go_on)?;
        }
        if !analysis.reading.proved && limits.playouts > 0 {
            let nodes = analysis.reading.nodes;
            analysis = self.solve_selectively(limits, &mut go_on)?;
            analysis.reading.nodes = nodes;
        }
        for variation in analysis.right.iter_mut().chain(&mut analysis.wrong) {
            variation
                .line
                .truncate(playable(&self.board, self.first, &variation.line).max(1));
        }
        let main = analysis.reading.best_move();
        analysis
            .right
            .sort_by_key(|variation| variation.first_move() != main);
        let line = &mut analysis.reading.line;
        match analysis.right.first() {
            Some(variation) => line.clone_from(&variation.line),
            None => line.truncate(playable(&self.board, self.first, line)),
        }
        Ok(analysis)
    }

    /// The verdict and the best play after these moves, with which the first player starts. The
    /// line ends before a move that is illegal.
    pub fn read_after(&self, line: &[Move], limits: &Limits) -> Reading {
        let (mut board, mut mover) = (self.board.snapshot(), self.first);
        let line = &line[..playable(&board, mover, line)];
        for mv in line {
            match mv.point() {
                Some(point) => _ = board.play(mover, point),
                None => board.pass(),
            }
            mover = !mover;
            if board.is_empty(self.target()) {
                return Reading {
                    status: Status::Dead,
                    proved: true,
                    ..Reading::UNKNOWN
                };
            }
        }
        let exact = Exact::new(&self.frame, limits).filter(|_| self.boundary != Boundary::Open);
        let proof = exact.and_then(|mut exact| {
            let mut position = exact.start(self.frame.side(self.first), self.board.ko(self.first));
            for &mv in line {
                let next = exact
                    .plays(&position)
                    .into_iter()
                    .find(|it| exact.last_move(it) == mv);
                // A stone outside the region may matter, which only the real board shows.
                position = next.or((mv == Move::Pass).then(|| position.passed()))?;
            }
            let status = exact.status(&position, self.frame.side(mover));
            let line = exact.line(&position, status, true);
            (status != Status::Unknown).then_some(Reading {
                status,
                line,
                proved: true,
                ..Reading::UNKNOWN
            })
        });
        let mut reading = proof.unwrap_or_else(|| {
            open::read(&board, self.target(), self.defender(), mover, limits, true).0
        });
        reading
            .line
            .truncate(playable(&board, mover, &reading.line));
        reading
    }

    /// How good a verdict is for the first player, from 0 for a failure to 4; `None` if it is
    /// unknown.
    pub fn merit(&self, status: Status) -> Option<u8> {
        let for_defender = match status {
            Status::Dead => 0,
            Status::Ko { first_threat } => 1 + u8::from(first_threat != self.defender()),
            Status::Seki => 3,
            Status::Alive => 4,
            Status::Unknown => return None,
        };
        Some(if self.first == self.defender() {
            for_defender
        } else {
            4 - for_defender
        })
    }

    fn solve_exactly<E>(&self, mut exact: Exact, go_on: GoOn<E>) -> Result<Analysis, E> {
        let side = self.frame.side(self.first);
        let start = exact.start(side, self.board.ko(self.first));
        let status = exact.status(&start, side);
        let line = exact.line(&start, status, true);
        let reading = Reading {
            status,
            line,
            proved: status != Status::Unknown,
            ..Reading::UNKNOWN
        };
        let after_pass = exact.status(&start.passed(), side.other());
        let mut analysis = Analysis::new(reading, after_pass);
        if status != Status::Unknown {
            let moves = exact.plays(&start);
            let results: Vec<Status> = moves
                .iter()
                .map(|next| go_on().map(|()| exact.status(next, side.other())))
                .collect::<Result<_, E>>()?;
            for (next, result) in moves.iter().zip(results) {
                go_on()?;
                if result == Status::Unknown
                    || result != after_pass
                    || exact.survival(&next.passed(), side) != result.without_seki()
                {
                    analysis.add(
                        exact.last_move(next),
                        result,
                        exact.line(next, result, result != status),
                    );
                }
            }
        }
        analysis.reading.nodes = exact.nodes();
        Ok(analysis)
    }

    fn solve_selectively<E>(&self, limits: &Limits, go_on: GoOn<E>) -> Result<Analysis, E> {
        let mut ask = |board: &Board, first: Color| {
            go_on().map(|()| open::read(board, self.target(), self.defender(), first, limits, true))
        };
        let (reading, tried) = ask(&self.board, self.first)?;
        let (after_pass, _) = ask(&self.board, !self.first)?;
        let mut playouts = reading.playouts.saturating_add(after_pass.playouts);
        let mut analysis = Analysis::new(reading.clone(), after_pass.status);
        for point in tried
            .into_iter()
            .filter_map(Move::point)
            .take(SELECTED_MOVES)
        {
            let mut board = self.board.snapshot();
            if reading.best_move() == point.into() {
                analysis.add(
                    point.into(),
                    reading.status,
                    reading.line.iter().skip(1).copied().collect(),
                );
            } else if board.play(self.first, point).is_ok() && !board.is_empty(self.target()) {
                let (answer, _) = ask(&board, !self.first)?;
                playouts = playouts.saturating_add(answer.playouts);
                // A second search may be the more hopeful; the move is then as good as the best.
                let rank = |status: Status| {
                    [0, 3, 2, 1][usize::from(status.code(self.first, self.defender()))]
                };
                let is_better = rank(answer.status) > rank(reading.status);
                analysis.add(
                    point.into(),
                    if is_better {
                        reading.status
                    } else {
                        answer.status
                    },
                    answer.line,
                );
            }
        }
        analysis.reading.playouts = playouts;
        Ok(analysis)
    }
}
