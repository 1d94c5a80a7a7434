//! From any game record to records of moves for the tree.

use go_board::{Board, Color, Game, PointSet};
use go_sgf::{Error, Node, NodeId, Tree};

use crate::record;
use crate::walk::{play, walk};

/// Every variation of a game, checked and stripped to its moves. Set-up stones after
/// the root begin a record of their own.
pub(crate) fn records(source: &Tree) -> Result<Vec<Tree>, Error> {
    let first = source.replay_to(NodeId::ROOT)?;
    let (size, rules) = (first.size(), first.rules());
    let mut records = Vec::new();
    // Only the stones are kept while a set-up waits: a record may have very many.
    let mut starts = vec![(
        source.root(),
        Color::BOTH.map(|color| first.start().stones(color)),
    )];
    while let Some((top, stones)) = starts.pop() {
        let mut game =
            Game::from_position(&position(top, &first, stones)?, Color::Black).with_rules(rules);
        let mut record = Tree::from_start(&game);
        let mut copy = |node: Node, game: &mut Game, parent: NodeId| {
            let Some((color, mv)) = node.played(size)? else {
                return Ok(parent);
            };
            play(node, game, (color, mv))?;
            Ok::<_, Error>(record.add_node(parent).set_move(size, color, mv).id())
        };
        let parent = copy(top, &mut game, NodeId::ROOT)?;
        walk(top, &mut game, parent, |node, game, parent| {
            match set_up(node, game)? {
                Some(stones) => {
                    starts.push((node, stones));
                    Ok(None)
                }
                None => copy(node, game, parent).map(Some),
            }
        })?;
        if record.nodes().len() > 1 {
            record.root_mut().remove("AP").remove("KM");
            records.push(record::seal(record));
        }
    }
    Ok(records)
}

/// Black's and White's stones after a node's set-up, if it has any.
fn set_up(node: Node, game: &Game) -> Result<Option<[PointSet; 2]>, Error> {
    let [black, white, empty] = ["AB", "AW", "AE"].map(|name| node.points(name, game.size()));
    let (black, white, empty) = (black?, white?, empty?);
    let changed = black | white | empty;
    let stones = |color, added| (game.board().stones(color) - changed) | added;
    Ok((!changed.is_empty()).then(|| [stones(Color::Black, black), stones(Color::White, white)]))
}

fn position(node: Node, first: &Game, [black, white]: [PointSet; 2]) -> Result<Board, Error> {
    Board::from_stones(first.size(), black, white).map_err(|cause| {
        match ["AB", "AW", "AE"]
            .into_iter()
            .find_map(|name| node.get(name))
        {
            Some(property) => property.refuse(property.value(), cause),
            None => go_sgf::ErrorKind::SetUp(cause).into(),
        }
    })
}
