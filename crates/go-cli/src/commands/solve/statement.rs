//! The problem that a file and the flags pose together.

use anyhow::{Result, bail};
use go_life::problem::{self, Boundary, Hints, Problem};
use go_problem::{Statement, StatementError};
use go_sgf::{NodeId, Tree};

use super::{Args, Goal};

pub(super) fn read(tree: &Tree, start: NodeId, args: &Args) -> Result<Statement> {
    match Statement::read(tree, start, args.before) {
        Err(StatementError::Sgf(error)) => Err(error.into()),
        Err(error @ StatementError::EmptyBoard) => {
            bail!("{error}; for a position from a game, give --before")
        }
        other => Ok(other?),
    }
}

/// The problem under these flags, and what had to be assumed.
pub(super) fn problem(statement: &Statement, args: &Args) -> Result<(Problem, Vec<String>)> {
    let mut hints = Hints::default();
    // A target and a goal from the user settle who moves, whatever the file says.
    let from_file = statement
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
    let marked = statement.marked.filter(|_| args.target.is_none());
    let marked =
        marked.and_then(|stone| Problem::new(&statement.board, &hints.with_target(stone)).ok());
    let target_is = if marked.is_some() {
        "which is marked"
    } else {
        "which looks enclosed"
    };
    let problem = match marked {
        Some(problem) => problem,
        None => Problem::new(
            &statement.board,
            &args.target.map_or(hints, |stone| hints.with_target(stone)),
        )?,
    };

    let mut assumptions = Vec::new();
    if args.first.is_none() {
        let otherwise = match (args.goal, args.target.or(statement.marked)) {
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
