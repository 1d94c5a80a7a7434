//! What the player may ask the judge: hints, reasons, scores, warnings and a review.

use anyhow::Result;
use go_board::{Game, Move, PointSet};
use go_engine::{Assessment, Request, Seed};
use go_explain::{Explainer, Reason};

use super::session::Session;
use super::{board, words};
use crate::adviser::Adviser;
use crate::args::PlayerArgs;
use crate::commands::review::Judge;
use crate::weights;

impl Session {
    /// It is looked for when first wanted, since a large network takes seconds to load.
    pub(super) fn adviser(&mut self) -> Result<&mut Adviser> {
        let adviser = match self.adviser.take() {
            Some(adviser) => adviser,
            None => Adviser::strongest(&self.flags, &self.recipe)?,
        };
        Ok(self.adviser.insert(adviser))
    }

    fn explainer(&mut self) -> Result<Explainer<'_>> {
        let (size, stop) = (self.game().size(), self.input.stop.clone());
        Ok(self.adviser()?.explainer(size).with_stop(stop))
    }

    /// Advice with its source, and the board if its reasons are about stones that stand on it.
    fn told(&mut self, text: &str, game: &Game, reasons: &[Reason]) -> Result<String> {
        let mut text = self.names.translate_lines(text);
        if let Some(name) = self.adviser()?.name() {
            text += &format!("\nJudged by {name}.");
        }
        let stones = game.board().occupied()
            & reasons
                .iter()
                .flat_map(Reason::stones)
                .collect::<PointSet>();
        if !stones.is_empty() {
            let picture = board::draw(
                game,
                self.names,
                board::Marks::Subject(stones),
                self.terminal,
            );
            text += &format!("\n\n{picture}Those stones are shown as % and @.");
        }
        Ok(text)
    }

    pub(super) fn hint(&mut self) -> Result<String> {
        let (game, color) = (self.game().clone(), self.human);
        let hint = self.explainer()?.hint(&game, color)?;
        let text = format!(
            "Hint: {}\nAs it stands, {}.",
            hint.explanation, hint.opinion.worth
        );
        self.told(&text, &game, &hint.explanation.reasons)
    }

    pub(super) fn why(&mut self) -> Result<String> {
        let (game, color) = (self.game().clone(), !self.human);
        let Some((before, mv)) = game.before_last_move(color) else {
            return Ok("The program has not moved yet.".to_owned());
        };
        let why = self.explainer()?.explain(&before, color, mv)?;
        let mut text = format!("{why}\nAfter it, {}.", why.after.worth);
        if let Some((_, decision)) = self
            .decisions
            .last()
            .filter(|it| it.0 == before.turns().len() && it.1.has_words())
        {
            text += &format!("\nIn its own words: {}", words::explanation(decision));
        }
        self.told(&text, &game, &why.reasons)
    }

    /// What is wrong with the move that the player is about to make, if it loses much.
    pub(super) fn warning(&mut self, mv: Move) -> Result<Option<String>> {
        let (game, color) = (self.game().clone(), self.human);
        let Some(found) = self.explainer()?.warning(&game, color, mv)? else {
            return Ok(None);
        };
        let reasons: String = found.reasons.iter().map(|it| format!("\n{it}")).collect();
        let text = format!(
            "Careful: {mv} loses about {}.{reasons}",
            found.comparison.loss
        );
        self.told(&text, &game, &found.reasons).map(Some)
    }

    /// The count with the marks under discussion, or else with the adviser's.
    pub(super) fn score(&mut self) -> Result<String> {
        let (game, stop) = (self.game().clone(), self.input.stop.clone());
        if let Some(dead) = self.marked() {
            return Ok(words::estimate(
                &Assessment::new(&game, dead),
                &game,
                self.names,
            ));
        }
        let seed = self.seed.clone();
        let request = Request::new(&game, self.human, &seed).with_stop(stop);
        let adviser = self.adviser()?;
        let reading = adviser.engine.assess(&request)?;
        let signature = adviser.name().map(|name| format!("\nJudged by {name}."));
        let reading = reading.unwrap_or_else(|| Assessment::new(&game, PointSet::EMPTY));
        Ok(words::estimate(&reading, &game, self.names) + &signature.unwrap_or_default())
    }

    pub(super) fn review(&mut self) -> Result<String> {
        let file = self.adviser()?.recipe.file(weights::KEY).map(Into::into);
        let flags = PlayerArgs {
            weights: Some(file.unwrap_or(weights::BUILT_IN.into())),
            threads: self.flags.threads,
            ..PlayerArgs::default()
        };
        let judge = Judge::new(&flags, None)?;
        let mut reviewer = judge.reviewer()?;
        judge.prepare(&mut reviewer, self.game().size());
        reviewer.set_stop(self.input.stop.clone());
        if self.terminal {
            tracing::info!("reviewing; a full game takes up to a minute");
        }
        let review = reviewer.review(&self.record.to_tree(), &Seed::new("review"))?;
        let text = words::lessons(&review, self.human);
        self.told(&text, &Game::new(self.game().size()), &[])
    }
}
