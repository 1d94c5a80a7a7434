//! An engine entered in a match, from which each game builds its own.

use go_engine::{Engine, EngineError, Recipe, Registry, Seed, Spec};

use crate::Error;
use crate::header::EngineId;

const SEED_MARK: &str = "{seed}";

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    spec: Spec,
    recipe: Recipe,
}

impl Entrant {
    pub(crate) fn new(registry: Registry, spec: &Spec) -> Result<Entrant, Error> {
        Ok(Entrant {
            spec: spec.clone(),
            recipe: registry.resolve(spec)?,
        })
    }

    pub(crate) fn id(&self) -> EngineId {
        EngineId {
            name: self.spec.to_string(),
            spec: self.recipe.to_string(),
            revision: self.recipe.kind().revision(),
        }
    }

    /// The recipe for the game with this seed.
    pub(crate) fn recipe(&self, seed: &Seed) -> Recipe {
        let seeded = self
            .spec
            .options()
            .fold(self.spec.clone(), |spec, (key, value)| {
                spec.with(key, value.replace(SEED_MARK, seed.as_str()))
            });
        // Only a text option can hold the mark, and any text passes.
        let resolved = self.recipe.registry().resolve(&seeded);
        resolved.unwrap_or_else(|_| self.recipe.clone())
    }

    /// A new engine, so that nothing carries over from another game.
    pub(crate) fn build(&self, seed: &Seed) -> Result<Box<dyn Engine>, EngineError> {
        self.recipe(seed).build()
    }

    /// A mistyped command should stop the match, not lose all its games.
    pub(crate) fn try_out(&self) -> Result<(), Error> {
        self.build(&Seed::new("1"))
            .map(drop)
            .map_err(|cause| Error::Start {
                engine: self.spec.to_string(),
                cause,
            })
    }
}
