//! Life-and-death problems.

use go_engine::Stop;
use go_life::problem::{Goal, Hints, Problem, Variation};
use go_life::{Limits, Status};
use go_review::shared::{Statement, color_name, names, stones};
use serde_json::{Value, json};

use crate::limits::{PROBLEM_BYTES, PROBLEM_NODES, PROBLEM_PLAYOUTS};
use crate::refusal::{Answer, Refusal};
use crate::review::read_file;

fn pose(body: &[u8], index: usize) -> Result<Problem, Refusal> {
    let trees = read_file(body)?;
    let mut starts = (trees.iter()).flat_map(|tree| {
        Statement::starts(tree)
            .into_iter()
            .map(move |start| (tree, start))
    });
    let (tree, start) = starts
        .nth(index)
        .ok_or_else(|| Refusal::invalid("the file has no such problem"))?;
    let statement = Statement::read(tree, start, None).map_err(Refusal::declined)?;
    let mut hints = Hints::default();
    if let Some((first, _)) = statement.first {
        hints = hints.with_first(first);
    }
    let with = |hints: Hints| Problem::new(&statement.board, &hints);
    let marked = statement
        .marked
        .and_then(|stone| with(hints.with_target(stone)).ok());
    marked
        .map_or_else(|| with(hints), Ok)
        .map_err(Refusal::declined)
}

/// Solves the file's problem at `index`.
pub(crate) fn solve(body: &[u8], index: usize, stop: &Stop) -> Answer {
    let problem = pose(body, index)?;
    let limits = Limits::default()
        .with_nodes(PROBLEM_NODES)
        .with_playouts(PROBLEM_PLAYOUTS)
        .with_memory(PROBLEM_BYTES);
    let go_on = || match stop.is_raised() {
        true => Err(Refusal::declined("it was cancelled")),
        false => Ok(()),
    };
    let (analysis, defender) = (problem.try_solve(&limits, go_on)?, problem.defender());
    let fate = |status| match status {
        Status::Alive => format!("{defender} lives"),
        Status::Dead => format!("{defender} dies"),
        Status::Seki => "It is seki".to_owned(),
        Status::Ko { first_threat } => {
            format!("It is ko, and {first_threat} needs the first threat")
        }
        _ => "It is too deep to read here, but deiri solve may manage it".to_owned(),
    };
    let lines = |variations: &[Variation]| -> Value {
        let one = |it: &Variation| json!({"line": names(it.line()), "fate": fate(it.status())});
        variations.iter().map(one).collect()
    };
    let (reading, board) = (analysis.reading(), problem.board());
    Ok(json!({
        "stones": stones(board),
        "first": color_name(problem.first()),
        "goal": if problem.goal() == Goal::Live { "live" } else { "kill" },
        "target": names(board.whole_chains(problem.target().into())),
        "main": {"line": names(reading.line()), "fate": fate(reading.status())},
        "proved": reading.is_proved() && analysis.undecided().is_empty(),
        "right": lines(analysis.right_moves()),
        "wrong": lines(analysis.wrong_moves()),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_who_leaves_ends_the_work() {
        let file = b"(;AB[ac][bc][cc][dc][ec][fc][fb]AW[ab][bb][cb][db][eb])";
        let stop = Stop::new();
        assert!(solve(file, 0, &stop).is_ok());
        stop.raise();
        assert!(solve(file, 0, &stop).is_err());
    }
}
