//! From a new position to its node.

use std::hash::{DefaultHasher, Hash, Hasher};

use go_board::{Color, DeadStones, Game, Move, Phase, PointSet};
use go_ending::Reading;
use go_eval::{Evaluation, Position};

use crate::graph::{Edge, Node};
use crate::utility::Outcome;

/// Below the root, a node keeps only its likeliest moves and the pass.
const MOST_MOVES: usize = 40;
/// After a pass, ending the game is always worth a look.
const LEAST_SECOND_PASS: f32 = 0.03;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Lines with one key have the same moves and counts, whatever their order was.
pub(crate) fn key(game: &Game, position: &Position) -> u64 {
    let prisoners = Color::BOTH.map(|color| position.prisoners(color));
    let stage = (game.pass_stops_play(), game.phase() == Phase::Playing);
    let situation = game.board().situation_hash(position.to_move());
    hash((
        situation,
        position.banned(),
        stage,
        prisoners[0].wrapping_sub(prisoners[1]),
    ))
}

/// The node of a game that needs no evaluation, as every stone counts as alive.
pub(crate) fn counted(game: &Game) -> Option<Node> {
    let is_over =
        game.phase() != Phase::Playing && game.rules().dead_stones == DeadStones::Captured;
    let outcome = is_over.then(|| game.score(PointSet::EMPTY).margin())?;
    Some(Node::new(game.to_move(), outcome.into(), Vec::new(), None))
}

/// `proved` is the root's reading, which holds for as long as the players only pass.
pub(crate) fn evaluated(
    game: &Game,
    position: &Position,
    view: &Evaluation,
    proved: Option<&Reading>,
    is_free: impl Fn(Move) -> bool,
) -> Node {
    if game.phase() != Phase::Playing {
        let outcome = match proved.filter(|it| it.game().board().hash() == game.board().hash()) {
            Some(reading) => marked(game, view, reading),
            None => marked(game, view, &Reading::new(game, |it| view.ownership(it))),
        };
        return Node::new(position.to_move(), outcome, Vec::new(), None);
    }
    let likeliest = view
        .moves()
        .iter()
        .filter(|it| is_free(it.0.into()))
        .take(MOST_MOVES);
    let mut edges = Vec::with_capacity(view.moves().len().min(MOST_MOVES) + 1);
    edges.extend(likeliest.map(|&(point, prior)| Edge::new(point.into(), prior)));
    let pass = view.pass().max(if game.pass_stops_play() {
        LEAST_SECOND_PASS
    } else {
        0.0
    });
    if is_free(Move::Pass) || edges.is_empty() {
        let place = edges.partition_point(|it| it.prior >= pass);
        edges.insert(place, Edge::new(Move::Pass, pass));
    }
    Node::new(
        position.to_move(),
        view.forecast().into(),
        edges,
        shape(position),
    )
}

/// What two passes lead to where dead stones are marked.
fn marked(game: &Game, view: &Evaluation, reading: &Reading) -> Outcome {
    let (count, forecast) = (
        Outcome::from(game.score(reading.dead()).margin()),
        Outcome::from(view.forecast()),
    );
    // Whoever passed first can have an unfinished game played on.
    let gain = f64::from(game.to_move().sign()) * (forecast.lead - count.lead);
    if gain > 0.0 && (!reading.is_closed() || reading.has_unsettled_group()) {
        forecast
    } else {
        count
    }
}

fn shape(position: &Position) -> Option<u64> {
    let (board, last) = (position.board(), position.recent().first()?.point()?);
    let stones: [_; 25] = std::array::from_fn(|at| {
        let point = board
            .size()
            .offset(last, at as isize % 5 - 2, at as isize / 5 - 2)?;
        board
            .chain(point)
            .map(|chain| (chain.color(), chain.liberty_count() == 1))
    });
    let ko = board.ko(position.to_move());
    Some(hash((
        position.to_move(),
        last,
        position.recent().get(1),
        stones,
        ko,
    )))
}
