//! From a spec to an engine.

use crate::revision::FIRST;
use crate::spec::{ORACLE, REVISION};
use crate::{Digest, HashedFile, Kind, Recipe, Setting, Spec, SpecError};

/// The engines that a program offers.
#[derive(Clone, Copy, Debug)]
pub struct Registry {
    kinds: &'static [Kind],
    find_file: fn(Digest) -> Option<HashedFile>,
    in_match: bool,
}

impl Registry {
    /// A registry of these engines. Several revisions may share a name.
    pub const fn new(kinds: &'static [Kind]) -> Registry {
        Registry {
            kinds,
            find_file: |_| None,
            in_match: false,
        }
    }

    /// Says how to find a file that a spec names by its digest alone, as stored specs do.
    #[must_use]
    pub const fn with_file_finder(self, find_file: fn(Digest) -> Option<HashedFile>) -> Registry {
        Registry { find_file, ..self }
    }

    /// The same engines, whose options take their [match defaults](Setting::with_match_default).
    #[must_use]
    pub const fn for_matches(self) -> Registry {
        Registry {
            in_match: true,
            ..self
        }
    }

    /// Every engine and revision.
    pub fn kinds(&self) -> &'static [Kind] {
        self.kinds
    }

    /// Checks a spec and fills in its defaults. It names the newest revision,
    /// unless it has the option `revision`.
    pub fn resolve(&self, spec: &Spec) -> Result<Recipe, SpecError> {
        self.resolve_as(self.kind(spec)?, spec)
    }

    /// The same for a spec out of a record or another stranger's file: no path in it is
    /// opened, and an oracle without a revision is of the first.
    pub fn resolve_stored(&self, spec: &Spec) -> Result<Recipe, SpecError> {
        let spec = self.date_oracles(spec.clone(), |_| FIRST);
        match self.first_path(self.kind(&spec)?, &spec)? {
            Some((engine, option)) => Err(SpecError::StoredPath {
                engine: engine.to_owned(),
                option: option.to_owned(),
            }),
            None => self.resolve(&spec),
        }
    }

    /// The first engine and option, at any depth, that name a file by its path. It fails
    /// if an oracle's revision is missing.
    fn first_path(
        &self,
        kind: &Kind,
        spec: &Spec,
    ) -> Result<Option<(&'static str, &'static str)>, SpecError> {
        let is_path = |value| !Digest::is_meant_by(value);
        let mut files = kind.settings().iter().filter(|setting| setting.is_file());
        if let Some(setting) = files.find(|setting| spec.get(setting.key()).is_some_and(is_path)) {
            return Ok(Some((kind.name(), setting.key())));
        }
        match spec.oracle() {
            Some(Ok(oracle)) if self.newest(oracle.name()).is_some() => {
                self.first_path(self.kind(&oracle)?, &oracle)
            }
            _ => Ok(None),
        }
    }

    /// The spec as it was given, but with digests for paths, so that it is fit to store.
    pub fn pin(&self, spec: &Spec) -> Result<Spec, SpecError> {
        self.pin_as(self.kind(spec)?, spec)
    }

    fn pin_as(&self, kind: &Kind, given: &Spec) -> Result<Spec, SpecError> {
        let mut spec = given.clone();
        for setting in kind.settings().iter().filter(|setting| setting.is_file()) {
            let (engine, option) = (kind.name().to_owned(), setting.key().to_owned());
            let Some(value) = given.get(&option).filter(|value| !value.is_empty()) else {
                continue;
            };
            if let Ok(digest) = value.parse() {
                let known = given.file(digest).cloned();
                let file = (known.or_else(|| (self.find_file)(digest)))
                    .filter(|file| file.digest() == digest)
                    .ok_or(SpecError::MissingFile {
                        engine,
                        option,
                        digest,
                    })?;
                spec = spec.supplied([file]);
            } else if !Digest::is_meant_by(value) {
                let file = HashedFile::new(value).map_err(|cause| SpecError::File {
                    engine,
                    option,
                    cause,
                })?;
                spec = spec.with_file(setting.key(), file);
            }
        }
        // What else is wrong with an oracle is for the engine that builds it to say.
        if let Some(Ok(oracle)) = given.oracle()
            && let Ok(kind) = self.kind(&oracle)
        {
            let pinned = self.pin_as(kind, &oracle)?;
            if pinned != oracle {
                spec = spec.with(ORACLE, &pinned);
            }
            spec = spec.supplied(pinned.files().to_vec());
        }
        Ok(spec)
    }

    fn default(&self, setting: &Setting) -> Option<&'static str> {
        (setting.match_default().filter(|_| self.in_match)).or(setting.default())
    }

    pub(crate) fn resolve_as(
        &self,
        kind: &'static Kind,
        given: &Spec,
    ) -> Result<Recipe, SpecError> {
        let spec = &self.date_oracles(self.pin_as(kind, given)?, Kind::revision);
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
        let mut full = Spec::new(kind.name()).supplied(spec.files().to_vec());
        for setting in kind.settings() {
            let Some(value) = spec.get(setting.key()).or(self.default(setting)) else {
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
            had_path: self.first_path(kind, given)?.is_some(),
        })
    }

    pub(crate) fn newest(&self, name: &str) -> Option<&'static Kind> {
        let revisions = self.kinds.iter().filter(|kind| kind.name() == name);
        revisions.max_by_key(|kind| kind.revision())
    }

    /// The engine and revision that a spec names, whatever its other options.
    pub fn kind(&self, spec: &Spec) -> Result<&'static Kind, SpecError> {
        let revisions = || self.kinds.iter().filter(|kind| kind.name() == spec.name());
        let newest = self
            .newest(spec.name())
            .ok_or_else(|| SpecError::UnknownEngine {
                name: spec.name().to_owned(),
                hint: hint(spec.name(), self.kinds.iter().map(Kind::name).collect()),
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
