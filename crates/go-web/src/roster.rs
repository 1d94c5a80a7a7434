//! The engines that a request may ask for.

use go_engine::{Engine, EngineError, Recipe, Registry, Spec};
use serde_json::{Value, json};

use crate::refusal::Refusal;

pub(crate) type Build = fn(&Recipe) -> Result<Box<dyn Engine>, EngineError>;

pub(crate) struct Roster {
    /// At their defaults unless the caller gave others, the adviser's kind first.
    offered: Vec<Recipe>,
    pub(crate) adviser: Recipe,
    pub(crate) adviser_name: Option<String>,
    build: Build,
    pub(crate) threads: usize,
}

impl Roster {
    /// Offers each engine that needs no command or file.
    pub(crate) fn new(registry: Registry, adviser: Recipe, build: Build) -> Roster {
        let mut offered: Vec<Recipe> = Vec::new();
        let kinds = std::iter::once(adviser.kind()).chain(registry.kinds());
        for name in kinds.map(|kind| kind.name()) {
            let is_new = offered.iter().all(|recipe| recipe.kind().name() != name);
            let recipe = registry.resolve(&Spec::new(name)).ok();
            offered
                .extend(recipe.filter(|it| is_new && it.is_self_contained() && it.build().is_ok()));
        }
        Roster {
            offered,
            adviser,
            adviser_name: None,
            build,
            threads: 1,
        }
    }

    pub(crate) fn offer(&mut self, recipe: Recipe) {
        let name = recipe.kind().name();
        match self.offered.iter_mut().find(|it| it.kind().name() == name) {
            Some(usual) => *usual = recipe,
            None => self.offered.push(recipe),
        }
    }

    pub(crate) fn menu(&self) -> Value {
        let entry = |recipe: &Recipe| {
            let kind = recipe.kind();
            json!({
                "name": kind.name(),
                "summary": kind.summary(),
                "levels": kind.levels(),
                "level": recipe.number("level"),
            })
        };
        json!({"engines": self.offered.iter().map(entry).collect::<Value>()})
    }

    /// The only way from a request to an engine. It takes no other option, so nothing
    /// can name a command, a file or a budget.
    pub(crate) fn opponent(&self, name: &str, level: Option<u64>) -> Result<Recipe, Refusal> {
        let usual = self.offered.iter().find(|it| it.kind().name() == name);
        let usual =
            usual.ok_or_else(|| Refusal::invalid(format!("no engine {name:.40} is offered")))?;
        let Some(level) = level else {
            return Ok(usual.clone());
        };
        usual.with("level", level).map_err(Refusal::invalid)
    }

    pub(crate) fn engine(&self, recipe: &Recipe) -> Result<Box<dyn Engine>, Refusal> {
        let threaded = recipe.with("threads", self.threads);
        (self.build)(threaded.as_ref().unwrap_or(recipe)).map_err(Refusal::failed)
    }
}
