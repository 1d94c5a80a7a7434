//! Which engine judges a game, and how hard it looks.

use std::num::NonZero;
use std::thread::available_parallelism;

use anyhow::Result;
use go_board::Size;
use go_engine::{EngineError, Recipe};
use go_review::{Reviewer, default_playouts};

use crate::args::PlayerArgs;
use crate::engines;
use crate::output::Usage;

/// A network's visit is worth many playouts, and costs as much.
const OUTSIDE_VISITS: u64 = 50;
const MOST_THREADS: u64 = 256;

#[derive(Clone)]
pub(crate) struct Judge {
    recipe: Recipe,
    visits: Option<u64>,
    /// Whether the user chose the engine's strength, which then stands.
    has_level: bool,
    threads: usize,
}

impl Judge {
    pub(crate) fn new(player: &PlayerArgs, visits: Option<u64>) -> Result<Judge> {
        // The threads take a position each, so no engine needs its own.
        let single = PlayerArgs {
            engine: player.engine.clone(),
            threads: None,
            seed: None,
            ..*player
        };
        let recipe = single.recipe()?;
        let names = |key| (player.engine.as_ref()).is_some_and(|spec| spec.get(key).is_some());
        let threads = match player.threads {
            Some(threads @ 1..=MOST_THREADS) => threads as usize,
            Some(_) => {
                return Err(Usage::new(format!("--threads takes 1 to {MOST_THREADS}")).into());
            }
            None if recipe.is_self_contained() => available_parallelism().map_or(1, NonZero::get),
            // An outside program has threads of its own, and may fill a GPU.
            None => 1,
        };
        Ok(Judge {
            has_level: player.level.is_some() || names("level") || names("playouts"),
            recipe,
            visits,
            threads,
        })
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn reviewer(&self) -> Result<Reviewer, EngineError> {
        let mut reviewer = Reviewer::new(self.name(), engines::build(&self.recipe)?);
        for _ in 1..self.threads {
            reviewer.add_judge(engines::build(&self.recipe)?);
        }
        Ok(reviewer)
    }

    /// Sets the work for a game on this board.
    pub(crate) fn prepare(&self, reviewer: &mut Reviewer, size: Size) {
        let usual = match self.recipe.text("command") {
            Some(_) => OUTSIDE_VISITS,
            None => default_playouts(size),
        };
        if let Some(work) = self.visits.or((!self.has_level).then_some(usual)) {
            reviewer.set_work(work);
        }
    }

    /// Reviews are passed around, so they name a program without its paths.
    fn name(&self) -> String {
        let kind = self.recipe.kind();
        let program = (self.recipe.text("command"))
            .and_then(|line| shlex::split(line)?.into_iter().next())
            .and_then(|path| Some(path.rsplit(['/', '\\']).next()?.to_owned()));
        match program {
            Some(program) => program,
            None if self.has_level && self.recipe.is_self_contained() => self.recipe.to_string(),
            None => kind.name().to_owned(),
        }
    }
}
