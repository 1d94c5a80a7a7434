//! The author's lines, each with its verdict.

use go_board::{Color, Move};
use go_sgf::{Node, NodeId, Tree};

use crate::{Statement, Verdict};

/// One move of the author's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The players take turns, from the problem's first.
    pub mv: Move,
    /// Its node, and any without a move that follow it.
    pub nodes: Vec<NodeId>,
    /// The steps that may come next, by their place in [`Key::steps`].
    pub next: Vec<usize>,
    /// Whether the line so far solves the problem; `None` if the author leaves that open.
    pub verdict: Option<Verdict>,
}

/// The answer that a file gives.
///
/// A line is right if it leads to a node that is called so, and its unmarked rivals are wrong.
/// Where only failures are marked, the rest is right. Where nothing is, the first line is.
#[derive(Clone, Debug, Default)]
pub struct Key {
    steps: Vec<Step>,
    first: Vec<usize>,
}

impl Key {
    /// The variations after a statement. One ends where it sets stones up or breaks the turns.
    pub fn read(tree: &Tree, statement: &Statement) -> Result<Key, go_sgf::Error> {
        let (size, mut key) = (statement.board.size(), Key::default());
        let solver = statement.first.map_or(Color::Black, |it| it.0);
        let below = |node: Node<'_>, step, color| {
            let children: Vec<_> = node.children().map(|it| (it.id(), step, color)).collect();
            children.into_iter().rev()
        };
        let start = tree.node(statement.nodes.last().copied().unwrap_or(NodeId::ROOT));
        let mut stack: Vec<(NodeId, Option<usize>, Color)> = below(start, None, solver).collect();
        let mut is_solver_s = Vec::new();
        while let Some((id, parent, due)) = stack.pop() {
            let node = tree.node(id);
            let step = match node.played(size)? {
                _ if ["AB", "AW", "AE"].iter().any(|it| node.get(it).is_some()) => continue,
                Some((color, _)) if color != due => continue,
                Some((_, mv)) => {
                    let index = key.steps.len();
                    parent
                        .map_or(&mut key.first, |it| &mut key.steps[it].next)
                        .push(index);
                    key.steps.push(Step {
                        mv,
                        nodes: Vec::new(),
                        next: Vec::new(),
                        verdict: None,
                    });
                    is_solver_s.push(due == solver);
                    stack.extend(below(node, Some(index), !due));
                    Some(index)
                }
                None => {
                    stack.extend(below(node, parent, due));
                    parent
                }
            };
            if let Some(index) = step {
                let step = &mut key.steps[index];
                step.nodes.push(id);
                step.verdict = step.verdict.or(Verdict::of(node, is_solver_s[index]));
            }
        }
        key.raise_verdicts();
        key.settle(key.first.clone(), Some(Verdict::Right), true);
        for (index, is_solver_s) in is_solver_s.into_iter().enumerate() {
            let step = &key.steps[index];
            key.settle(step.next.clone(), step.verdict, !is_solver_s);
        }
        Ok(key)
    }

    /// Children come after their parents, so one pass backwards does.
    fn raise_verdicts(&mut self) {
        for index in (0..self.steps.len()).rev() {
            let step = &self.steps[index];
            let has = |verdict| {
                step.next
                    .iter()
                    .any(|&it| self.steps[it].verdict == Some(verdict))
            };
            let is_lost =
                has(Verdict::Wrong) && step.next.iter().all(|&it| self.steps[it].verdict.is_some());
            let below = (has(Verdict::Right).then_some(Verdict::Right))
                .or(is_lost.then_some(Verdict::Wrong));
            self.steps[index].verdict = step.verdict.or(below);
        }
    }

    /// Gives a verdict to those of some rival steps that have none.
    fn settle(&mut self, rivals: Vec<usize>, before: Option<Verdict>, are_solver_s: bool) {
        let has = |verdict| {
            rivals
                .iter()
                .any(|&it| self.steps[it].verdict == Some(verdict))
        };
        let (has_right, has_wrong) = (has(Verdict::Right), has(Verdict::Wrong));
        for (place, index) in rivals.into_iter().enumerate() {
            let implied = match before {
                _ if !are_solver_s => before,
                _ if has_right => Some(Verdict::Wrong),
                Some(Verdict::Right) if !has_wrong && place > 0 => None,
                _ => before,
            };
            self.steps[index].verdict = self.steps[index].verdict.or(implied);
        }
    }

    /// Every step, each after the one before it in its line.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The places of the first moves in [`steps`](Key::steps).
    pub fn first(&self) -> &[usize] {
        &self.first
    }

    /// The first moves, in the file's order.
    pub fn first_moves(&self) -> impl Iterator<Item = &Step> {
        self.first.iter().map(|&it| &self.steps[it])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step in the file's order, with `+`, `-` or `?`.
    fn verdicts(lines: &str) -> String {
        let tree = Tree::parse(format!("(;SZ[9]AW[ee]PL[B]{lines})")).unwrap();
        let statement = Statement::read(&tree, NodeId::ROOT, None).unwrap();
        let sign = |step: &Step| match step.verdict {
            Some(Verdict::Right) => format!("{}+", step.mv),
            Some(Verdict::Wrong) => format!("{}-", step.mv),
            None => format!("{}?", step.mv),
        };
        let key = Key::read(&tree, &statement).unwrap();
        key.steps().iter().map(sign).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_line_that_ends_in_correct_makes_its_rivals_wrong() {
        let lines = "(;B[ai];W[bi])(;B[bi];W[ci](;B[di])(;B[ei];C[Correct]))";
        assert_eq!(verdicts(lines), "A1- B1- B1+ C1+ D1- E1+");
    }

    #[test]
    fn where_only_failures_are_marked_the_rest_is_right() {
        assert_eq!(
            verdicts("(;B[ai]BM[1];W[bi])(;B[bi];W[ci]BM[1])"),
            "A1- B1- B1+ C1+"
        );
    }

    #[test]
    fn without_marks_only_the_first_line_is_known() {
        assert_eq!(verdicts("(;B[ai];W[bi])(;B[bi];W[ci])"), "A1+ B1+ B1? C1?");
    }

    #[test]
    fn a_diagram_or_a_move_out_of_turn_is_no_part_of_the_answer() {
        assert_eq!(verdicts("(;B[ai];B[bi])(;W[ci])(;AB[aa];B[di])"), "A1+");
    }
}
