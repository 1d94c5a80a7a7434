//! Playing as people expect: when to pass or resign, and leaving settled territory alone.

use go_board::{Move, Phase, PointSet};
use go_engine::{Candidate, Choice, Decision, Request};
use go_playout::{Plan, Reading, is_hopeless, plan};

use crate::report::explain;

/// A search with fewer playouts than this is too rough to resign on or to overrule a pass.
const PLAYOUTS_TO_TRUST: u64 = 30;
/// So is a move with fewer visits than this.
pub(crate) const VISITS_TO_TRUST: u64 = 10;
/// Within this many permille of certainty, a game's last moves need no search to choose.
const DECIDED: u16 = 30;
/// A search must be this sure of winning, in permille, to play on in a settled game.
const SURE_OF_A_SWINDLE: u16 = 700;

/// What the reading of the ending says about one turn.
pub(crate) struct Conduct<'a> {
    request: &'a Request<'a>,
    plan: Plan,
    /// The moves that fill no eye.
    open: PointSet,
    /// Those of them that can still change the count.
    matters: PointSet,
}

impl<'a> Conduct<'a> {
    pub(crate) fn new(request: &'a Request) -> Conduct<'a> {
        let (game, color, plan) = (request.game(), request.color(), plan(request));
        let allowed = game.playable(color) & request.allowed();
        let open: PointSet = allowed
            .iter()
            .filter(|&point| !game.board().is_eye(color, point))
            .collect();
        let matters = match plan {
            Plan::Search(points) => points & open,
            Plan::Pass(_) => PointSet::EMPTY,
        };
        Conduct {
            request,
            plan,
            open,
            matters,
        }
    }

    /// The points that a search of this size chooses among, and whether it may pass.
    pub(crate) fn choices(&self, playouts: u64) -> (PointSet, bool) {
        // Without a search to overrule it, the reading of the ending decides alone.
        if playouts < PLAYOUTS_TO_TRUST {
            return (self.matters, false);
        }
        (
            self.open,
            self.matters != self.open && !self.request.cleanup(),
        )
    }

    /// The search's decision, or a pass, a resignation or a tidier move instead.
    pub(crate) fn amend(&self, decision: Decision, resigns: bool) -> Decision {
        let (game, color) = (self.request.game(), self.request.color());
        let best = decision
            .candidates()
            .first()
            .filter(|best| best.visits >= VISITS_TO_TRUST);
        let hope = best.and_then(|best| best.win_permille);
        if let Plan::Pass(reason) = self.plan {
            // The search overrules a pass only when the two disagree about who wins.
            let count_wins =
                || Reading::new(game).assessment().score().margin().winner() == Some(color);
            if hope.is_none_or(|hope| hope < SURE_OF_A_SWINDLE) || count_wins() {
                return decision
                    .with_choice(Choice::Move(Move::Pass))
                    .with_reason(reason);
            }
        }
        if resigns
            && game.phase() == Phase::Playing
            && best.is_some()
            && is_hopeless(self.request, &decision)
        {
            return decision
                .with_choice(Choice::Resign)
                .with_reason("nearly every playout loses, whatever the move");
        }
        match self
            .tidy(&decision, hope)
            .map(|tidy| (tidy.mv, explain(tidy)))
        {
            Some((mv, reason)) => decision.with_choice(Choice::Move(mv)).with_reason(reason),
            None => decision,
        }
    }

    /// In a decided game all moves look alike, so this finds one outside settled territory.
    fn tidy<'d>(&self, decision: &'d Decision, hope: Option<u16>) -> Option<&'d Candidate> {
        let matters = |it: &&Candidate| {
            it.mv
                .point()
                .is_some_and(|point| self.matters.contains(point))
        };
        let tidy = decision.candidates().iter().find(matters)?;
        let is_decided = hope.is_none_or(|hope| !(DECIDED..=1000 - DECIDED).contains(&hope));
        let as_good = hope
            .zip(tidy.win_permille)
            .is_none_or(|(hope, own)| own + DECIDED >= hope);
        (is_decided && as_good).then_some(tidy)
    }
}
