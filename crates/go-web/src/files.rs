//! Files that the person drops on the page.

use go_board::{Color, Phase};
use go_engine::Seed;
use go_problem::{Statement, WHOLE_BOARD};
use go_sgf::{Node, Reader, Tree};
use go_view::color_name;
use serde_json::json;

use crate::game::Table;
use crate::limits::BODY_BYTES;
use crate::refusal::{Answer, Refusal};
use crate::roster::Roster;

/// A problem's answer is shorter than this; a game from a set-up position is not.
const LONGEST_ANSWER: usize = 40;

/// A file's games. The limit on a body also holds once it is unpacked.
pub(crate) fn read_file(bytes: &[u8]) -> Result<Vec<Tree>, Refusal> {
    let games = Reader::new(bytes).at_most(BODY_BYTES as u64).games();
    games.map_err(Refusal::declined)
}

pub(crate) fn read_game(bytes: &[u8], index: usize) -> Result<Tree, Refusal> {
    let tree = read_file(bytes)?.into_iter().nth(index);
    tree.ok_or_else(|| Refusal::invalid("the file has no such game"))
}

fn count(tree: &Tree, names: &[&str]) -> usize {
    let has_one = |node: &Node| names.iter().any(|name| node.get(name).is_some());
    tree.main_line().filter(has_one).count()
}

/// Whether a file holds problems or games, how many of each it could be taken for, and a name
/// by which the page knows it again.
pub(crate) fn identify(body: &[u8]) -> Answer {
    let trees = read_file(body)?;
    let is_problem = trees.first().is_some_and(|tree| {
        tree.root().get(WHOLE_BOARD).is_some()
            || count(tree, &["AW"]) > 0 && count(tree, &["B", "W"]) < LONGEST_ANSWER
    });
    let problems: usize = trees.iter().map(|tree| Statement::starts(tree).len()).sum();
    let text: String = trees.iter().map(Tree::to_string).collect();
    Ok(json!({
        "isProblem": is_problem,
        "games": trees.len(),
        "problems": problems,
        "digest": Seed::new(text).commitment(),
    }))
}

/// The game at `index` as plain SGF, and whether and how it can go on.
pub(crate) fn record(roster: &Roster, body: &[u8], index: usize) -> Answer {
    let tree = read_game(body, index)?;
    let (game, info) = (
        tree.replay().map_err(Refusal::declined)?,
        tree.info().map_err(Refusal::declined)?,
    );
    let sgf = tree.to_string();
    let is_own = Table::open(roster, &sgf, false).is_ok();
    let [black, white] = Color::BOTH.map(|it| info.player(it).unwrap_or(it.to_string()));
    Ok(json!({
        "sgf": sgf,
        "title": format!("{black} vs {white}"),
        "size": game.size().lines(),
        "moves": count(&tree, &["B", "W"]),
        "toPlay": color_name(game.to_move()),
        "isFinished": info.result().is_some() || !is_own && game.phase() != Phase::Playing,
        "isOwn": is_own,
    }))
}
