//! A search as JSON. Keys print in alphabetical order, which puts `turnNumber` last, where
//! analyze-sgf looks for it.

use go_board::{Color, Game, Move, PointMap};
use go_engine::{Candidate, Decision, Detail};
use go_eval::Evaluation;
use go_explain::Explainer;
use go_mcts::TreeSearch;
use serde_json::{Value, json};

use crate::queue::Job;
use crate::reasons::reason;

/// The playouts behind each reason, of which a turn may have dozens.
const REASON_WORK: u64 = 4;

/// One turn, with what the network says of it unsearched.
pub(crate) struct Report<'a> {
    pub(crate) job: &'a Job,
    pub(crate) game: &'a Game,
    pub(crate) color: Color,
    pub(crate) raw: &'a Evaluation,
    pub(crate) judge: &'a TreeSearch,
}

/// The last word on a turn that was never searched.
pub(crate) fn no_results(job: &Job) -> Value {
    json!({"id": job.query.id, "isDuringSearch": false, "noResults": true, "turnNumber": job.turn})
}

/// Six decimals, which halves the length of a line.
fn short(number: impl Into<f64>) -> f64 {
    (number.into() * 1e6).round() / 1e6
}

impl Report<'_> {
    fn viewer(&self) -> Color {
        self.job.query.settings.viewer.unwrap_or(self.color)
    }

    /// The mover's figure as the viewer's.
    fn signed(&self, figure: f64) -> f64 {
        short(if self.viewer() == self.color {
            figure
        } else {
            -figure
        })
    }

    fn chance(&self, chance: f64) -> f64 {
        short(0.5 + self.signed(chance - 0.5))
    }

    pub(crate) fn json(&self, decision: &Decision, is_final: bool) -> Value {
        let wishes = &self.job.query.wishes;
        let candidates = decision.candidates();
        let mut infos: Vec<Value> = candidates.iter().map(|it| self.move_info(it)).collect();
        for (order, (info, own)) in infos.iter_mut().zip(candidates).enumerate() {
            info["order"] = order.into();
            if wishes.reasons {
                let reads = is_final && !self.job.stop.is_raised();
                let mut judge = self.judge.clone();
                let explainer = Explainer::new(&mut judge)
                    .with_work(REASON_WORK)
                    .with_stop(self.job.stop.clone());
                info["reason"] = reason(
                    self.game,
                    self.color,
                    own,
                    &candidates[0],
                    reads.then_some(explainer),
                )
                .into();
            }
        }
        let mut response = json!({
            "id": self.job.query.id,
            "isDuringSearch": !is_final,
            "moveInfos": infos,
            "rootInfo": self.root_info(decision),
            "turnNumber": self.job.turn,
        });
        let maps = [wishes.ownership, wishes.ownership_deviation];
        self.add_ownership(&mut response, decision.detail(), maps);
        if wishes.policy {
            response["policy"] = self.policy().into();
        }
        response
    }

    /// What a move and the root have in common.
    fn figures(&self, visits: u64, win: f64, lead: f64, detail: Option<&Detail>) -> Value {
        let mut figures =
            json!({"visits": visits, "winrate": self.chance(win), "scoreLead": self.signed(lead)});
        if let Some(detail) = detail {
            figures["scoreSelfplay"] = self.signed(detail.score).into();
            figures["scoreStdev"] = short(detail.deviation).into();
            figures["utility"] = self.signed(detail.utility).into();
            figures["weight"] = short(detail.weight).into();
        }
        figures
    }

    fn move_info(&self, candidate: &Candidate) -> Value {
        let (query, detail) = (&self.job.query, candidate.detail.as_deref());
        let (win, lead) = (candidate.win(), candidate.lead.unwrap_or_default());
        let length = query.settings.line.saturating_add(1);
        let line = candidate.variation.iter().take(length).map(Move::to_string);
        let mut info = self.figures(candidate.visits, win, lead, detail);
        info["move"] = candidate.mv.to_string().into();
        info["edgeVisits"] = candidate.visits.into();
        info["scoreMean"] = self.signed(lead).into();
        info["prior"] = short(candidate.prior.unwrap_or_default()).into();
        info["lcb"] = self.chance(candidate.lower_bound()).into();
        info["pv"] = line.collect();
        if let Some(detail) = detail {
            let doubt = 2.0 * (win - candidate.lower_bound());
            info["utilityLcb"] = self.signed(detail.utility - doubt).into();
            info["edgeWeight"] = short(detail.weight).into();
            info["playSelectionValue"] = short(detail.weight).into();
            if query.wishes.line_visits {
                info["pvVisits"] = detail.line_visits.iter().take(length).copied().collect();
                info["pvEdgeVisits"] = info["pvVisits"].clone();
            }
        }
        let wishes = &query.wishes;
        self.add_ownership(
            &mut info,
            detail,
            [wishes.moves_ownership, wishes.moves_ownership_deviation],
        );
        info
    }

    /// It has no `thisHash`, which Ogatak would hold against KataGo's own.
    fn root_info(&self, decision: &Decision) -> Value {
        let (win, lead) = decision
            .value()
            .map_or((0.5, 0.0), |it| (it.win(), it.lead()));
        let (raw, viewer) = (self.raw.forecast(), self.viewer());
        let mut info = self.figures(decision.work() + 1, win, lead, decision.detail());
        info["currentPlayer"] = self.color.letter().to_string().into();
        info["rawWinrate"] = short(raw.win(viewer)).into();
        info["rawLead"] = short(raw.lead(viewer)).into();
        info["rawScoreSelfplay"] = short(raw.score(viewer)).into();
        info["rawScoreSelfplayStdev"] = short(raw.deviation()).into();
        if let Some((win, score)) = raw.errors() {
            info["rawStWrError"] = short(win).into();
            info["rawStScoreError"] = short(score).into();
        }
        info
    }

    fn add_ownership(&self, info: &mut Value, detail: Option<&Detail>, wanted: [bool; 2]) {
        let Some(detail) = detail else { return };
        let rows = |map: &PointMap<f32>, sign: i32| -> Value {
            let points = self.game.size().rows().flatten();
            points.map(|it| short(map[it] * sign as f32)).collect()
        };
        if wanted[0] {
            info["ownership"] = rows(&detail.ownership, self.viewer().sign());
        }
        if wanted[1] {
            info["ownershipStdev"] = rows(&detail.ownership_deviation, 1);
        }
    }

    fn policy(&self) -> Vec<f64> {
        let mut priors = PointMap::filled(-1.0);
        self.raw
            .moves()
            .iter()
            .for_each(|&(point, prior)| priors[point] = prior);
        let points = self.game.size().rows().flatten().map(|it| priors[it]);
        // Clients take a prior of 0 for an illegal move.
        let shown = |prior: f32| {
            if prior < 0.0 {
                -1.0
            } else {
                short(prior).max(1e-9)
            }
        };
        points.chain([self.raw.pass()]).map(shown).collect()
    }
}
