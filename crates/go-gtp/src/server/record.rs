//! Commands that read and write game records.

use go_board::Game;
use go_sgf::{Node, NodeId, Tree};

use super::{Call, Command, Failure, Reply};

pub(super) fn commands() -> Vec<Command> {
    vec![
        Command::new("loadsgf", loadsgf),
        Command::new("printsgf", printsgf),
    ]
}

/// Answers with the colour to move, as GNU Go does.
fn loadsgf(call: &mut Call) -> Reply {
    let arguments = call.rest("a file name")?;
    // The name may hold spaces, so only a last word of digits is the move number.
    let (path, before) = match arguments.rsplit_once(' ') {
        Some((path, number)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
            (path.trim_end(), number.parse().unwrap_or(usize::MAX))
        }
        _ => (arguments, usize::MAX),
    };
    let (game, to_move) = load(path, before, call.game()).map_err(|error| {
        // The specification fixes the message, so the cause goes to the log.
        tracing::error!("{error}");
        Failure::new("cannot load file")
    })?;
    call.session.start(game);
    Ok(to_move.to_lowercase())
}

/// A record without komi keeps that of the `present` game.
fn load(path: &str, before: usize, present: &Game) -> Result<(Game, String), go_sgf::Error> {
    let tree = Tree::read(path)?;
    for warning in tree.warnings() {
        tracing::warn!("{warning}");
    }
    let mut replay = tree.line(NodeId::ROOT)?;
    let next = replay.run_until_move(before)?;
    let komi = replay.info().komi().unwrap_or(present.komi());
    let game = replay.into_game().with_komi(komi);
    let to_move = next.map_or(game.to_move(), |(color, _)| color);
    Ok((game, to_move.to_string()))
}

/// Writes the game, with the engine's reasons as comments, to a file, or without a name
/// (or with `-`) into the response.
fn printsgf(call: &mut Call) -> Reply {
    let mut tree = Tree::from_game(call.game());
    let nodes: Vec<NodeId> = tree.main_line().map(Node::id).collect();
    for (&number, reason) in &call.session.reasons {
        if let Some(&node) = nodes.get(number).filter(|_| !reason.is_empty()) {
            tree.node_mut(node).add_comment(reason);
        }
    }
    match call.rest("a file name") {
        Ok("-") | Err(_) => Ok(tree.to_string()),
        Ok(path) => Ok(tree.save(path).map(|()| String::new())?),
    }
}
