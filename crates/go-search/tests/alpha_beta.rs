//! Alpha-beta against brute force, on random games whose positions may repeat.

use go_search::alpha_beta::{Depth, Game, Limits, Moves, Score, Search};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Node {
    Over(Score),
    /// Where each move leads, its cost and its (worthless) estimate.
    Open(Vec<(usize, Depth, Score)>),
}

/// A token on a graph. Scores are the first player's.
#[derive(Clone, Debug)]
struct Maze {
    nodes: Vec<Node>,
    endless: Score,
    line: Vec<usize>,
}

impl Maze {
    fn sign(&self) -> Score {
        if self.line.len() % 2 == 1 { 1 } else { -1 }
    }

    fn here(&self) -> usize {
        self.line[self.line.len() - 1]
    }

    /// The value of each node with each side to move, by backing up from
    /// "play never ends" until nothing changes.
    fn brute_force(&self) -> Vec<[Score; 2]> {
        let mut values = vec![[self.endless, -self.endless]; self.nodes.len()];
        loop {
            let value = |node: &Node| match node {
                Node::Over(score) => [*score, -score],
                Node::Open(moves) => [1, 0].map(|other| {
                    moves
                        .iter()
                        .map(|&(to, ..)| -values[to][other])
                        .max()
                        .unwrap()
                }),
            };
            let next: Vec<_> = self.nodes.iter().map(value).collect();
            if next == values {
                return values;
            }
            values = next;
        }
    }
}

impl Game for Maze {
    type Move = usize;

    fn key(&self) -> u64 {
        (self.here() * 2 + self.line.len() % 2) as u64
    }

    fn examine(&mut self, moves: &mut Moves<usize>) -> Option<Score> {
        match &self.nodes[self.here()] {
            Node::Over(score) => return Some(score * self.sign()),
            Node::Open(list) => list
                .iter()
                .for_each(|&(to, cost, guess)| moves.push(to, cost, guess)),
        }
        None
    }

    fn play(&mut self, to: usize) {
        self.line.push(to);
    }

    fn undo(&mut self, _: usize) {
        self.line.pop();
    }

    fn repetition(&self) -> Score {
        self.endless * self.sign()
    }
}

const NODES: usize = 12;

fn mazes() -> impl Strategy<Value = Maze> {
    let moves = prop::collection::vec((0..NODES, 0..4u16, -5..=5i16), 1..4);
    let node = prop_oneof![1 => (-4..=4i16).prop_map(Node::Over), 3 => moves.prop_map(Node::Open)];
    (prop::collection::vec(node, NODES), -4..=4i16).prop_map(|(nodes, endless)| Maze {
        nodes,
        endless,
        line: vec![0],
    })
}

fn corridor(length: usize) -> Maze {
    let mut nodes: Vec<_> = (1..=length)
        .map(|to| Node::Open(vec![(to, 1, -3)]))
        .collect();
    nodes.push(Node::Over(2));
    Maze {
        nodes,
        endless: 0,
        line: vec![0],
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The table is shared between roots, so a score that held for only one
    /// line would be met again where it is wrong.
    #[test]
    fn repetition_does_not_poison_the_table(mut maze in mazes(), entries in 0..200usize) {
        let values = maze.brute_force();
        let mut search = Search::new(entries);
        for (root, value) in values.iter().enumerate() {
            maze.line = vec![root];
            let answer = search.run(&mut maze, Limits::nodes(1_000_000));
            prop_assert_eq!(answer.score(), Some(value[0]));
            prop_assert_eq!(&maze.line, &[root]);
            if let Node::Open(_) = maze.nodes[root] {
                prop_assert_eq!(-values[answer.best_move().unwrap()][1], value[0]);
            }
        }
    }

    #[test]
    fn thresholds_agree_with_brute_force(mut maze in mazes()) {
        let value = maze.brute_force()[0][0];
        let mut search = Search::new(64);
        for threshold in -5..5 {
            let answer = search.run(&mut maze, Limits::nodes(1_000_000).above(threshold));
            prop_assert_eq!(answer.score().map(|score| score > threshold), Some(value > threshold));
        }
    }

    #[test]
    fn tight_limits_give_the_truth_or_unknown(mut maze in mazes(), nodes in 0..40u64, plies in 0..8usize) {
        let value = maze.brute_force()[0][0];
        let answer = Search::new(64).run(&mut maze, Limits::nodes(nodes).plies(plies));
        prop_assert!(answer.statistics().nodes <= nodes);
        prop_assert!(answer.score().is_none_or(|score| score == value));
        prop_assert_eq!(maze.line, [0]);
    }
}

#[test]
fn a_shallow_search_guesses_and_says_so() {
    let answer = Search::new(64).run(&mut corridor(10), Limits::nodes(1000).depths(0, 4, 1));
    assert_eq!((answer.score(), answer.guess()), (None, Some(-3)));
    assert_eq!(answer.statistics().depth, 4);
}

#[test]
fn clearing_forgets_however_often_it_is_done() {
    let mut search = Search::new(64);
    let cold = search.run(&mut corridor(10), Limits::nodes(1000));
    assert_eq!(
        search
            .run(&mut corridor(10), Limits::nodes(1000))
            .statistics()
            .nodes,
        0
    );
    (0..=u16::MAX).for_each(|_| search.clear());
    assert_eq!(search.run(&mut corridor(10), Limits::nodes(1000)), cold);
}
