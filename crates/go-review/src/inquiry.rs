//! The passes of a review: scan every move, then search the suspects again and play on.

use go_board::{Color, Margin, Move, Outcome};
use go_engine::{Engine, Request, Seed, Stop};
use go_explain::{Comparison, Explainer, Loss, Opinion, Stage, Worth};
use go_sgf::{GameResult, Tree};

use crate::line::Position;
use crate::panel::Panel;
use crate::tuning::{
    BLUNDER, CONVINCING, LASTING, MISTAKE, ODDS, ODDS_POWER, PLAY_ON, SECOND_LOOK, USUAL_ODDS,
};
use crate::{Error, Grade, Mistake};

/// One game before the judges.
pub(crate) struct Inquiry<'a> {
    pub(crate) positions: &'a [Position],
    pub(crate) seed: &'a Seed,
    pub(crate) work: Option<u64>,
    pub(crate) stop: &'a Stop,
}

/// A suspect move after its second look.
pub(crate) struct Case {
    pub(crate) opinion: Opinion,
    pub(crate) loss: Loss,
    /// How sure it is that the move lost, on the scale of points; 0 unless it is a mistake.
    pub(crate) weight: f64,
    finding: Option<(Comparison, Grade)>,
}

impl Inquiry<'_> {
    /// Each depth has its own seed, so that a later search cannot repeat a fluke.
    fn explainer<'j>(&self, judge: &'j mut dyn Engine, depth: u64) -> Explainer<'j> {
        Explainer::new(judge)
            .with_work(self.work.map(|it| it.saturating_mul(depth)))
            .with_seed(self.seed.child("review", depth))
            .with_stop(self.stop.clone())
    }

    fn opinion(
        &self,
        judge: &mut dyn Engine,
        position: &Position,
        index: usize,
        depth: u64,
    ) -> Result<Opinion, Error> {
        let opinion = self
            .explainer(judge, depth)
            .opinion(&position.game, position.to_play);
        opinion.map_err(|cause| Error::Judge(index, cause))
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
                opinions[index] = opinions[index - 1].clone();
                opinions[index].candidates.clear();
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
            let is_best = before.best() == played;
            let actual = if is_best { before } else { after };
            (pair[0].leads_to(&pair[1])).then(|| before.worth.loss(actual.worth, pair[0].to_play))
        };
        let steps = self.positions.windows(2).zip(opinions.windows(2));
        steps.map(loss).collect()
    }

    /// Each player's `most` heaviest moves, given each move's index and weight.
    pub(crate) fn worst(
        &self,
        moves: impl Iterator<Item = (usize, f64)>,
        most: usize,
    ) -> Vec<usize> {
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let own = |color| {
            moves
                .iter()
                .filter(move |it| self.positions[it.0].to_play == color)
        };
        Color::BOTH
            .into_iter()
            .flat_map(|color| own(color).take(most))
            .map(|it| it.0)
            .collect()
    }

    /// Looks deeper for the best move, and tries the game's against it. The scan saw it lose so much.
    pub(crate) fn second_look(
        &self,
        judge: &mut dyn Engine,
        index: usize,
        scanned: Loss,
    ) -> Result<Case, Error> {
        let opinion = self.opinion(judge, &self.positions[index], index, SECOND_LOOK)?;
        let Some(moves) = self.compare(judge, index, &opinion)? else {
            return Ok(Case {
                opinion,
                loss: scanned.cleared(),
                weight: 0.0,
                finding: None,
            });
        };
        let mut gaps = self.play_on(judge, index, &moves)?;
        gaps.push(moves.loss);
        let loss = Loss::consensus(&[scanned, moves.loss, Loss::mean(&gaps)]);
        let odds = opinion
            .odds_against(moves.played)
            .map_or(USUAL_ODDS, |it| it.clamp(ODDS[0], ODDS[1]));
        let weight = loss.size() * libm::pow(odds / USUAL_ODDS, ODDS_POWER);
        // Losses are shown in whole points, and are graded as they are shown.
        let is_blunder =
            loss.size().round() >= BLUNDER && gaps.iter().all(|gap| gap.size() >= LASTING);
        let grade = if is_blunder {
            Grade::Blunder
        } else {
            Grade::Mistake
        };
        let is_mistake = loss.size() >= MISTAKE && weight >= CONVINCING;
        Ok(Case {
            opinion,
            loss,
            weight: if is_mistake { weight } else { 0.0 },
            finding: is_mistake.then_some((moves, grade)),
        })
    }

    /// The game's move against the judge's, unless they are the same or either ends play.
    fn compare(
        &self,
        judge: &mut dyn Engine,
        index: usize,
        opinion: &Opinion,
    ) -> Result<Option<Comparison>, Error> {
        let position = &self.positions[index];
        let goes_on = |&mv: &Move| position.after(mv).is_some_and(|it| !it.is_over());
        let moves =
            (position.next.map(|it| it.0).filter(goes_on)).zip(opinion.best().filter(goes_on));
        let compare = |(played, better)| {
            (self.explainer(judge, SECOND_LOOK)).compare(
                &position.game,
                position.to_play,
                played,
                better,
            )
        };
        let comparison = moves
            .filter(|(played, better)| played != better)
            .map(compare);
        comparison
            .transpose()
            .map_err(|cause| Error::Judge(index + 1, cause))
    }

    /// Has the judge play on after both moves, and gives the gap between the two lines at
    /// each step. A threat that only puts a loss off looks like a gain until it is answered.
    fn play_on(
        &self,
        judge: &mut dyn Engine,
        index: usize,
        moves: &Comparison,
    ) -> Result<Vec<Loss>, Error> {
        let position = &self.positions[index];
        let mut line = |first: Move, opinion: &Opinion| -> Result<Vec<Worth>, Error> {
            let (mut position, mut best) = (position.after(first), opinion.best());
            let mut worths = Vec::new();
            while worths.len() < PLAY_ON {
                position = position.zip(best).and_then(|(at, best)| at.after(best));
                let Some(position) = position.as_ref().filter(|it| !it.is_over()) else {
                    break;
                };
                let mut explainer = self
                    .explainer(judge, 1)
                    .with_work(self.work.map(|it| it.div_ceil(2)));
                let opinion = explainer.opinion(&position.game, position.to_play);
                let opinion = opinion.map_err(|cause| Error::Judge(index + 1, cause))?;
                best = opinion.best();
                worths.push(opinion.worth);
            }
            Ok(worths)
        };
        let played = line(moves.played, &moves.after_played)?;
        let better = line(moves.better, &moves.after_better)?;
        let known = |pair: &(Worth, Worth)| pair.0.is_known() && pair.1.is_known();
        let gaps = (better.into_iter().zip(played).filter(known))
            .map(|(better, played)| better.loss(played, position.to_play));
        Ok(gaps.collect())
    }

    /// The case with its reasons, if it is a mistake.
    pub(crate) fn mistake(
        &self,
        judge: &mut dyn Engine,
        index: usize,
        case: &Case,
    ) -> Option<Mistake> {
        let (Position { game, to_play, .. }, (moves, grade)) =
            (&self.positions[index], case.finding.as_ref()?);
        Some(Mistake {
            number: index + 1,
            color: *to_play,
            played: moves.played,
            better: moves.better,
            loss: case.loss,
            grade: *grade,
            stage: Stage::of(game.board(), &case.opinion),
            repeats: None,
            variation: moves.variation.clone(),
            refutation: moves.refutation.clone(),
            reasons: self.explainer(judge, 1).faults(game, *to_play, moves),
        })
    }
}
