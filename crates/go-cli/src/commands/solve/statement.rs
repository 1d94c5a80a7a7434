//! What an SGF file says about its problem.

use anyhow::{Result, ensure};
use go_board::{Board, Color, Point, PointSet};
use go_life::problem::{self, Boundary, Hints, Problem};
use go_sgf::{Node, NodeId, Tree};

use super::{Args, Goal};

/// Ways to say who plays first, after the name of the colour.
const TO_PLAY: [&str; 9] = [
    " to play", " to move", " to live", " to kill", " first", "先", "番", "선", " 선",
];
const NAMES: [(Color, [&str; 5]); 2] = [
    (Color::Black, ["black", "黑", "黑棋", "黒", "흑"]),
    (Color::White, ["white", "白", "白棋", "白子", "백"]),
];

/// The nodes through which a tree's problems run: the root, or each of its
/// variations if it is a book that sets every problem up in one.
pub(super) fn starts(tree: &Tree) -> Vec<NodeId> {
    let sets_up = |node: Node<'_>| node.get("AB").or(node.get("AW")).is_some();
    let root = tree.root();
    let problems: Vec<_> = root
        .children()
        .filter(|&node| sets_up(node))
        .map(Node::id)
        .collect();
    if sets_up(root) || problems.len() < 2 {
        vec![NodeId::ROOT]
    } else {
        problems
    }
}

pub(super) struct Statement {
    board: Board,
    /// Who plays first, and how the file shows it.
    first: Option<(Color, &'static str)>,
    marked: Option<Point>,
}

impl Statement {
    pub(super) fn read(tree: &Tree, start: NodeId, before: Option<u32>) -> Result<Statement> {
        let before = before.map_or(1, |number| number as usize);
        let mut replay = tree.line(start)?;
        let size = replay.game().size();
        let (mut named, mut told, mut marks, mut next) = (None, None, PointSet::EMPTY, None);
        while let Some(node) = replay.next_node() {
            let played = node.played(size)?;
            if played.is_some() && replay.moves() + 1 == before {
                next = played.map(|(color, _)| color);
                break;
            }
            replay.step()?;
            if played.is_some() {
                (named, told, marks) = (None, None, PointSet::EMPTY);
            }
            named = node.get("PL").map(|_| replay.game().to_move()).or(named);
            told = node
                .comment()
                .and_then(|comment| first_in_words(&comment))
                .or(told);
            for name in ["TR", "MA", "SQ", "CR"] {
                marks |= node.points(name, size)?;
            }
        }
        ensure!(
            replay.moves() + 1 == before,
            "there is no move {before}: the game has {} moves",
            replay.moves()
        );
        let board = replay.game().board().snapshot();
        ensure!(
            !board.occupied().is_empty(),
            "the board is empty; for a position from a game, give --before"
        );
        let clues = [
            (named, "as the file says"),
            (told, "as the comment says"),
            (next, "as in the file's own moves"),
            (
                (before > 1).then(|| replay.game().to_move()),
                "since it is that side's turn",
            ),
        ];
        // Marks on both colours are remarks, not a target.
        let marked = Color::BOTH.map(|color| {
            let stones = marks & board.stones(color);
            stones
                .iter()
                .max_by_key(|&stone| board.whole_chains(stone.into()).len())
        });
        Ok(Statement {
            first: clues
                .into_iter()
                .find_map(|(color, how)| Some((color?, how))),
            marked: marked[0].xor(marked[1]),
            board,
        })
    }

    /// The problem under these flags, and what had to be assumed.
    pub(super) fn problem(&self, args: &Args) -> Result<(Problem, Vec<String>)> {
        let mut hints = Hints::default();
        // A target and a goal from the user settle who moves, whatever the file says.
        let from_file = self
            .first
            .filter(|_| args.target.is_none() || args.goal.is_none());
        if let Some(first) = args.first.or(from_file.map(|(color, _)| color)) {
            hints = hints.with_first(first);
        }
        if let Some(goal) = args.goal {
            hints = hints.with_goal(match goal {
                Goal::Live => problem::Goal::Live,
                Goal::Kill => problem::Goal::Kill,
            });
        }
        if let Some(region) = args.region {
            hints = hints.with_region(region);
        }
        // A mark that does not fit the flags was meant as something else.
        let marked = self.marked.filter(|_| args.target.is_none());
        let marked =
            marked.and_then(|stone| Problem::new(&self.board, &hints.with_target(stone)).ok());
        let target_is = if marked.is_some() {
            "which is marked"
        } else {
            "which looks enclosed"
        };
        let problem = match marked {
            Some(problem) => problem,
            None => Problem::new(
                &self.board,
                &args.target.map_or(hints, |stone| hints.with_target(stone)),
            )?,
        };

        let mut assumptions = Vec::new();
        if args.first.is_none() {
            let otherwise = match (args.goal, args.target.or(self.marked)) {
                (Some(_), Some(_)) => "as the goal requires",
                _ => "as in most books",
            };
            let how = from_file.map_or(otherwise, |(_, how)| how);
            assumptions.push(format!("{} plays first, {how} (--first)", problem.first()));
        }
        if args.target.is_none() {
            assumptions.push(format!(
                "the target is the group at {}, {target_is} (--target)",
                problem.target()
            ));
        }
        let attacker = !problem.defender();
        assumptions.push(match problem.boundary() {
            Boundary::Walled => format!("{attacker}'s wall stands (--region)"),
            Boundary::Supposed => {
                format!("the blank part of the diagram is {attacker}'s (--region)")
            }
            _ => "the group may escape, or connect to stones outside (--region)".to_owned(),
        });
        Ok((problem, assumptions))
    }
}

/// The colour in the first phrase such as "White to play".
fn first_in_words(comment: &str) -> Option<Color> {
    let comment = comment.to_lowercase();
    let names = NAMES
        .iter()
        .flat_map(|&(color, names)| names.map(|name| (color, name)));
    let phrases =
        names.flat_map(|(color, name)| TO_PLAY.map(|verb| (color, format!("{name}{verb}"))));
    let found = phrases.filter_map(|(color, phrase)| Some((comment.find(&phrase)?, color)));
    found
        .min_by_key(|&(place, _)| place)
        .map(|(_, color)| color)
}
