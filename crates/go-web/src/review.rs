//! Reviews of dropped files.

use go_board::{Color, Size};
use go_engine::{EngineError, Seed, Stop};
use go_review::Reviewer;
use go_sgf::Tree;
use serde_json::json;

use crate::files::read_game;
use crate::refusal::{Answer, Refusal};

pub(crate) type MakeReviewer = dyn Fn(Size) -> Result<Reviewer, EngineError> + Send + Sync;

/// Reviews the file's game at `index`, with the same seed as `deiri review`.
pub(crate) fn review(
    make: &MakeReviewer,
    body: &[u8],
    index: usize,
    stop: &Stop,
    progress: impl Fn(f64) + Send + Sync + 'static,
) -> Answer {
    let tree = read_game(body, index)?;
    let size = tree.info().map_err(Refusal::declined)?.size();
    let mut reviewer =
        make(size).map_err(|it| Refusal::declined(format!("the judge did not start: {it}")))?;
    reviewer.set_stop(stop.clone()).set_progress(progress);
    let review = (reviewer.review(&tree, &Seed::new("review"))).map_err(Refusal::declined)?;
    let problems = |color| {
        review
            .to_problems(color)
            .iter()
            .map(Tree::to_string)
            .collect::<String>()
    };
    Ok(json!({
        "review": review.to_page_data(),
        "html": review.to_html(),
        "sgf": review.to_sgf().to_string(),
        "problems": Color::BOTH.map(problems),
    }))
}
