//! Who gives hints and scores, when a network from a file is at hand.

use anyhow::Result;
use go_engine::{Engine, Recipe, Spec};

use crate::args::PlayerArgs;
use crate::{engines, weights};

pub(super) struct Adviser {
    pub(super) engine: Box<dyn Engine>,
    /// For the player to read.
    pub(super) name: String,
}

/// An adviser that is looked for when first wanted, since a large network takes seconds to load.
pub(super) struct Counsel {
    unsought: Option<(PlayerArgs, Recipe)>,
    adviser: Option<Adviser>,
}

impl Counsel {
    /// Weights that were asked for are tried at once.
    pub(super) fn new(player: &PlayerArgs, opponent: &Recipe) -> Result<Counsel> {
        let mut counsel = Counsel {
            unsought: Some((player.clone(), opponent.clone())),
            adviser: None,
        };
        if player.weights.is_some() {
            counsel.adviser()?;
        }
        Ok(counsel)
    }

    /// `None` if the opponent advises.
    pub(super) fn adviser(&mut self) -> Result<Option<&mut Adviser>> {
        if let Some((player, opponent)) = self.unsought.take() {
            self.adviser = Adviser::new(&player, &opponent)?;
        }
        Ok(self.adviser.as_mut())
    }
}

impl Adviser {
    /// The default engine with the network that was asked for, or else with the strongest
    /// that is installed; `None` if there is neither.
    fn new(player: &PlayerArgs, opponent: &Recipe) -> Result<Option<Adviser>> {
        let spec = Spec::new(engines::default());
        let file = match (&player.weights, opponent.digest(weights::KEY)) {
            (Some(given), _) => weights::choose(given)?,
            (None, Some(digest)) if opponent.kind().name() == spec.name() => weights::find(digest),
            _ => weights::for_advice(&spec),
        };
        let Some(file) = file else {
            return Ok(None);
        };
        let player = PlayerArgs {
            threads: player.threads,
            ..PlayerArgs::default()
        };
        let recipe = player.recipe_or(spec.with_file(weights::KEY, file))?;
        // Whoever asks for a hint means to play on.
        let recipe = recipe.with("resign", false).unwrap_or(recipe);
        Ok(Some(Adviser {
            engine: engines::build(&recipe)?,
            name: engines::name(&recipe),
        }))
    }
}
