//! IDA* against brute force on small graphs, which are full of cycles.

use go_search::ida::{Budget, Enhancement, Options, Outcome, Problem, Search, Unknown};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ALL: [Enhancement; 7] = [
    Enhancement::Table,
    Enhancement::Ordering,
    Enhancement::Macros,
    Enhancement::MacroCuts,
    Enhancement::RelevanceCuts,
    Enhancement::Overestimation,
    Enhancement::Restarts,
];

/// From, to and cost.
type Edge = (usize, usize, u32);

/// Walk from vertex 0 to the last one. The hints for the enhancements are
/// arbitrary, so that any trust in them shows.
#[derive(Debug)]
struct Walk {
    edges: Vec<Edge>,
    /// True distances to the goal.
    distance: Vec<Option<u32>>,
    at: usize,
    side_nodes: u64,
    stop: bool,
}

impl Walk {
    fn new(vertices: usize, edges: &[Edge]) -> Self {
        let mut distance = vec![None; vertices];
        distance[vertices - 1] = Some(0);
        for _ in 0..vertices {
            for &(from, to, cost) in edges {
                let through = distance[to].map(|rest| rest + cost);
                distance[from] = through.into_iter().chain(distance[from]).min();
            }
        }
        Self {
            edges: edges.to_vec(),
            distance,
            at: 0,
            side_nodes: 0,
            stop: false,
        }
    }

    /// A two-way chain of unit steps that ends at the goal.
    fn chain(vertices: usize) -> Self {
        let steps = (1..vertices).flat_map(|to| [(to - 1, to, 1), (to, to - 1, 1)]);
        Self::new(vertices, &steps.collect::<Vec<_>>())
    }
}

impl Problem for Walk {
    type Move = Edge;

    fn is_goal(&mut self) -> bool {
        self.at == self.distance.len() - 1
    }
    fn lower_bound(&mut self) -> Option<u32> {
        // Admissible, but not consistent.
        Some(self.distance[self.at].unwrap_or(3) * (self.at as u32 % 3) / 3)
    }
    fn refined_bound(&mut self, _: u32) -> Option<u32> {
        if self.at % 5 == 4 {
            self.distance[self.at]
        } else {
            Some(0)
        }
    }
    fn moves(&mut self, moves: &mut Vec<Edge>) {
        moves.extend(self.edges.iter().filter(|edge| edge.0 == self.at));
    }
    fn play(&mut self, (from, to, cost): Edge) -> u32 {
        assert_eq!(self.at, from);
        self.at = to;
        cost
    }
    fn undo(&mut self, (from, to, _): Edge) {
        assert_eq!(self.at, to);
        self.at = from;
    }
    fn key(&mut self) -> Option<u64> {
        Some(self.at as u64)
    }
    fn rank(&mut self, edge: Edge) -> i32 {
        -(edge.1 as i32)
    }
    fn macros(&mut self, moves: &mut Vec<Edge>) -> bool {
        self.at % 7 == 3 && moves.pop().is_some()
    }
    fn is_decisive(&self, edge: Edge) -> bool {
        edge.1 % 6 == 5
    }
    fn is_distant(&self, earlier: Edge, later: Edge) -> bool {
        earlier.1.abs_diff(later.1) > 3
    }
    fn overestimate(&mut self) -> u32 {
        self.at as u32 % 4 * 5
    }
    fn take_side_nodes(&mut self) -> u64 {
        self.side_nodes
    }
    fn should_stop(&mut self) -> bool {
        self.stop
    }
}

fn walks() -> impl Strategy<Value = Walk> {
    (1..120usize).prop_flat_map(|n| {
        prop::collection::vec((0..n, 0..n, 1..5u32), 0..3 * n).prop_map(move |e| Walk::new(n, &e))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn default_search_agrees_with_brute_force(mut walk in walks()) {
        match Search::new(Options::default()).solve(&mut walk, Budget::nodes(u64::MAX)) {
            Outcome::Solved(line) => {
                prop_assert_eq!(Some(line.cost()), walk.distance[0]);
                prop_assert!(line.is_optimal());
            }
            Outcome::Unsolvable => prop_assert_eq!(walk.distance[0], None),
            Outcome::Unknown(reason) => prop_assert!(false, "{reason:?}"),
        }
    }

    #[test]
    fn no_mix_of_enhancements_makes_a_false_claim(
        mut walk in walks(),
        on in any::<[bool; 7]>(),
        table_bytes in 0..4096usize,
        max_cost in 0..40u32,
        first_threshold in 0..8u32,
    ) {
        let options = ALL.into_iter().zip(on).fold(Options::plain(), |o, (e, on)| o.with(e, on));
        let mut search = Search::new(options.attempt_nodes(3).table_bytes(table_bytes));
        let budget = Budget::nodes(3000).max_cost(max_cost).first_threshold(first_threshold);
        let outcome = search.solve(&mut walk, budget);
        let statistics = search.statistics();
        prop_assert_eq!(walk.at, 0);
        prop_assert!(statistics.nodes <= 3000);
        let best = walk.distance[0].unwrap_or(u32::MAX);
        prop_assert!(statistics.proved_bound <= best);
        prop_assert_eq!(&search.solve(&mut walk, budget), &outcome);
        prop_assert_eq!(search.statistics(), statistics);
        match outcome {
            Outcome::Solved(line) => {
                let cost: u32 = line.moves().iter().map(|&edge| walk.play(edge)).sum();
                prop_assert!(walk.is_goal() && cost == line.cost() && cost <= max_cost);
                prop_assert!(!line.is_optimal() || cost == best);
            }
            Outcome::Unsolvable => prop_assert!(best > max_cost),
            Outcome::Unknown(_) => {}
        }
    }

    #[test]
    fn restarts_and_overestimation_still_settle_every_problem(mut walk in walks(), seed: u64) {
        let options = Options::default()
            .with(Enhancement::Restarts, true)
            .with(Enhancement::Overestimation, true);
        let mut search = Search::new(options.attempt_nodes(2).seed(seed));
        let outcome = search.solve(&mut walk, Budget::nodes(u64::MAX));
        prop_assert!(!matches!(outcome, Outcome::Unknown(_)));
        prop_assert_eq!(outcome == Outcome::Unsolvable, walk.distance[0].is_none());
        let statistics = search.statistics();
        prop_assert!(statistics.restarts <= 8 * u64::from(statistics.iterations));
    }
}

#[test]
fn a_spent_budget_is_unknown_and_counts_side_nodes() {
    let mut walk = Walk {
        side_nodes: 9,
        ..Walk::chain(50)
    };
    let mut search = Search::new(Options::default());
    let outcome = search.solve(&mut walk, Budget::nodes(100));
    assert_eq!(outcome, Outcome::Unknown(Unknown::OutOfNodes));
    assert_eq!(
        (search.statistics().nodes, search.statistics().side_nodes),
        (100, 90)
    );
}

#[test]
fn the_problem_can_stop_the_search() {
    let mut walk = Walk {
        stop: true,
        ..Walk::chain(5)
    };
    let outcome = Search::new(Options::default()).solve(&mut walk, Budget::nodes(100));
    assert_eq!(outcome, Outcome::Unknown(Unknown::Stopped));
}

#[test]
fn a_cut_that_hides_the_solution_is_not_a_proof() {
    let mut walk = Walk::new(7, &[(0, 5, 1), (0, 6, 1)]);
    let mut search = Search::new(Options::default().with(Enhancement::MacroCuts, true));
    let outcome = search.solve(&mut walk, Budget::nodes(100));
    assert_eq!(outcome, Outcome::Unknown(Unknown::Pruned));
}

/// Three counters to be raised to four, each distant from the others.
#[derive(Default)]
struct Counters([u32; 3]);

impl Problem for Counters {
    type Move = usize;

    fn is_goal(&mut self) -> bool {
        self.0 == [4; 3]
    }
    fn lower_bound(&mut self) -> Option<u32> {
        Some(0)
    }
    fn moves(&mut self, moves: &mut Vec<usize>) {
        moves.extend((0..3).filter(|&counter| self.0[counter] < 4));
    }
    fn play(&mut self, counter: usize) -> u32 {
        self.0[counter] += 1;
        1
    }
    fn undo(&mut self, counter: usize) {
        self.0[counter] -= 1;
    }
    fn key(&mut self) -> Option<u64> {
        Some(self.0.iter().fold(0, |key, &n| key * 5 + u64::from(n)))
    }
    fn rank(&mut self, counter: usize) -> i32 {
        -(counter as i32)
    }
    fn is_distant(&self, earlier: usize, later: usize) -> bool {
        earlier != later
    }
}

fn count(enhancement: Enhancement, on: bool) -> (Vec<usize>, u64) {
    let mut search = Search::new(Options::plain().with(enhancement, on).relevance_window(3));
    match search.solve(&mut Counters::default(), Budget::nodes(1 << 20)) {
        Outcome::Solved(line) => (line.moves().to_vec(), search.statistics().nodes),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_table_and_relevance_cuts_each_tame_independent_moves() {
    for enhancement in [Enhancement::Table, Enhancement::RelevanceCuts] {
        let (line, nodes) = count(enhancement, true);
        assert_eq!(line.len(), 12);
        assert!(
            nodes * 20 < count(enhancement, false).1,
            "{enhancement:?}: {nodes}"
        );
    }
}

#[test]
fn the_lowest_rank_is_tried_first() {
    assert_eq!(count(Enhancement::Ordering, true).0[0], 2);
    assert_eq!(count(Enhancement::Ordering, false).0[0], 0);
}
