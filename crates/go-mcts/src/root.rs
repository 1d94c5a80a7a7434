//! The moves that a search starts from.

use go_board::{Move, PointMap, PointSet, Symmetry};
use go_engine::Request;
use go_eval::{Evaluation, Position};

use crate::conduct::Conduct;
use crate::graph::Edge;

/// The moves of the root, the likeliest first.
pub(crate) fn edges(
    request: &Request,
    position: &Position,
    view: &Evaluation,
    conduct: &Conduct,
) -> Vec<Edge> {
    let mut priors = PointMap::filled(0.0);
    for &(point, prior) in view.moves() {
        priors[point] = conduct.prior(point, prior);
    }
    let (mut left, mut edges) = (conduct.points(), Vec::new());
    let (symmetries, mut stream) = (symmetries(request, position), request.stream("symmetry"));
    while let Some(first) = left.first() {
        let size = position.board().size();
        let alike = left
            & symmetries
                .iter()
                .map(|it| it.apply(size, first))
                .collect::<PointSet>();
        let chosen = alike.iter().nth(stream.below(alike.len())).unwrap_or(first);
        edges.push(Edge::new(
            chosen.into(),
            alike.iter().map(|it| priors[it]).sum(),
        ));
        left -= alike;
    }
    if let Some(least) = conduct.pass_prior().or(edges.is_empty().then_some(1.0)) {
        edges.push(Edge::new(Move::Pass, view.pass().max(least)));
    }
    let total: f32 = edges.iter().map(|it| it.prior).sum();
    edges.iter_mut().for_each(|it| it.prior /= total);
    edges.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    edges
}

/// Those under which moves are alike, so that one of each kind need be searched.
fn symmetries(request: &Request, position: &Position) -> Vec<Symmetry> {
    let board = position.board();
    // An analysis shows every move.
    let count =
        if request.is_analysis() || !request.bans().is_empty() || !position.banned().is_empty() {
            1
        } else {
            8
        };
    let keeps = |it: &Symmetry| {
        (board.occupied().iter())
            .all(|at| board.stone(it.apply(board.size(), at)) == board.stone(at))
    };
    Symmetry::ALL
        .into_iter()
        .take(count)
        .filter(keeps)
        .collect()
}

/// A little seeded utility for each move, so that games differ. It fades after the opening.
pub(crate) fn bonuses(request: &Request, edges: &[Edge], variety: f64) -> Vec<f64> {
    let (game, mut stream) = (request.game(), request.stream("variety"));
    let opening = 1.0 - game.board().occupied().len() as f64 / (game.size().area() as f64 / 6.0);
    let most = if request.is_analysis() {
        0.0
    } else {
        variety * opening.max(0.0)
    };
    edges
        .iter()
        .map(|_| most * stream.below(1000) as f64 / 1000.0)
        .collect()
}
