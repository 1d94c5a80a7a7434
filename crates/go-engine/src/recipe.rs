//! A checked spec.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use go_board::Size;

use crate::spec::ORACLE;
use crate::{Digest, Engine, EngineError, Kind, Rank, Registry, Spec, SpecError};

/// A checked spec, from which any number of like engines can be built. It prints
/// as a spec with every option that can change a move.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) kind: &'static Kind,
    pub(crate) spec: Spec,
    pub(crate) registry: Registry,
    /// Whether the spec that was resolved named a file by its path.
    pub(crate) had_path: bool,
}

impl Recipe {
    /// A new engine.
    pub fn build(&self) -> Result<Box<dyn Engine>, EngineError> {
        (self.kind.build)(self)
    }

    /// The engine's name, revision and options.
    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// The registry that this came from, for an engine that builds others.
    pub fn registry(&self) -> Registry {
        self.registry
    }

    /// An option's value or default.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.spec.get(key)
    }

    /// A number option's value or default.
    pub fn number(&self, key: &str) -> Option<u64> {
        self.text(key)?.parse().ok()
    }

    /// A switch's value or default.
    pub fn switch(&self, key: &str) -> Option<bool> {
        self.text(key)?.parse().ok()
    }

    /// Roughly how well it plays: the option `rank`, or else its level's. There is none if
    /// `playouts` replaces the level or a file its judgment.
    pub fn rank(&self) -> Option<Rank> {
        if self.text("playouts").is_some() || !self.spec.files().is_empty() {
            return None;
        }
        let level = usize::try_from(self.number("level").unwrap_or(1)).ok()?;
        let own = self.text("rank").and_then(|it| it.parse().ok());
        own.or(self.kind.ranks().get(level.checked_sub(1)?).copied())
    }

    /// Where the file of a [file option](crate::Setting::file) is.
    pub fn file(&self, key: &str) -> Option<&Path> {
        Some(self.spec.file(self.digest(key)?)?.path())
    }

    /// The digest of a file option's file.
    pub fn digest(&self, key: &str) -> Option<Digest> {
        self.text(key)?.parse().ok()
    }

    /// The spec in the option `oracle`, knowing where its files are.
    pub fn oracle(&self) -> Option<Result<Spec, SpecError>> {
        self.spec.oracle()
    }

    /// Roughly how long one thread takes over one unit of [work](crate::Decision::work), if
    /// the engine [says](Kind::with_cost). It is the same on every machine.
    pub fn cost(&self, size: Size) -> Option<Duration> {
        (self.kind.cost)(self, size)
    }

    /// How long the engine may think on after it is told to stop: add it to the lag of
    /// [`Clock::allowance`](crate::Clock::allowance). It ends the unit of work that it is in,
    /// waits for its threads to end theirs, and may be on a slow machine.
    pub fn overrun(&self, size: Size) -> Duration {
        self.cost(size).unwrap_or_default().saturating_mul(4)
    }

    /// The same engine and revision with one option changed.
    pub fn with(&self, key: &str, value: impl fmt::Display) -> Result<Recipe, SpecError> {
        let spec = self.spec.clone().with(key, value);
        let mut recipe = self.registry.resolve_as(self.kind, &spec)?;
        recipe.had_path |= self.had_path;
        Ok(recipe)
    }

    /// Whether the engine is safe to build for a stranger: no option holds a path, or free
    /// text that could name a command or a file, and the same goes for its oracle.
    pub fn is_self_contained(&self) -> bool {
        !self.had_path
            && self
                .spec
                .options()
                .all(|(key, value)| match self.kind.setting(key) {
                    _ if key == ORACLE => self
                        .oracle()
                        .and_then(|oracle| self.registry.resolve(&oracle.ok()?).ok())
                        .is_some_and(|oracle| oracle.is_self_contained()),
                    setting => setting.is_some_and(|setting| {
                        !setting.is_text() || setting.default() == Some(value)
                    }),
                })
    }

    /// Every option that can change a move, defaults included: with the
    /// [revision](Kind::revision), all that a record needs.
    pub fn spec(&self) -> Spec {
        let matters = |&(key, _): &(&str, &str)| {
            self.kind
                .setting(key)
                .is_some_and(|setting| setting.changes_play())
        };
        self.spec
            .options()
            .filter(matters)
            .fold(Spec::new(self.kind.name()), |spec, (key, value)| {
                spec.with(key, value)
            })
            .supplied(self.spec.files().to_vec())
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec().fmt(f)
    }
}
