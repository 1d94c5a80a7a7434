//! `--problems`: the mistakes as a collection.

use std::path::Path;

use anyhow::Result;
use go_board::Color;
use go_file::{Output, Shown};
use go_review::Review;
use go_sgf::Tree;

use crate::files;
use crate::games::Origin;
use crate::output::Usage;

const KIND: &str = "problems";

pub(super) struct Exercises<'a> {
    output: Output,
    player: Option<&'a str>,
    problems: Vec<Tree>,
}

impl<'a> Exercises<'a> {
    /// Refuses, before any work is done, a player who is in none of the games.
    pub(super) fn new(
        path: &Path,
        player: Option<&'a str>,
        games: &[(Origin, Tree)],
        force: bool,
    ) -> Result<Self> {
        let exercises = Exercises {
            output: files::output(path, KIND, force)?,
            player,
            problems: Vec::new(),
        };
        match player.filter(|_| games.iter().all(|it| exercises.colors(&it.1).is_empty())) {
            Some(name) => Err(Usage::new(format!(
                "--player: nobody in these games is called {name:?}"
            ))
            .into()),
            None => Ok(exercises),
        }
    }

    fn colors(&self, game: &Tree) -> Vec<Color> {
        let is_meant = |&color: &Color| {
            let name = game.info().ok().and_then(|it| it.player(color));
            let mut names = name.into_iter().chain([color.to_string()]);
            (self.player).is_none_or(|who| names.any(|it| it.to_lowercase() == who.to_lowercase()))
        };
        Color::BOTH.into_iter().filter(is_meant).collect()
    }

    /// Writes at once, so that Ctrl-C loses no earlier game's.
    pub(super) fn add(&mut self, game: &Tree, review: &Review) -> Result<()> {
        for color in self.colors(game) {
            self.problems.extend(review.to_problems(color));
        }
        if !self.problems.is_empty() {
            go_sgf::save_as(&self.output, &self.problems)?;
        }
        Ok(())
    }

    pub(super) fn announce(&self) {
        match (self.problems.len(), self.output.path().shown()) {
            (0, name) => tracing::warn!("no mistake was found, so {name} was not written"),
            (count, name) => tracing::info!("problems written to {name}: {count}"),
        }
    }
}
