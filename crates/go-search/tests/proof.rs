//! Proof-number search against retrograde analysis, on games full of cycles.

use go_search::proof::{Child, MAX_DEPTH, Outcome, Problem, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct Node {
    prover: bool,
    result: Option<bool>,
    moves: Vec<usize>,
}

#[derive(Clone, Debug)]
struct Graph(Vec<Node>);

impl Problem for Graph {
    type Position = usize;

    fn key(&self, &node: &usize) -> u64 {
        node as u64
    }

    fn prover_to_move(&self, &node: &usize) -> bool {
        self.0[node].prover
    }

    fn expand(&mut self, &node: &usize, children: &mut Vec<Child<usize>>) -> Option<bool> {
        // The guesses are nonsense on purpose, zero included.
        let guess = |&to: &usize| Child::with_effort(to, (to % 5) as u16, (node % 3) as u16);
        children.extend(self.0[node].moves.iter().map(guess));
        self.0[node].result
    }
}

impl Graph {
    /// The prover's wins, grown backwards from the ends of the game.
    fn wins(&self) -> Vec<bool> {
        let mut won = vec![false; self.0.len()];
        loop {
            let step = |node: &Node| match node.result {
                Some(result) => result,
                None if node.prover => node.moves.iter().any(|&to| won[to]),
                None => node.moves.iter().all(|&to| won[to]),
            };
            let next: Vec<bool> = self.0.iter().map(step).collect();
            if next == won {
                return won;
            }
            won = next;
        }
    }

    fn corridor(length: usize) -> Self {
        let node = |n| Node {
            prover: true,
            result: (n == length).then_some(true),
            moves: vec![n + 1],
        };
        Self((0..=length).map(node).collect())
    }
}

fn graphs(max_nodes: usize) -> impl Strategy<Value = Graph> {
    (2..max_nodes).prop_flat_map(|size| {
        let result = prop::option::weighted(0.2, prop::bool::weighted(0.7));
        let node = (any::<bool>(), result, prop::collection::vec(0..size, 0..4)).prop_map(
            |(prover, result, moves)| Node {
                prover,
                result,
                moves,
            },
        );
        prop::collection::vec(node, size).prop_map(Graph)
    })
}

/// Asks about every node with one table, so that a poisoned entry would show.
fn check_every_root(mut graph: Graph, bytes: usize) {
    let wins = graph.wins();
    let mut solver = Solver::new(bytes);
    for (root, &won) in wins.iter().enumerate() {
        let solution = solver.solve(&mut graph, &root, 1_000_000);
        assert_eq!(
            solution.outcome,
            if won {
                Outcome::Proved
            } else {
                Outcome::Disproved
            }
        );
        if graph.0[root].result.is_none() && graph.0[root].prover == won {
            assert_eq!(solution.best.map(|best| wins[best]), Some(won));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn repetition_does_not_poison_the_table(graph in graphs(60)) {
        check_every_root(graph, 1 << 20);
    }

    #[test]
    fn a_table_smaller_than_the_game_gives_the_same_answers(graph in graphs(250)) {
        check_every_root(graph, 0);
    }

    #[test]
    fn a_short_budget_is_kept_and_never_gives_a_wrong_answer(mut graph in graphs(60), budget in 0..12u64) {
        let mut solver = Solver::new(1 << 16);
        for (root, won) in graph.wins().into_iter().enumerate() {
            let solution = solver.solve(&mut graph, &root, budget);
            prop_assert!(solution.statistics.nodes <= budget);
            prop_assert_ne!(solution.outcome, if won { Outcome::Disproved } else { Outcome::Proved });
        }
    }
}

#[test]
fn a_line_that_is_too_long_is_unknown() {
    let solve = |length| Solver::new(1 << 20).solve(&mut Graph::corridor(length), &0, u64::MAX);
    assert_eq!(solve(MAX_DEPTH).outcome, Outcome::Proved);
    assert_eq!(solve(MAX_DEPTH).statistics.depth, MAX_DEPTH);
    assert_eq!(solve(MAX_DEPTH + 1).outcome, Outcome::Unknown);
}

#[test]
fn the_table_lasts_until_it_is_cleared() {
    let (mut solver, mut graph) = (Solver::new(1 << 20), Graph::corridor(20));
    assert_eq!(solver.solve(&mut graph, &0, 100).statistics.nodes, 21);
    assert_eq!(solver.solve(&mut graph, &0, 100).statistics.nodes, 1);
    solver.clear();
    assert_eq!(solver.solve(&mut graph, &0, 100).statistics.nodes, 21);
}
