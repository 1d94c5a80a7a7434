/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// A line that reaches a goal.
    Solved(Solution<M>),
    /// Proved: no solution exists within [`Budget::max_cost`](super::Budget::max_cost),
    /// or at all if that was not set.
    Unsolvable,
    /// Neither a solution nor a proof.
    Unknown(Unknown),
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unknown {
    /// The node budget ran out.
    OutOfNodes,
    /// The problem [asked to stop](super::Problem::should_stop).
    Stopped,
    /// Nothing is left to search, but an enhancement may have hidden a solution.
    Pruned,
}

/// A line from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    pub(super) moves: Vec<M>,
    pub(super) cost: u32,
    pub(super) optimal: bool,
}

impl<M> Solution<M> {
    /// The moves, in order.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether it is proved that no solution is cheaper.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

/// The work of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Positions visited, with `side_nodes` included.
    pub nodes: u64,
    /// Nodes of the problem's own searches.
    pub side_nodes: u64,
    /// Thresholds tried.
    pub iterations: u32,
    /// The last threshold tried.
    pub threshold: u32,
    /// A cost that, as proved, no solution beats.
    pub proved_bound: u32,
    /// Positions skipped because the table knew them.
    pub table_hits: u64,
    /// Moves dropped in favour of a decisive sibling.
    pub macro_cuts: u64,
    /// Moves dropped as irrelevant to the recent ones.
    pub relevance_cuts: u64,
    /// Positions pruned by the overestimate alone.
    pub overestimate_cuts: u64,
    /// Attempts abandoned.
    pub restarts: u64,
}
