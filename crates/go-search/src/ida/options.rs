/// A refinement of plain IDA* that can be switched on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Enhancement {
    /// Skips positions already reached as cheaply, by [`key`](super::Problem::key).
    Table,
    /// Sorts moves by [`rank`](super::Problem::rank).
    Ordering,
    /// Uses the problem's [`macros`](super::Problem::macros).
    Macros,
    /// Drops the siblings of a [decisive](super::Problem::is_decisive) move. Can
    /// lose solutions.
    MacroCuts,
    /// Among recent moves, allows one switch to a [distant](super::Problem::is_distant)
    /// move and no return to an area just left. Can lose solutions.
    RelevanceCuts,
    /// Prunes by [`overestimate`](super::Problem::overestimate). Can miss the
    /// cheapest solution.
    Overestimation,
    /// Abandons a long attempt and starts again with the move order more scrambled,
    /// at most eight times a threshold. Can miss the cheapest solution.
    Restarts,
}

/// How to search. The default has the table and move ordering, which lose nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    enabled: u8,
    pub(super) table_bytes: usize,
    pub(super) relevance_window: usize,
    pub(super) attempt_nodes: u64,
    pub(super) seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self::plain()
            .with(Enhancement::Table, true)
            .with(Enhancement::Ordering, true)
    }
}

impl Options {
    /// IDA* with no enhancement.
    pub fn plain() -> Self {
        Self {
            enabled: 0,
            table_bytes: 16 << 20,
            relevance_window: 8,
            attempt_nodes: 10_000,
            seed: 0,
        }
    }

    /// Switches one enhancement on or off.
    #[must_use]
    pub fn with(mut self, enhancement: Enhancement, on: bool) -> Self {
        self.enabled &= !(1 << enhancement as u8);
        self.enabled |= u8::from(on) << enhancement as u8;
        self
    }

    /// Whether an enhancement is on.
    pub fn has(&self, enhancement: Enhancement) -> bool {
        self.enabled >> enhancement as u8 & 1 == 1
    }

    /// The size to which the table may grow: 16 MB unless set. It starts at 1 KB.
    #[must_use]
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.table_bytes = bytes;
        self
    }

    /// How many moves back relevance cuts look: 8 unless set.
    #[must_use]
    pub fn relevance_window(mut self, moves: usize) -> Self {
        self.relevance_window = moves;
        self
    }

    /// The nodes of one attempt between restarts: 10,000 unless set. The allowance
    /// grows by half each time a threshold is abandoned.
    #[must_use]
    pub fn attempt_nodes(mut self, nodes: u64) -> Self {
        self.attempt_nodes = nodes.max(1);
        self
    }

    /// The seed from which restarts scramble the move order.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// The limits of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub(super) nodes: u64,
    pub(super) max_cost: u32,
    pub(super) first_threshold: u32,
}

impl Budget {
    /// Visit at most this many positions, the problem's side nodes included.
    pub fn nodes(nodes: u64) -> Self {
        Self {
            nodes,
            max_cost: u32::MAX,
            first_threshold: 0,
        }
    }

    /// Look only for solutions that cost at most `cost`.
    #[must_use]
    pub fn max_cost(mut self, cost: u32) -> Self {
        self.max_cost = cost;
        self
    }

    /// Skips the thresholds below `cost`, as when taking up an earlier search. The
    /// solution found may then not be the cheapest.
    #[must_use]
    pub fn first_threshold(mut self, cost: u32) -> Self {
        self.first_threshold = cost;
        self
    }
}
