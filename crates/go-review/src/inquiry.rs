//! The passes of a review: scan every move, search the suspects twice more, play on.

use go_board::{Margin, Move, Outcome};
use go_engine::{Engine, Request, Seed, Stop};
use go_sgf::{GameResult, Tree};

use crate::charge::{Charge, worst};
use crate::line::Position;
use crate::opinion::{Loss, Opinion, Worth};
use crate::panel::Panel;
use crate::tuning::{
    BLUNDER, LASTING, MISTAKE, PLAY_ON, SECOND_LOOK, SUSPECT, SUSPECTS_PER_MISTAKE, THIRD_LOOK,
};
use crate::why::{self, Comparison};
use crate::{Error, Grade, Mistake};

/// One game before the judges.
pub(crate) struct Inquiry<'a> {
    pub(crate) positions: &'a [Position],
    pub(crate) seed: &'a Seed,
    pub(crate) work: Option<u64>,
    pub(crate) stop: &'a Stop,
}

/// A move that was searched against a better one.
pub(crate) struct Case {
    pub(crate) index: usize,
    played: Move,
    pub(crate) better: Move,
    pub(crate) loss: Loss,
}

/// The game's move and the better one, each searched from the position after it.
struct Hearing {
    after_played: Opinion,
    after_better: Opinion,
    loss: Loss,
}

impl Inquiry<'_> {
    /// Each depth has its own seed, so that a later search cannot repeat a fluke.
    fn opinion(
        &self,
        judge: &mut dyn Engine,
        position: &Position,
        index: usize,
        depth: u64,
    ) -> Result<Opinion, Error> {
        let seed = self.seed.child("review", depth);
        let mut request =
            Request::new(&position.game, position.to_play, &seed).with_stop(self.stop.clone());
        if let Some(work) = self.work {
            request = request
                .with_budget(work.saturating_mul(depth))
                .with_analysis();
        }
        Opinion::ask(judge, &request).map_err(|cause| Error::Judge(index, cause))
    }

    pub(crate) fn scan(&self, panel: &mut Panel) -> Result<Vec<Opinion>, Error> {
        let indices: Vec<usize> = (0..self.positions.len()).collect();
        let mut opinions = panel.ask(&indices, 0.0..0.4, |judge, &index| {
            let position = &self.positions[index];
            if position.is_over() {
                return Ok(Opinion::default());
            }
            let opinion = self.opinion(judge, position, index, 1)?;
            if index == 0 && !opinion.worth.is_known() {
                return Err(Error::NoNumbers);
            }
            Ok(opinion)
        })?;
        for index in 1..opinions.len() {
            if self.positions[index].is_over() {
                opinions[index] = Opinion {
                    candidates: Vec::new(),
                    ..opinions[index - 1].clone()
                };
            }
        }
        Ok(opinions)
    }

    /// The count of the last position, if the game was played to its end.
    pub(crate) fn count(
        &self,
        judge: &mut dyn Engine,
        tree: &Tree,
    ) -> Result<Option<Margin>, Error> {
        let Some(last) = self.positions.last() else {
            return Ok(None);
        };
        let game = &last.game;
        if let Some(Outcome::Counted(score)) = game.outcome() {
            return Ok(Some(score.margin()));
        } else if let Some(dead) = tree.agreed_dead(game.board())? {
            return Ok(Some(game.score(dead).margin()));
        } else if !last.is_over()
            && !matches!(
                tree.info()?.result(),
                Some(GameResult::Points(..) | GameResult::Draw)
            )
        {
            return Ok(None);
        }
        let request = Request::new(game, last.to_play, self.seed).with_stop(self.stop.clone());
        let assessment =
            (judge.assess(&request)).map_err(|it| Error::Judge(self.positions.len() - 1, it))?;
        Ok(assessment
            .filter(|it| !it.is_estimate())
            .map(|it| it.margin()))
    }

    /// What each move lost by the scan alone.
    pub(crate) fn losses(&self, opinions: &[Opinion]) -> Vec<Option<Loss>> {
        let loss = |(pair, opinions): (&[Position], &[Opinion])| {
            let (before, after) = (&opinions[0], &opinions[1]);
            let played = pair[0].next.map(|(mv, _)| mv);
            // A drop after the judge's own move is the judge's error, not the player's.
            let is_best = before.best().map(|best| best.mv) == played;
            let actual = if is_best { before } else { after };
            (pair[0].leads_to(&pair[1])).then(|| before.worth.loss(actual.worth, pair[0].to_play))
        };
        let steps = self.positions.windows(2).zip(opinions.windows(2));
        steps.map(loss).collect()
    }

    pub(crate) fn suspects(
        &self,
        opinions: &[Opinion],
        losses: &[Option<Loss>],
        listed: usize,
    ) -> Vec<usize> {
        let size = |index: usize| losses[index].map_or(0.0, Loss::size);
        let suspects = (0..losses.len()).filter(|&index| size(index) >= SUSPECT);
        let most = listed.saturating_mul(SUSPECTS_PER_MISTAKE);
        worst(suspects.collect(), most, |&index| Charge {
            index,
            color: self.positions[index].to_play,
            better: opinions[index].best().map(|best| best.mv),
            size: size(index),
        })
    }

    /// Looks deeper for the best move, and tries it against the game's.
    pub(crate) fn second_look(
        &self,
        judge: &mut dyn Engine,
        index: usize,
    ) -> Result<(Opinion, Option<Case>), Error> {
        let position = &self.positions[index];
        let opinion = self.opinion(judge, position, index, SECOND_LOOK)?;
        let (Some((played, _)), Some(best)) = (position.next, opinion.best()) else {
            return Ok((opinion, None));
        };
        let better = best.mv;
        let hearing = self.hear(judge, index, [played, better], SECOND_LOOK)?;
        let case = hearing.map(|hearing| Case {
            index,
            played,
            better,
            loss: hearing.loss,
        });
        Ok((opinion, case))
    }

    /// Both moves get the same work with the same side to play, so that the judge's
    /// bias towards the mover cancels.
    fn hear(
        &self,
        judge: &mut dyn Engine,
        index: usize,
        moves: [Move; 2],
        depth: u64,
    ) -> Result<Option<Hearing>, Error> {
        let position = &self.positions[index];
        let after = |mv| position.after(mv).filter(|after| !after.is_over());
        let ([Some(played), Some(better)], false) = (moves.map(after), moves[0] == moves[1]) else {
            return Ok(None);
        };
        let after_played = self.opinion(judge, &played, index + 1, depth)?;
        let after_better = self.opinion(judge, &better, index + 1, depth)?;
        Ok(Some(Hearing {
            loss: (after_better.worth).loss(after_played.worth, position.to_play),
            after_played,
            after_better,
        }))
    }

    /// Has the judge play on after both moves, and gives the gap between the two lines at
    /// each step. A threat that only puts a loss off looks like a gain until it is answered.
    fn play_on(
        &self,
        judge: &mut dyn Engine,
        case: &Case,
        hearing: &Hearing,
    ) -> Result<Vec<Loss>, Error> {
        let position = &self.positions[case.index];
        let mut line = |first: Move, opinion: &Opinion| -> Result<Vec<Worth>, Error> {
            let (mut position, mut best) = (position.after(first), opinion.best().map(|it| it.mv));
            let mut worths = Vec::new();
            while worths.len() < PLAY_ON {
                position = position.zip(best).and_then(|(at, best)| at.after(best));
                let Some(position) = position.as_ref().filter(|it| !it.is_over()) else {
                    break;
                };
                let opinion = self.opinion(judge, position, case.index + 1, 1)?;
                best = opinion.best().map(|it| it.mv);
                worths.push(opinion.worth);
            }
            Ok(worths)
        };
        let played = line(case.played, &hearing.after_played)?;
        let better = line(case.better, &hearing.after_better)?;
        let known = |pair: &(Worth, Worth)| pair.0.is_known() && pair.1.is_known();
        let gaps = (better.into_iter().zip(played).filter(known))
            .map(|(better, played)| better.loss(played, position.to_play));
        Ok(gaps.collect())
    }

    /// A move is charged with the least of its losses.
    pub(crate) fn third_look(&self, judge: &mut dyn Engine, case: &Case) -> Result<Mistake, Error> {
        let position = &self.positions[case.index];
        let mut mistake = Mistake {
            number: case.index + 1,
            color: position.to_play,
            played: case.played,
            better: case.better,
            loss: case.loss.cleared(),
            grade: Grade::Mistake,
            variation: Vec::new(),
            refutation: Vec::new(),
            reasons: Vec::new(),
        };
        let Some(hearing) = self.hear(judge, case.index, [case.played, case.better], THIRD_LOOK)?
        else {
            return Ok(mistake);
        };
        mistake.loss = hearing.loss.min(case.loss);
        // Losses are shown in whole points, and are graded as they are shown.
        let is_large = |loss: Loss| loss.size().round() >= BLUNDER;
        if is_large(mistake.loss) {
            let mut gaps = self.play_on(judge, case, &hearing)?;
            gaps.push(hearing.loss);
            mistake.loss = mistake.loss.min(Loss::mean(&gaps));
            if is_large(mistake.loss) && gaps.iter().all(|gap| gap.size() >= LASTING) {
                mistake.grade = Grade::Blunder;
            }
        }
        let line = |first: Move, after: &Opinion| {
            let rest = after.best().map(|best| match best.variation.as_slice() {
                [] => std::slice::from_ref(&best.mv),
                variation => variation,
            });
            position.legal_line(first, rest.unwrap_or_default())
        };
        mistake.variation = line(case.better, &hearing.after_better);
        mistake.refutation = line(case.played, &hearing.after_played);
        if mistake.loss.size() >= MISTAKE {
            let ownership = |opinion: Opinion| opinion.ownership;
            mistake.reasons = why::reasons(&Comparison {
                game: &position.game,
                color: position.to_play,
                played: case.played,
                better: case.better,
                reply: mistake.refutation.get(1).and_then(|reply| reply.point()),
                ownership: ownership(hearing.after_played).zip(ownership(hearing.after_better)),
            });
        }
        Ok(mistake)
    }
}
