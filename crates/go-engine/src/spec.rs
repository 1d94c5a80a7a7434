//! The text that names an engine and its options.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use crate::{Digest, FileError, HashedFile};

/// The engine whose spec is a command line.
const COMMAND_ENGINE: &str = "gtp";
/// The option that holds that command line.
const COMMAND: &str = "command";
/// The option, common to all engines, that picks an earlier revision.
pub(crate) const REVISION: &str = "revision";
/// The option that takes the rest of the text, since it is itself a spec.
pub(crate) const ORACLE: &str = "oracle";

/// An engine's name and options: `NAME[:key=value,...]`.
///
/// Two forms take the rest of the text as it is: `gtp:COMMAND LINE`, whose one
/// option is called `command`, and a final `oracle=SPEC`.
#[derive(Clone, Debug, Eq)]
pub struct Spec {
    name: String,
    options: Vec<(String, String)>,
    /// Where the files are that options name by digest. They are neither printed nor compared.
    files: Vec<HashedFile>,
}

impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        (&self.name, &self.options) == (&other.name, &other.options)
    }
}

impl Hash for Spec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.options).hash(state);
    }
}

/// Why a spec names no engine that can be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum SpecError {
    /// The text is not `NAME[:key=value,...]`.
    #[error("cannot read the engine spec {spec:?}: {problem}")]
    #[non_exhaustive]
    Syntax { spec: String, problem: String },
    /// No engine has this name.
    #[error("there is no engine {name:?}; {hint}")]
    #[non_exhaustive]
    UnknownEngine { name: String, hint: String },
    /// The engine has no such option.
    #[error("{engine} has no option {option:?}; {hint}")]
    #[non_exhaustive]
    UnknownOption {
        engine: String,
        option: String,
        hint: String,
    },
    /// The option does not take this value.
    #[error("{engine}: {option} cannot be {value:?}; it takes {expected}")]
    #[non_exhaustive]
    BadValue {
        engine: String,
        option: String,
        value: String,
        expected: String,
    },
    /// This build does not have that revision of the engine.
    #[error("this build of Deiri does not have revision {revision} of {engine}")]
    #[non_exhaustive]
    MissingRevision { engine: String, revision: String },
    /// The file that an option names cannot be read.
    #[error("{engine}: {option}: {cause}")]
    #[non_exhaustive]
    File {
        engine: String,
        option: String,
        cause: FileError,
    },
    /// An option names a file by its digest, and nobody has supplied that file.
    #[error("{engine} needs the {option} file {digest}, which is not at hand")]
    #[non_exhaustive]
    MissingFile {
        engine: String,
        option: String,
        digest: Digest,
    },
    /// A [stored](crate::Registry::resolve_stored) spec names a file by its path.
    #[error("{engine}: {option} names a path, and paths are never taken from stored data")]
    #[non_exhaustive]
    StoredPath { engine: String, option: String },
}

impl SpecError {
    fn syntax(text: &str, problem: String) -> SpecError {
        SpecError::Syntax {
            spec: text.chars().take(80).collect(),
            problem,
        }
    }

    pub(crate) fn too_long(text: &str) -> SpecError {
        let problem = format!(
            "with its defaults it is longer than {} bytes",
            Spec::MAX_LENGTH
        );
        SpecError::syntax(text, problem)
    }
}

impl Spec {
    /// The longest spec with its defaults filled in, in bytes. It also bounds how deep
    /// oracles nest.
    pub const MAX_LENGTH: usize = 4096;

    /// An engine with its default options.
    pub fn new(name: impl Into<String>) -> Spec {
        Spec {
            name: name.into(),
            options: Vec::new(),
            files: Vec::new(),
        }
    }

    /// The engine's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value given for this option.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.options()
            .find(|&(own, _)| own == key)
            .map(|(_, value)| value)
    }

    /// The options given, in order.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options
            .iter()
            .map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// The spec with this option set, replacing any earlier value.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Spec {
        self.options.retain(|(own, _)| own != key);
        self.options.push((key.to_owned(), value.to_string()));
        self.options.sort_by_key(|(key, _)| key == ORACLE);
        self
    }

    /// The spec with this option naming the file by its digest. Unlike the text of a spec,
    /// this takes any path. The spec remembers where the file is, but never prints that.
    #[must_use]
    pub fn with_file(self, key: &str, file: HashedFile) -> Spec {
        self.with(key, file.digest()).supplied([file])
    }

    /// The spec without this option.
    #[must_use]
    pub fn without(mut self, key: &str) -> Spec {
        self.options.retain(|(own, _)| own != key);
        self
    }

    pub(crate) fn supplied(mut self, files: impl IntoIterator<Item = HashedFile>) -> Spec {
        for file in files {
            self.files.retain(|own| own.digest() != file.digest());
            self.files.push(file);
        }
        self
    }

    pub(crate) fn files(&self) -> &[HashedFile] {
        &self.files
    }

    pub(crate) fn file(&self, digest: Digest) -> Option<&HashedFile> {
        self.files.iter().find(|file| file.digest() == digest)
    }

    /// The spec inside this one, which knows the same files.
    pub(crate) fn oracle(&self) -> Option<Result<Spec, SpecError>> {
        let oracle = self.get(ORACLE)?.parse::<Spec>();
        Some(oracle.map(|oracle| oracle.supplied(self.files.clone())))
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Spec, SpecError> {
        let syntax = |problem| SpecError::syntax(text, problem);
        if text.len() > Spec::MAX_LENGTH {
            return Err(SpecError::too_long(text));
        }
        let (name, mut rest) = text.split_once(':').unwrap_or((text, ""));
        let mut spec = Spec::new(name.trim().to_ascii_lowercase());
        if spec.name.is_empty() {
            return Err(syntax("it has no engine name".to_owned()));
        }
        if spec.name == COMMAND_ENGINE && !rest.trim().is_empty() {
            return Ok(spec.with(COMMAND, rest.trim()));
        }
        while !rest.trim().is_empty() {
            let (pair, after) = rest.split_once(',').unwrap_or((rest, ""));
            let (key, value) = pair
                .split_once('=')
                .ok_or_else(|| syntax(format!("{:?} is not key=value", pair.trim())))?;
            let (value, after) = if key.trim().eq_ignore_ascii_case(ORACLE) {
                (&rest[key.len() + 1..], "")
            } else {
                (value, after)
            };
            let key = key.trim().to_ascii_lowercase();
            if spec.get(&key).is_some() {
                return Err(syntax(format!("{key} is given twice")));
            }
            spec.options.push((key, value.trim().to_owned()));
            rest = after;
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = match self.get(COMMAND).filter(|_| self.name == COMMAND_ENGINE) {
            Some(command) => command.to_owned(),
            None => self
                .options()
                .map(|(key, value)| format!("{key}={value}"))
                .collect::<Vec<_>>()
                .join(","),
        };
        f.pad(&format!(
            "{}{}{options}",
            self.name,
            if options.is_empty() { "" } else { ":" }
        ))
    }
}
