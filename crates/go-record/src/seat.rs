//! Which engine plays a colour.

use std::fmt;
use std::sync::Arc;

use go_engine::{Recipe, Registry, Spec, SpecError};

use crate::Error;
use crate::format::{protect, unprotect};

/// An engine as a record names it: its revision, and every option that can change a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// Shared, as each of the engine's turns holds its seat.
    spec: Arc<Spec>,
    revision: u32,
}

impl Seat {
    /// The engine and its options.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The engine's revision.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// That revision of that engine. Records come from strangers, so an engine that
    /// would run a command or open a path is refused. A file that is named by its digest
    /// must be one that the registry [can find](Registry::with_file_finder).
    pub fn recipe(&self, registry: Registry) -> Result<Recipe, Error> {
        match registry.resolve_stored(&self.dated()) {
            Ok(recipe) if recipe.is_self_contained() => Ok(recipe),
            Ok(_) | Err(SpecError::StoredPath { .. }) => {
                Err(Error::OutsideEngine(self.spec.to_string()))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The seat that plays on, if the registry has only a later revision of this engine or
    /// of its oracle. See [`Registry::successor`].
    pub fn successor(&self, registry: Registry) -> Option<Seat> {
        let spec = registry.successor(&self.dated())?;
        Some(Seat {
            revision: spec.get("revision")?.parse().ok()?,
            spec: Arc::new(spec.without("revision")),
        })
    }

    /// The seat with this option left to its default.
    #[must_use]
    pub fn without(&self, key: &str) -> Seat {
        Seat {
            spec: Arc::new(self.spec().clone().without(key)),
            revision: self.revision,
        }
    }

    fn dated(&self) -> Spec {
        self.spec().clone().with("revision", self.revision)
    }

    pub(crate) fn to_text(&self) -> String {
        format!("{}:{}", self.revision, protect(&self.spec.to_string()))
    }

    pub(crate) fn from_text(text: &str) -> Option<Seat> {
        let (revision, spec) = text.split_once(':')?;
        Some(Seat {
            spec: Arc::new(unprotect(spec)?.parse().ok()?),
            revision: revision.parse().ok()?,
        })
    }
}

impl From<&Recipe> for Seat {
    fn from(recipe: &Recipe) -> Seat {
        Seat {
            spec: Arc::new(recipe.spec()),
            revision: recipe.kind().revision(),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (revision {})", self.spec, self.revision)
    }
}
