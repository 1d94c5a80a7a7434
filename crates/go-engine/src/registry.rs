//! From a spec to an engine.

use std::fmt;

use crate::spec::ORACLE;
use crate::{Engine, EngineError, Kind, Spec, SpecError};

/// The option, common to all engines, that picks an earlier revision.
const REVISION: &str = "revision";

/// The engines that a program offers.
#[derive(Clone, Copy, Debug)]
pub struct Registry(&'static [Kind]);

impl Registry {
    /// A registry of these engines. Several revisions may share a name.
    pub const fn new(kinds: &'static [Kind]) -> Registry {
        Registry(kinds)
    }

    /// Every engine and revision.
    pub fn kinds(&self) -> &'static [Kind] {
        self.0
    }

    /// Checks a spec and fills in its defaults. It names the newest revision,
    /// unless it has the option `revision`.
    pub fn resolve(&self, spec: &Spec) -> Result<Recipe, SpecError> {
        let kind = self.kind(spec)?;
        let engine = || kind.name().to_owned();
        if let Some((key, _)) = spec
            .options()
            .find(|&(key, _)| key != REVISION && kind.setting(key).is_none())
        {
            let hint = hint(
                key,
                kind.settings()
                    .iter()
                    .map(|setting| setting.key())
                    .collect(),
            );
            return Err(SpecError::UnknownOption {
                engine: engine(),
                option: key.to_owned(),
                hint,
            });
        }
        let mut full = Spec::new(kind.name());
        for setting in kind.settings() {
            let Some(value) = spec.get(setting.key()).or(setting.default()) else {
                continue;
            };
            let canonical = setting
                .canonical(value)
                .ok_or_else(|| SpecError::BadValue {
                    engine: engine(),
                    option: setting.key().to_owned(),
                    value: value.to_owned(),
                    expected: setting.expected(),
                })?;
            full = full.with(setting.key(), canonical);
        }
        // Records hold the spec in full, and must be able to read it back.
        let written = full.clone().with(REVISION, kind.revision());
        if written.to_string().len() > Spec::MAX_LENGTH {
            return Err(SpecError::too_long(&spec.to_string()));
        }
        Ok(Recipe {
            kind,
            spec: full,
            registry: *self,
        })
    }

    fn kind(&self, spec: &Spec) -> Result<&'static Kind, SpecError> {
        let revisions = || self.0.iter().filter(|kind| kind.name() == spec.name());
        let newest = revisions()
            .max_by_key(|kind| kind.revision())
            .ok_or_else(|| SpecError::UnknownEngine {
                name: spec.name().to_owned(),
                hint: hint(spec.name(), self.0.iter().map(Kind::name).collect()),
            })?;
        let Some(wanted) = spec.get(REVISION) else {
            return Ok(newest);
        };
        revisions()
            .find(|kind| wanted.parse() == Ok(kind.revision()))
            .ok_or_else(|| SpecError::MissingRevision {
                engine: spec.name().to_owned(),
                revision: wanted.to_owned(),
            })
    }
}

fn hint(wrong: &str, mut known: Vec<&str>) -> String {
    known.dedup();
    match known
        .iter()
        .min_by_key(|name| strsim::damerau_levenshtein(wrong, name))
    {
        Some(nearest) => format!(
            "did you mean {nearest}? The choices are {}",
            known.join(", ")
        ),
        None => "there are none".to_owned(),
    }
}

/// A checked spec, from which any number of like engines can be built. It prints
/// as a spec with every option that can change a move.
#[derive(Clone, Debug)]
pub struct Recipe {
    kind: &'static Kind,
    spec: Spec,
    registry: Registry,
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

    /// Whether the engine is safe to build for a stranger: no option holds free text,
    /// which could name a command or a file, and the same goes for its oracle.
    pub fn is_self_contained(&self) -> bool {
        self.spec
            .options()
            .all(|(key, value)| match self.kind.setting(key) {
                _ if key == ORACLE => value
                    .parse()
                    .and_then(|oracle| self.registry.resolve(&oracle))
                    .is_ok_and(|oracle| oracle.is_self_contained()),
                setting => setting
                    .is_some_and(|setting| !setting.is_text() || setting.default() == Some(value)),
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
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec().fmt(f)
    }
}
