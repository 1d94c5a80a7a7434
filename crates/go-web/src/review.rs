//! Files that the person drops on the page, and reviews of them.

use go_board::Size;
use go_engine::{EngineError, Seed, Stop};
use go_review::Reviewer;
use go_review::shared::{Statement, page_data};
use go_sgf::{Reader, Tree};
use serde_json::json;

use crate::limits::BODY_BYTES;
use crate::refusal::{Answer, Refusal};

/// A problem's answer is shorter than this; a game from a set-up position is not.
const LONGEST_ANSWER: usize = 40;

pub(crate) type MakeReviewer = dyn Fn(Size) -> Result<Reviewer, EngineError> + Send + Sync;

/// A file's games. The limit on a body also holds once it is unpacked.
pub(crate) fn read_file(bytes: &[u8]) -> Result<Vec<Tree>, Refusal> {
    let games = Reader::new(bytes).at_most(BODY_BYTES as u64).games();
    games.map_err(Refusal::declined)
}

/// Whether a file holds problems or games, and how many of each it could be taken for.
pub(crate) fn identify(body: &[u8]) -> Answer {
    let trees = read_file(body)?;
    let is_problem = trees.first().is_some_and(|tree| {
        let has = |names: &[&str]| {
            let has_one = |node: &go_sgf::Node| names.iter().any(|name| node.get(name).is_some());
            tree.main_line().filter(has_one).count()
        };
        has(&["AW"]) > 0 && has(&["B", "W"]) < LONGEST_ANSWER
    });
    let problems: usize = trees.iter().map(|tree| Statement::starts(tree).len()).sum();
    Ok(json!({"isProblem": is_problem, "games": trees.len(), "problems": problems}))
}

/// Reviews the file's game at `index`, with the same seed as `deiri review`.
pub(crate) fn review(
    make: &MakeReviewer,
    body: &[u8],
    index: usize,
    stop: &Stop,
    progress: impl Fn(f64) + Send + Sync + 'static,
) -> Answer {
    let trees = read_file(body)?;
    let tree = trees
        .get(index)
        .ok_or_else(|| Refusal::invalid("the file has no such game"))?;
    let size = tree.info().map_err(Refusal::declined)?.size();
    let mut reviewer = make(size).map_err(Refusal::failed)?;
    reviewer.set_stop(stop.clone()).set_progress(progress);
    let review = reviewer
        .review(tree, &Seed::new("review"))
        .map_err(Refusal::declined)?;
    Ok(json!({
        "review": page_data(&review),
        "html": review.to_html(),
        "sgf": review.to_sgf().to_string(),
    }))
}
