//! When to pass or resign, and which moves are still worth a playout.

use go_board::{Color, Game, PointSet};
use go_engine::{Decision, Request};

use super::Reading;

/// With less than a third of the board filled, nothing is read unless the opponent passes.
const FILLED_BEFORE_READING: usize = 3;
/// A glance with at most this many unsettled points, for each line of the board, is
/// near enough to the end to be worth a full reading.
const NEARLY_SETTLED: usize = 1;
/// An engine resigns when both kinds of playout give it no more than this, in permille.
const HOPELESS: u16 = 20;

/// What a look at the whole board says before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plan {
    /// Pass, for this reason.
    Pass(&'static str),
    /// Choose among these points.
    Search(PointSet),
}

fn is_late(game: &Game) -> bool {
    game.board().occupied().len() * FILLED_BEFORE_READING >= game.size().area()
}

/// Passes when the [`Reading`] finds the game settled, or won after the opponent's
/// pass with only neutral points left. Near the end, it keeps the search to the
/// points that still matter; before that, to any move that fills no eye.
pub(crate) fn plan(request: &Request) -> Plan {
    let (game, color) = (request.game(), request.color());
    let moves: PointSet = game
        .playable(color)
        .iter()
        .filter(|&point| !game.board().is_eye(color, point))
        .collect();
    if moves.is_empty() {
        return Plan::Pass("every move is illegal or fills an eye");
    }
    if !is_late(game) && !game.pass_stops_play() {
        return Plan::Search(moves);
    }
    let glance = Reading::glance(game);
    let unsettled = glance.unsettled();
    let nearly_settled = unsettled.len() <= NEARLY_SETTLED * game.size().lines();
    if !nearly_settled
        || !game.pass_stops_play() && worth_playing(request, &glance, moves).len() > 2
    {
        return Plan::Search(if nearly_settled {
            worth_playing(request, &glance, moves)
        } else {
            moves
        });
    }
    let reading = glance.deepen();
    let (assessment, open) = (
        reading.assessment(),
        worth_playing(request, &reading, moves),
    );
    let must_capture =
        request.cleanup() && assessment.dead().intersects(game.board().stones(!color));
    let only_neutral_points_left = || {
        let counted = Color::BOTH
            .map(|color| assessment.score().territory(color) | game.board().stones(color));
        !reading.unsettled().intersects(counted[0] | counted[1])
    };
    let wins = assessment.score().margin().winner() == Some(color);
    if open.is_empty() {
        if must_capture {
            Plan::Search(moves)
        } else {
            Plan::Pass("the game is settled")
        }
    } else if game.pass_stops_play() && wins && !request.cleanup() && only_neutral_points_left() {
        Plan::Pass("only neutral points are left, and passing wins")
    } else {
        Plan::Search(open)
    }
}

/// The moves that can still change the count: on unsettled points, against or for
/// unsettled stones and, in cleanup, around dead stones.
fn worth_playing(request: &Request, reading: &Reading, moves: PointSet) -> PointSet {
    let (board, color) = (request.game().board(), request.color());
    let mut matters = reading.unsettled();
    if request.cleanup() {
        let dead = reading.assessment().dead() & board.stones(!color);
        // A dead group's last liberties may need approach moves anywhere near it.
        let region = dead.flood(dead | board.empty_points());
        matters |= if dead.adjacent().intersects(moves) {
            dead
        } else {
            region
        };
    }
    (matters | board.whole_chains(matters).adjacent()) & moves
}

/// Whether to resign after this search. A search's own playouts may misjudge a
/// seki, so the [`Reading`] must agree.
pub(crate) fn is_hopeless(request: &Request, decision: &Decision) -> bool {
    let lost = |reading: &Reading| reading.hope(request.color()) <= u32::from(HOPELESS);
    let best = decision
        .candidates()
        .first()
        .and_then(|best| best.win_permille);
    if !is_late(request.game()) || best.is_none_or(|permille| permille > HOPELESS) {
        return false;
    }
    let glance = Reading::glance(request.game());
    lost(&glance) && lost(&glance.deepen())
}
