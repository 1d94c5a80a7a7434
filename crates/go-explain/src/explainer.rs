//! The questions that can be put to a judge.

use std::fmt;

use go_board::{Color, Game, Move, Phase, PointSet};
use go_engine::{Candidate, Choice, Engine, EngineError, Request, Seed, Stop};

use crate::study::Study;
use crate::tuning::{AS_GOOD, COSTLY, LONGEST_LINE};
use crate::{Loss, Opinion, Reason, Worth};

/// The search behind a hint or a warning is this many times as long as the others.
const HINT_DEPTH: u64 = 4;
/// A rival with a smaller share of the hint's visits has figures that mean little.
const RIVAL_SHARE: u64 = 50;

/// A judge, and how hard it looks. Each question is about `color`'s move in a game, whoever's
/// turn it is.
pub struct Explainer<'a> {
    judge: &'a mut dyn Engine,
    work: Option<u64>,
    seed: Seed,
    stop: Stop,
}

/// What a move does. It prints as its reasons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The weightiest first. There is at least one.
    pub reasons: Vec<Reason>,
    /// The judge's view after the move.
    pub after: Opinion,
}

/// The judge's own move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub mv: Move,
    /// Its candidates start with the move, and none has better figures.
    pub opinion: Opinion,
    /// What the move does.
    pub explanation: Explanation,
}

/// Two moves, each searched from the position after it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The move in question.
    pub played: Move,
    /// The one that it is held against.
    pub better: Move,
    /// What the first gives away.
    pub loss: Loss,
    /// The judge's view after the first.
    pub after_played: Opinion,
    /// And after the second.
    pub after_better: Opinion,
    /// The first move and the play that the judge expects after it.
    pub refutation: Vec<Move>,
    /// The same for the second.
    pub variation: Vec<Move>,
}

/// How good a move is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Appraisal {
    /// The move against the judge's, which may be the same.
    pub comparison: Comparison,
    /// Whether it is about as good.
    pub is_good: bool,
    /// What it does if so, and else why it is worse.
    pub reasons: Vec<Reason>,
}

impl<'a> Explainer<'a> {
    /// The judge searches at its own level.
    pub fn new(judge: &'a mut dyn Engine) -> Explainer<'a> {
        Explainer {
            judge,
            work: None,
            seed: Seed::new("explain"),
            stop: Stop::new(),
        }
    }

    /// Has each position analysed with this much work, in the judge's unit, if there is any.
    #[must_use]
    pub fn with_work(self, work: impl Into<Option<u64>>) -> Explainer<'a> {
        Explainer {
            work: work.into().map(|it| it.max(1)),
            ..self
        }
    }

    /// Gives the judge this seed.
    #[must_use]
    pub fn with_seed(self, seed: Seed) -> Explainer<'a> {
        Explainer { seed, ..self }
    }

    /// Cuts the searches and the reading short when this signal is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Explainer<'a> {
        Explainer { stop, ..self }
    }

    /// The judge's view. Once both have passed, its worth is the count.
    pub fn opinion(&mut self, game: &Game, color: Color) -> Result<Opinion, EngineError> {
        let mut request = Request::new(game, color, &self.seed).with_stop(self.stop.clone());
        if let Some(work) = self.work {
            request = request.with_budget(work).with_analysis();
        }
        let mut opinion = Opinion::ask(self.judge, &request)?;
        if game.phase() != Phase::Playing {
            opinion.candidates.clear();
            let count = self.judge.assess(&request)?;
            opinion.worth = count.map_or(opinion.worth, |it| Worth::counted(it.margin()));
        }
        Ok(opinion)
    }

    fn after(&mut self, game: &Game, color: Color, mv: Move) -> Result<Opinion, EngineError> {
        let mut game = game.clone();
        (game.play_allowing_repetition(color, mv))
            .map_err(|cause| EngineError::Unsupported(format!("{mv} is illegal: {cause}")))?;
        self.opinion(&game, !color)
    }

    /// What a move achieves, against letting the opponent play first.
    pub fn explain(
        &mut self,
        game: &Game,
        color: Color,
        mv: Move,
    ) -> Result<Explanation, EngineError> {
        let after = self.after(game, color, mv)?;
        let reasons = self.purposes(game, color, mv, &after)?;
        Ok(Explanation { reasons, after })
    }

    fn purposes(
        &mut self,
        game: &Game,
        color: Color,
        mv: Move,
        after: &Opinion,
    ) -> Result<Vec<Reason>, EngineError> {
        // A real pass would invite the second one, and a count.
        let without = self.opinion(game, !color)?;
        Ok(Study::new(game, color, (Move::Pass, &without), (mv, after), &self.stop).purposes())
    }

    /// What the judge would play, even where it would rather resign.
    pub fn hint(&mut self, game: &Game, color: Color) -> Result<Hint, EngineError> {
        let mut request = Request::new(game, color, &self.seed).with_stop(self.stop.clone());
        // No analysis, since only in play does an engine mind when to pass.
        if let Some(work) = self.work {
            request = request.with_budget(work.saturating_mul(HINT_DEPTH));
        }
        let decision = self.judge.decide(&request)?;
        let mut opinion = Opinion::of(&decision, game.size(), color);
        let mv = match decision.choice() {
            Choice::Move(mv) => mv,
            Choice::Resign => opinion.best().unwrap_or(Move::Pass),
        };
        let own = decision.candidates().iter().find(|it| it.mv == mv);
        let own = own.cloned().unwrap_or(Candidate::new(mv));
        opinion.candidates.retain(|it| {
            it.mv != mv
                && it.lead <= own.lead
                && it.win_permille <= own.win_permille
                && it.visits.saturating_mul(RIVAL_SHARE) >= own.visits
        });
        opinion.candidates.insert(0, own);
        let explanation = self.explain(game, color, mv)?;
        Ok(Hint {
            mv,
            opinion,
            explanation,
        })
    }

    /// Both moves get the same work with the same side to play, so that the judge's bias
    /// towards the mover cancels.
    pub fn compare(
        &mut self,
        game: &Game,
        color: Color,
        played: Move,
        better: Move,
    ) -> Result<Comparison, EngineError> {
        let after_played = self.after(game, color, played)?;
        let after_better = match better == played {
            true => after_played.clone(),
            false => self.after(game, color, better)?,
        };
        Ok(Comparison {
            played,
            better,
            loss: after_better.worth.loss(after_played.worth, color),
            refutation: legal_line(game, color, played, after_played.line()),
            variation: legal_line(game, color, better, after_better.line()),
            after_played,
            after_better,
        })
    }

    /// Why the move in question is the worse: at least one reason, the weightiest first.
    pub fn faults(&self, game: &Game, color: Color, comparison: &Comparison) -> Vec<Reason> {
        let played = (comparison.played, &comparison.after_played);
        let better = (comparison.better, &comparison.after_better);
        Study::new(game, color, played, better, &self.stop).faults()
    }

    /// Holds any move against the judge's own.
    pub fn appraise(
        &mut self,
        game: &Game,
        color: Color,
        mv: Move,
    ) -> Result<Appraisal, EngineError> {
        let best = self.opinion(game, color)?.best().unwrap_or(mv);
        let comparison = self.compare(game, color, mv, best)?;
        let is_good = comparison.loss.size() < AS_GOOD;
        let reasons = match is_good {
            true => self.purposes(game, color, mv, &comparison.after_played)?,
            false => self.faults(game, color, &comparison),
        };
        Ok(Appraisal {
            comparison,
            is_good,
            reasons,
        })
    }

    /// The appraisal of a move that loses much, once a longer search has said so too.
    pub fn warning(
        &mut self,
        game: &Game,
        color: Color,
        mv: Move,
    ) -> Result<Option<Appraisal>, EngineError> {
        let best = self.opinion(game, color)?.best().unwrap_or(mv);
        if best == mv || self.compare(game, color, mv, best)?.loss.size() < COSTLY {
            return Ok(None);
        }
        let (seed, stop) = (self.seed.child("warning", 0), self.stop.clone());
        let work = self.work.map(|it| it.saturating_mul(HINT_DEPTH));
        let found = Explainer {
            judge: self.judge,
            work,
            seed,
            stop,
        }
        .appraise(game, color, mv)?;
        Ok((found.comparison.loss.size() >= COSTLY).then_some(found))
    }
}

impl Explanation {
    /// The stones that its reasons are about.
    pub fn stones(&self) -> PointSet {
        self.reasons.iter().flat_map(|it| it.stones()).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sentences: Vec<String> = self.reasons.iter().map(Reason::to_string).collect();
        f.pad(&sentences.join(" "))
    }
}

/// The start of a variation, as far as it is legal.
fn legal_line(game: &Game, color: Color, first: Move, rest: &[Move]) -> Vec<Move> {
    let (mut game, mut color) = (game.clone(), !color);
    let is_legal = |&mv: &Move| {
        color = !color;
        game.play_allowing_repetition(color, mv).is_ok()
    };
    let moves = std::iter::once(first).chain(rest.iter().copied());
    moves.take(LONGEST_LINE).take_while(is_legal).collect()
}
