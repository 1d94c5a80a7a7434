//! The search itself: fail-soft negamax.

use super::table::{Bound, Entry, Table};
use super::{Answer, Choice, Depth, Game, Limits, Moves, Score, Statistics};

/// The reach of a score that no further depth can change.
const SETTLED: Depth = Depth::MAX;

/// What the search learned about one position.
#[derive(Clone, Copy)]
struct Value<M> {
    score: Score,
    best: Option<M>,
    /// The greatest depth that would give the same score. Deepening skips
    /// every subtree whose reach it has not passed.
    reach: Depth,
    /// The earliest ply of the current line whose repetition the score needs.
    repeats: usize,
}

impl<M> Value<M> {
    fn new(score: Score, reach: Depth) -> Self {
        Self {
            score,
            best: None,
            reach,
            repeats: usize::MAX,
        }
    }
}

/// A reusable alpha-beta search. It allocates nothing once warm.
///
/// The table is kept from one [`run`](Self::run) to the next, so
/// [`clear`](Self::clear) it whenever a key may come to mean something else.
#[derive(Debug)]
pub struct Search<M> {
    table: Table<M>,
    /// The move lists of the current line, end to end.
    moves: Moves<M>,
    line: Vec<u64>,
    /// For each ply, the move that last refuted a sibling.
    killers: Vec<Option<M>>,
    /// Whether this iteration has used an estimate other than through the table.
    met_horizon: bool,
    /// The least reach that this iteration accepts from the table.
    least_reach: Depth,
    limits: Limits,
    statistics: Statistics,
}

impl<M: Copy + Eq> Search<M> {
    /// A search whose table holds at most `entries` positions, and at least two.
    /// The table is allocated at once, and for no more than 2<sup>26</sup> positions.
    pub fn new(entries: usize) -> Self {
        Self {
            table: Table::new(entries),
            moves: Moves(Vec::new()),
            line: Vec::new(),
            killers: Vec::new(),
            met_horizon: false,
            least_reach: 0,
            limits: Limits::nodes(0),
            statistics: Statistics::default(),
        }
    }

    /// Forgets every position, in constant time.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Deepens until the score is settled or a limit is met, and leaves `game`
    /// as it found it.
    pub fn run<G: Game<Move = M>>(&mut self, game: &mut G, limits: Limits) -> Answer<M> {
        self.limits = limits;
        self.statistics = Statistics::default();
        self.killers.clear();
        self.killers.resize(limits.plies + 1, None);
        let (alpha, beta) = limits.window;
        let mut depth = limits.first_depth;
        let mut last = None;
        (self.met_horizon, self.least_reach) = (false, 0);
        while let Some(value) = self.visit(game, depth, alpha, beta) {
            last = Some(value);
            self.statistics.iterations += 1;
            self.statistics.depth = depth;
            if value.reach >= limits.last_depth {
                break;
            }
            // Entries on a cycle can keep handing each other an old estimate.
            // When nothing else is left open, read them afresh.
            let stale = !std::mem::take(&mut self.met_horizon) && self.statistics.nodes > 0;
            self.least_reach = if stale { SETTLED } else { 0 };
            let stepped = depth.saturating_add(limits.step);
            depth = stepped.max(value.reach + 1).min(limits.last_depth);
        }
        Answer {
            guess: last.map(|value| value.score),
            settled: last.is_some_and(|value| value.reach == SETTLED),
            best_move: last.and_then(|value| value.best.filter(|_| value.score > alpha)),
            statistics: self.statistics,
        }
    }

    /// Returns `None` when the nodes run out.
    fn visit<G: Game<Move = M>>(
        &mut self,
        game: &mut G,
        depth: Depth,
        alpha: Score,
        beta: Score,
    ) -> Option<Value<M>> {
        let key = game.key();
        if let Some(repeats) = self.line.iter().rposition(|&earlier| earlier == key) {
            self.statistics.repetitions += 1;
            return Some(Value {
                repeats,
                ..Value::new(game.repetition(), SETTLED)
            });
        }
        let stored = self.table.get(key);
        let reach = depth.max(self.least_reach);
        if let Some(entry) = stored.filter(|entry| answers(entry, reach, alpha, beta)) {
            self.statistics.table_hits += 1;
            return Some(Value {
                best: entry.best,
                ..Value::new(entry.score, entry.reach)
            });
        }
        let nodes_before = self.statistics.nodes;
        if nodes_before >= self.limits.nodes {
            return None;
        }
        self.statistics.nodes += 1;

        let first = self.moves.0.len();
        let hint = stored.and_then(|entry| entry.best);
        let value = match game.examine(&mut self.moves) {
            Some(score) => Some(Value::new(score, SETTLED)),
            None => {
                self.order(first, depth, hint);
                self.line.push(key);
                let value = self.try_moves(game, first, depth, alpha, beta);
                self.line.pop();
                value
            }
        };
        self.moves.0.truncate(first);
        let value = value?;

        let bound = match value.score {
            // Another line may reach this position without the one it repeats.
            _ if value.repeats < self.line.len() => Bound::Nothing,
            score if score >= beta => Bound::AtLeast,
            score if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let best = value.best.filter(|_| value.score > alpha);
        let entry = Entry {
            score: value.score,
            bound,
            reach: value.reach,
            best,
        };
        self.table
            .put(key, entry, self.statistics.nodes - nodes_before);
        Some(value)
    }

    /// Puts the table's move first, then the killer, then the other moves that
    /// `depth` can pay for, keeping the game's order otherwise.
    fn order(&mut self, first: usize, depth: Depth, hint: Option<M>) {
        let killer = self.killers[self.line.len()];
        self.moves.0[first..].sort_by_key(|choice| match Some(choice.mv) {
            _ if choice.cost > depth => 3,
            mv if mv == hint => 0,
            mv if mv == killer => 1,
            _ => 2,
        });
    }

    fn try_moves<G: Game<Move = M>>(
        &mut self,
        game: &mut G,
        first: usize,
        depth: Depth,
        alpha: Score,
        beta: Score,
    ) -> Option<Value<M>> {
        let ply = self.line.len() - 1;
        let mut all = Value::new(-Score::MAX, SETTLED);
        for index in first..self.moves.0.len() {
            let Choice { mv, cost, estimate } = self.moves.0[index];
            self.met_horizon |= cost > depth || ply >= self.limits.plies;
            let mut value = if cost > depth {
                Value::new(estimate, cost - 1)
            } else if ply >= self.limits.plies {
                Value::new(estimate, depth)
            } else {
                game.play(mv);
                let reply = self.visit(game, depth - cost, -beta, -alpha.max(all.score));
                game.undo(mv);
                let reply = reply?;
                let reach = match reply.reach {
                    SETTLED => SETTLED,
                    reach => reach.saturating_add(cost).min(SETTLED - 1),
                };
                Value {
                    score: reply.score.saturating_neg(),
                    reach,
                    ..reply
                }
            };
            value.best = Some(mv);
            if value.score >= beta {
                // One move is the whole reason, whatever the others rested on.
                if cost <= depth {
                    self.killers[ply] = Some(mv);
                }
                return Some(value);
            }
            if value.score > all.score {
                (all.score, all.best) = (value.score, value.best);
            }
            all.reach = all.reach.min(value.reach);
            all.repeats = all.repeats.min(value.repeats);
        }
        Some(all)
    }
}

fn answers<M>(entry: &Entry<M>, depth: Depth, alpha: Score, beta: Score) -> bool {
    entry.reach >= depth
        && match entry.bound {
            Bound::Exact => true,
            Bound::AtLeast => entry.score >= beta,
            Bound::AtMost => entry.score <= alpha,
            Bound::Nothing => false,
        }
}
