//! Mistakes as problems.

use go_board::{Color, Game, Move};
use go_problem::WHOLE_BOARD;
use go_sgf::{NodeId, Tree};

use crate::{Mistake, Review};

/// A line in a whole-board problem is a move and its answer, since nothing forces the rest.
const LINE_MOVES: usize = 2;

pub(crate) fn problems(review: &Review, color: Color) -> Vec<Tree> {
    let mut own: Vec<_> = (review.mistakes.iter())
        .filter(|it| it.color == color && it.repeats.is_none())
        .collect();
    own.sort_by_key(|it| it.number);
    own.into_iter().map(|it| problem(review, it)).collect()
}

fn problem(review: &Review, mistake: &Mistake) -> Tree {
    let (game, color) = (&review.positions[mistake.number - 1].game, mistake.color);
    let start = Game::from_position(game.board(), color)
        .with_rules(game.rules())
        .with_komi(game.komi());
    let mut tree = Tree::from_start(&start);
    let mut root = tree.root_mut();
    root.set(
        "GN",
        &format!("{}, move {}", review.title(), mistake.number),
    )
    .set("PL", &color.letter().to_string())
    .set(WHOLE_BOARD, "")
    .add_comment(&format!(
        "{color} to play. The move in the game lost about {}.",
        mistake.loss
    ));
    if let Some((last_color, Move::Play(last))) = game.last_move() {
        root.add_label(game.size(), last, "1")
            .add_comment(&format!("{last_color} has just played 1."));
    }
    if let Some(ko) = game.board().ko(color) {
        root.add_comment(&format!("The ko at {ko} cannot be retaken yet."));
    }
    let reasons: Vec<String> = mistake.reasons.iter().map(ToString::to_string).collect();
    let reasons = reasons.join(" ");
    // Problem trainers look for RIGHT at the end of a line.
    for (line, mark, words) in [
        (
            &mistake.variation,
            "TE",
            format!("RIGHT. The game's move was {}. {reasons}", mistake.played),
        ),
        (
            &mistake.refutation,
            "BM",
            "Wrong. This was the move in the game.".to_owned(),
        ),
    ] {
        let mut parent = NodeId::ROOT;
        for (&mv, mover) in line.iter().take(LINE_MOVES).zip([color, !color]) {
            let mut node = tree.add_node(parent);
            node.set_move(game.size(), mover, mv);
            if mover == color {
                node.set(mark, "1");
            }
            parent = node.id();
        }
        tree.node_mut(parent).add_comment(&words);
    }
    tree
}
