//! The engines that a request may ask for.

use go_board::Game;
use go_engine::{Engine, EngineError, Recipe, Registry, Spec, Stop};
use go_explain::{Explainer, usual_work};
use go_view::names;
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
                "portrait": kind.portrait(),
                "levels": kind.levels().len(),
                "levelRanks": names(kind.ranks()),
                "ranks": names(kind.setting("rank").map(|it| it.ranks()).unwrap_or_default()),
                "level": recipe.number("level"),
            })
        };
        json!({"engines": self.offered.iter().map(entry).collect::<Value>()})
    }

    /// The only way from a request to an engine. It takes no other option, so nothing
    /// can name a command, a file or a budget.
    pub(crate) fn opponent(
        &self,
        name: &str,
        level: Option<u64>,
        rank: Option<&str>,
    ) -> Result<Recipe, Refusal> {
        let usual = self.offered.iter().find(|it| it.kind().name() == name);
        let usual =
            usual.ok_or_else(|| Refusal::invalid(format!("no engine {name:.40} is offered")))?;
        let level = level.map(|it| it.to_string());
        let mut given = [("level", level.as_deref()), ("rank", rank)]
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        given
            .try_fold(usual.clone(), |recipe, (key, value)| {
                recipe.with(key, value)
            })
            .map_err(Refusal::invalid)
    }

    /// Puts a question about a game to the adviser.
    pub(crate) fn advise<T>(
        &self,
        game: &Game,
        stop: &Stop,
        ask: impl FnOnce(Explainer) -> Result<T, EngineError>,
    ) -> Result<T, Refusal> {
        let (mut engine, work) = (
            self.engine(&self.adviser)?,
            usual_work(&self.adviser, game.size()),
        );
        ask(Explainer::new(engine.as_mut())
            .with_work(work)
            .with_stop(stop.clone()))
        .map_err(Refusal::failed)
    }

    pub(crate) fn engine(&self, recipe: &Recipe) -> Result<Box<dyn Engine>, Refusal> {
        let threaded = recipe.with("threads", self.threads);
        (self.build)(threaded.as_ref().unwrap_or(recipe)).map_err(Refusal::failed)
    }
}
