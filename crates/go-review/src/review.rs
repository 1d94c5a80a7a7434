//! A finished review.

use std::fmt;

use go_board::Color;
use go_engine::Seed;
use go_explain::{Loss, Opinion};
use go_sgf::Tree;

use crate::line::Position;
use crate::{Mistake, Summary, annotate, exercises, json, page};

/// What the judge and the reading found in one game. It prints as a short summary.
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) tree: Tree,
    pub(crate) judge: String,
    pub(crate) work: Option<u64>,
    pub(crate) seed: Seed,
    pub(crate) assumptions: Vec<String>,
    /// Before each move and after the last, each with its opinion.
    pub(crate) positions: Vec<Position>,
    pub(crate) opinions: Vec<Opinion>,
    /// For each move, by the deepest search of it; `None` where set-up stones or a
    /// second move in a row leave nothing to compare.
    pub(crate) losses: Vec<Option<Loss>>,
    pub(crate) mistakes: Vec<Mistake>,
}

impl Review {
    /// Both players' worst moves, the worst first.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Where and how a player lost points.
    pub fn summary(&self, color: Color) -> Summary {
        Summary::new(color, &self.mistakes)
    }

    /// A problem for each of a player's mistakes, with its answer and the move that failed.
    pub fn to_problems(&self, color: Color) -> Vec<Tree> {
        exercises::problems(self, color)
    }

    /// All that `review.js` of the [`SCRIPTS`](crate::SCRIPTS) shows.
    pub fn to_page_data(&self) -> serde_json::Value {
        page::data(self)
    }

    /// One page that needs no other file and no network.
    pub fn to_html(&self) -> String {
        page::html(self)
    }

    /// The record with the review in comments, marks and variations, after all that
    /// it held before.
    pub fn to_sgf(&self) -> Tree {
        annotate::annotated(self)
    }

    /// The numbers of every move and the mistakes, as `docs/formats.md` describes them.
    pub fn to_json(&self) -> serde_json::Value {
        json::review(self)
    }

    /// Servers write `?` for what they do not know.
    pub(crate) fn fact(&self, name: &str) -> Option<String> {
        let text = self.tree.info().ok()?.text(name);
        text.filter(|it| !it.trim_matches(['?', '-', ' ']).is_empty())
    }

    /// The player's name and rank, or else the colour.
    pub(crate) fn player(&self, color: Color) -> String {
        let name = self.fact(&format!("P{}", color.letter()));
        let name = name.unwrap_or_else(|| color.to_string());
        match self.fact(&format!("{}R", color.letter())) {
            Some(rank) => format!("{name} {rank}"),
            None => name,
        }
    }

    pub(crate) fn title(&self) -> String {
        let [black, white] = Color::BOTH.map(|color| self.player(color));
        format!("{black} vs {white}")
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 3;
        // A record must not be able to send escape codes to a terminal.
        let plain = |text: String| text.replace(char::is_control, " ");
        write!(f, "{}, {} moves", plain(self.title()), self.losses.len())?;
        if let Some(result) = self.fact("RE") {
            write!(f, ", {}", plain(result))?;
        }
        for assumption in &self.assumptions {
            write!(f, "\n  Assumed: {assumption}.")?;
        }
        for color in Color::BOTH {
            let own: Vec<_> = (self.mistakes.iter().filter(|it| it.color == color)).collect();
            if own.is_empty() {
                write!(f, "\n  No clear mistake by {color}.")?;
            }
            for mistake in own.iter().filter(|it| it.repeats.is_none()).take(SHOWN) {
                write!(f, "\n  {:>4}  {mistake}", mistake.number)?;
                for reason in mistake.reasons.iter().take(1) {
                    write!(f, "\n        {reason}")?;
                }
            }
            if !own.is_empty() {
                write!(
                    f,
                    "\n  {}",
                    self.summary(color).to_string().replace('\n', "\n    ")
                )?;
            }
        }
        Ok(())
    }
}
