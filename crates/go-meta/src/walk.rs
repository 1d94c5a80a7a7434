//! Visiting every node of a record with a game in step, and without recursion.

use go_board::{Color, Game, Move, Rules, Suicide};
use go_sgf::{Error, Node};

/// Plays through every variation below `top`, whose position `game` holds.
///
/// `visit` gets each node with the game before it and its parent's state. It plays the
/// node's move, and gives the state for the children, or `None` to leave them out.
pub(crate) fn walk<'a, S: Copy>(
    top: Node<'a>,
    game: &mut Game,
    state: S,
    mut visit: impl FnMut(Node<'a>, &mut Game, S) -> Result<Option<S>, Error>,
) -> Result<(), Error> {
    let mut pending = Vec::new();
    let branch = |pending: &mut Vec<_>, node: Node<'a>, depth: usize, state| {
        let first = pending.len();
        pending.extend(node.children().map(|child| (child, depth, state)));
        pending[first..].reverse();
    };
    branch(&mut pending, top, game.move_count(), state);
    while let Some((node, depth, state)) = pending.pop() {
        while game.move_count() > depth {
            game.undo();
        }
        if let Some(state) = visit(node, game, state)? {
            branch(&mut pending, node, game.move_count(), state);
        }
    }
    Ok(())
}

/// Plays a node's move, or names the place of an illegal one.
pub(crate) fn play(node: Node, game: &mut Game, (color, mv): (Color, Move)) -> Result<(), Error> {
    game.play_allowing_repetition(color, mv).or_else(|illegal| {
        let cause = format!("{color} {mv} is illegal: {illegal}");
        let property = node.get("B").or(node.get("W"));
        property.map_or(Ok(()), |property| {
            Err(property.refuse(property.value(), cause))
        })
    })
}

/// Rules under which any game's moves replay. Its rules may have changed since a suicide,
/// and superko still needs the positions before that.
pub(crate) fn for_history(mut rules: Rules) -> Rules {
    rules.suicide = Suicide::Allowed;
    rules
}
