//! Which engine judges a game, and how hard it looks.

use std::num::NonZero;
use std::thread::available_parallelism;

use anyhow::Result;
use go_board::Size;
use go_engine::{EngineError, Recipe};
use go_review::Reviewer;
use go_review::shared::default_playouts;

use crate::args::PlayerArgs;
use crate::engines;
use crate::output::Usage;

/// A network's visit is worth many playouts, and costs as much.
const OUTSIDE_VISITS: u64 = 50;
/// Uniform playouts are cheap, and every move needs its share of them.
const UNIFORM_PLAYOUTS: u64 = 5000;
/// Playouts make the tree search a better player, but at a review's small budget their
/// scores are mostly noise, so as a judge it leans on its network.
const AS_JUDGE: &str = "network_share:0.95/late_network_share:0.8";
const MOST_THREADS: u64 = 256;

#[derive(Clone)]
pub(crate) struct Judge {
    recipe: Recipe,
    name: String,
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
        let has_level = player.level.is_some() || names("level") || names("playouts");
        Ok(Judge {
            name: name(&recipe, has_level),
            recipe: as_judge(recipe)?,
            has_level,
            visits,
            threads,
        })
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    pub(crate) fn reviewer(&self) -> Result<Reviewer, EngineError> {
        let mut reviewer = Reviewer::new(&self.name, engines::build(&self.recipe)?);
        for _ in 1..self.threads {
            reviewer.add_judge(engines::build(&self.recipe)?);
        }
        Ok(reviewer)
    }

    /// Sets the work for a game on this board.
    pub(crate) fn prepare(&self, reviewer: &mut Reviewer, size: Size) {
        let usual = match self.recipe.text("command") {
            Some(_) => OUTSIDE_VISITS,
            None if self.recipe.kind().name() == go_mc::KIND.name() => UNIFORM_PLAYOUTS,
            None => default_playouts(size),
        };
        if let Some(work) = self.visits.or((!self.has_level).then_some(usual)) {
            reviewer.set_work(work);
        }
    }
}

fn as_judge(recipe: Recipe) -> Result<Recipe> {
    if recipe.kind().name() != go_mcts::KIND.name() {
        return Ok(recipe);
    }
    // A kept tree would make an answer depend on which thread took which position.
    let spec = (recipe.spec().with("reuse", false)).with("revision", recipe.kind().revision());
    let is_tuned = recipe.text("tune").is_some() || recipe.switch("network") == Some(false);
    engines::resolve(&if is_tuned {
        spec
    } else {
        spec.with("tune", AS_JUDGE)
    })
}

/// Reviews are passed around, so they name a program without its paths.
fn name(recipe: &Recipe, has_level: bool) -> String {
    let program = (recipe.text("command"))
        .and_then(|line| shlex::split(line)?.into_iter().next())
        .and_then(|path| Some(path.rsplit(['/', '\\']).next()?.to_owned()));
    let name = program.as_deref().unwrap_or(recipe.kind().name());
    match (recipe.number("playouts"), recipe.number("level")) {
        (Some(playouts), _) if has_level => format!("{name} at {playouts} playouts"),
        (_, Some(level)) if has_level => format!("{name} at level {level}"),
        _ => name.to_owned(),
    }
}
