//! The search itself.
//!
//! It uses weak proof numbers: where every child must be solved, the effort is
//! that of the hardest plus one for each of the others. Sums would count a
//! position once for every line that reaches it, and explode on cycles.

use super::path::{Debt, Path, scramble};
use super::table::{INFINITE, Numbers, Table};
use super::{Child, MAX_DEPTH, Outcome, Problem, Solution, Statistics};

/// What is known of one child of a node on the line.
#[derive(Clone, Copy)]
struct Branch {
    key: u64,
    numbers: Numbers,
    debt: Debt,
    work: u32,
}

/// A node's efforts for the player to move, and its two easiest children.
struct Summary {
    win: u16,
    loss: u16,
    best: usize,
    second_win: u16,
    open: u16,
}

pub(super) struct Search<'a, G: Problem> {
    problem: &'a mut G,
    table: &'a mut Table,
    path: Path,
    /// The children of every node on the line, each beside its branch.
    children: Vec<Child<G::Position>>,
    branches: Vec<Branch>,
    fresh: Vec<Child<G::Position>>,
    best: Option<G::Position>,
    budget: u64,
    statistics: Statistics,
}

impl<'a, G: Problem> Search<'a, G> {
    pub(super) fn new(problem: &'a mut G, table: &'a mut Table, budget: u64) -> Self {
        Self {
            problem,
            table,
            path: Path::new(),
            children: Vec::new(),
            branches: Vec::new(),
            fresh: Vec::new(),
            best: None,
            budget,
            statistics: Statistics::default(),
        }
    }

    pub(super) fn run(mut self, root: &G::Position) -> Solution<G::Position> {
        let key = scramble(self.problem.key(root));
        let numbers = Numbers {
            proof: 1,
            disproof: 1,
        };
        let mut branch = Branch {
            key,
            numbers,
            debt: Debt::NONE,
            work: 0,
        };
        if self.budget > 0 {
            self.visit(
                root,
                &mut branch,
                Numbers {
                    proof: INFINITE,
                    disproof: INFINITE,
                },
            );
        }
        let outcome = match branch.numbers {
            Numbers::PROVED => Outcome::Proved,
            Numbers::DISPROVED => Outcome::Disproved,
            _ => Outcome::Unknown,
        };
        Solution {
            outcome,
            best: self.best,
            statistics: self.statistics,
        }
    }

    /// Searches until `node` is solved or one of its numbers reaches its limit.
    fn visit(&mut self, position: &G::Position, node: &mut Branch, limits: Numbers) {
        let depth = self.path.len();
        let known = self.table.get(node.key).copied();
        if let Some(entry) = known {
            node.work = entry.work;
            if entry.numbers.is_solved() && depth > 0 {
                node.numbers = entry.numbers;
                return;
            }
        }
        if depth > MAX_DEPTH {
            self.budget = 0;
            return;
        }
        let nodes_before = self.statistics.nodes;
        self.statistics.nodes += 1;
        self.statistics.depth = self.statistics.depth.max(depth);
        self.fresh.clear();
        if let Some(proved) = self.problem.expand(position, &mut self.fresh) {
            node.numbers = if proved {
                Numbers::PROVED
            } else {
                Numbers::DISPROVED
            };
            self.table.put(node.key, node.numbers, 1);
            return;
        }
        let prover = self.problem.prover_to_move(position);
        let first = self.branches.len();
        self.path.push(node.key);
        self.add_branches(prover);
        // Around a cycle, numbers can feed on themselves and turn the search
        // back for ever. Going on from a known node always reaches a new one.
        let summary = self.descend(first, prover, limits, known.is_some());
        self.path.pop();

        node.numbers = Numbers::of_player(prover, summary.win, summary.loss);
        let work = u32::try_from(self.statistics.nodes - nodes_before).unwrap_or(u32::MAX);
        node.work = node.work.saturating_add(work);
        if summary.win == 0 {
            self.problem
                .learn(position, &self.children[summary.best].position);
        }
        if node.numbers == Numbers::DISPROVED {
            let needed = if prover {
                first..self.branches.len()
            } else {
                summary.best..summary.best + 1
            };
            let debts = self.branches[needed].iter().map(|branch| branch.debt);
            node.debt = debts.fold(Debt::NONE, Debt::and).above(depth);
        }
        if node.debt != Debt::NONE {
            self.table.put_conditional(node.key, node.debt, &self.path);
        } else if node.numbers.is_solved() || !known.is_some_and(|old| old.numbers.is_solved()) {
            self.table.put(node.key, node.numbers, node.work);
        }
        if depth == 0 {
            self.choose_move(prover, summary.win == 0);
        }
        self.children.truncate(first);
        self.branches.truncate(first);
    }

    fn add_branches(&mut self, prover: bool) {
        for child in &self.fresh {
            let key = scramble(self.problem.key(&child.position));
            let effort = |guess: u16| guess.clamp(1, INFINITE / 2);
            let numbers = Numbers::of_player(prover, effort(child.to_win), effort(child.to_refute));
            let mut branch = Branch {
                key,
                numbers,
                debt: Debt::NONE,
                work: 0,
            };
            if let Some(entry) = self.table.get(key) {
                self.statistics.table_hits += 1;
                (branch.numbers, branch.work) = (entry.numbers, entry.work);
            }
            if !branch.numbers.is_solved() {
                let repeated = self.path.repetition(key);
                self.statistics.repetitions += u64::from(repeated.is_some());
                let earlier = || match self.statistics.repetitions {
                    0 => None,
                    _ => self.table.conditional(key, &self.path),
                };
                if let Some(debt) = repeated.or_else(earlier) {
                    (branch.numbers, branch.debt) = (Numbers::DISPROVED, debt);
                }
            }
            self.branches.push(branch);
        }
        self.children.append(&mut self.fresh);
    }

    /// Keeps visiting the most promising of the branches from `first` on.
    fn descend(
        &mut self,
        first: usize,
        prover: bool,
        limits: Numbers,
        mut insist: bool,
    ) -> Summary {
        let (win_limit, loss_limit) = limits.for_player(prover);
        loop {
            let summary = self.summarize(first, prover);
            let within = summary.win < win_limit && summary.loss < loss_limit;
            let solved = summary.win == 0 || summary.loss == 0;
            if solved || !(within || insist) || self.statistics.nodes >= self.budget {
                return summary;
            }
            insist = false;
            // The margin over the second child saves switching back and forth.
            let rival = summary
                .second_win
                .saturating_add(summary.second_win / 2 + 1);
            let loss = loss_limit.saturating_sub(summary.open - 1);
            let limits = Numbers::of_player(prover, win_limit.min(rival), loss);
            let position = self.children[summary.best].position.clone();
            let mut branch = self.branches[summary.best];
            self.visit(&position, &mut branch, limits);
            self.branches[summary.best] = branch;
        }
    }

    fn summarize(&self, first: usize, prover: bool) -> Summary {
        let mut summary = Summary {
            win: INFINITE,
            loss: 0,
            best: first,
            second_win: INFINITE,
            open: 0,
        };
        for (index, branch) in self.branches.iter().enumerate().skip(first) {
            let (win, loss) = branch.numbers.for_player(prover);
            if win < summary.win || (win == 0 && branch.debt == Debt::NONE) {
                (summary.second_win, summary.win, summary.best) = (summary.win, win, index);
            } else {
                summary.second_win = summary.second_win.min(win);
            }
            summary.loss = summary.loss.max(loss);
            summary.open = summary.open.saturating_add(u16::from(loss != 0));
        }
        if summary.win != 0 && summary.open != 0 {
            summary.loss = summary
                .loss
                .saturating_add(summary.open - 1)
                .min(INFINITE - 1);
        }
        summary
    }

    /// Picks the root's quickest win, or else its most stubborn move.
    fn choose_move(&mut self, prover: bool, won: bool) {
        let moves = self.branches.iter().zip(&self.children);
        let chosen = if won {
            let wins = moves.filter(|(branch, _)| branch.numbers.for_player(prover).0 == 0);
            wins.min_by_key(|(branch, _)| branch.work)
        } else {
            moves.max_by_key(|(branch, _)| branch.work)
        };
        self.best = chosen.map(|(_, child)| child.position.clone());
    }
}
