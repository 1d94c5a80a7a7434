//! Commands that read and write game records.

use std::path::Path;

use go_board::Game;
use go_file::{Output, Shown};
use go_sgf::{ErrorKind, Node, NodeId, Reader, Tree};

use super::loaded::Loaded;
use super::{Call, Command, Failure, Reply};

const KIND: &str = "game";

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
    let (game, to_move, loaded) = load(path.as_ref(), before, call.game()).map_err(|error| {
        // The specification fixes the message, so the cause goes to the log.
        tracing::error!("{error}");
        Failure::new("cannot load file")
    })?;
    call.session.start(game);
    call.session.loaded = Some(loaded);
    Ok(to_move.to_lowercase())
}

/// A record without komi keeps that of the `present` game.
fn load(
    path: &Path,
    before: usize,
    present: &Game,
) -> Result<(Game, String, Loaded), go_sgf::Error> {
    let mut games = Reader::open(path)?;
    let tree = games.next().unwrap_or(Err(ErrorKind::NoGame.into()))?;
    match games.next() {
        // The game's own moves go on after its closing parenthesis.
        Some(Err(error)) if matches!(error.kind(), ErrorKind::MoveOutsideGame) => {
            return Err(error);
        }
        Some(_) => tracing::warn!("{} holds several games; took the first", path.shown()),
        None => {}
    }
    for warning in tree.warnings() {
        tracing::warn!("{warning}");
    }
    let mut replay = tree.line(NodeId::ROOT)?;
    let next = replay.run_until_move(before)?;
    let (komi, moves) = (
        replay.info().komi().unwrap_or(present.komi()),
        replay.moves(),
    );
    let game = replay.into_game().with_komi(komi);
    let to_move = next.map_or(game.to_move(), |(color, _)| color);
    let loaded = Loaded::new(path, tree, moves - game.move_count());
    Ok((game, to_move.to_string(), loaded))
}

/// Writes the game, with the engine's reasons as comments, to a file, or without a name
/// (or with `-`) into the response.
fn printsgf(call: &mut Call) -> Reply {
    let merged = (call.session.loaded.as_ref()).and_then(|it| it.with(call.game()));
    let is_merged = merged.is_some();
    let mut tree = merged.unwrap_or_else(|| Tree::from_game(call.game()));
    let has_move = |node: &Node| node.get("B").or(node.get("W")).is_some();
    let nodes: Vec<NodeId> = tree.main_line().filter(has_move).map(Node::id).collect();
    let earlier = nodes.len() - call.game().move_count();
    for (&number, reason) in &call.session.reasons {
        if let Some(&node) = number.checked_sub(1).and_then(|it| nodes.get(earlier + it))
            && !tree
                .node(node)
                .comment()
                .unwrap_or_default()
                .contains(reason)
        {
            tree.node_mut(node).add_comment(reason);
        }
    }
    let path = match call.rest("a file name") {
        Ok("-") | Err(_) => return Ok(tree.to_string()),
        Ok(path) => Path::new(path),
    };
    let is_free = Output::new(path, KIND, false).is_ok();
    let loaded = (call.session.loaded.as_mut()).filter(|_| is_merged && !is_free);
    if !loaded.map_or(Ok(false), |it| it.write_back(path, &tree))? {
        go_sgf::save_as(&call.output(path, KIND)?, &[tree])?;
    }
    Ok(String::new())
}
