//! Revisions in stored specs: which one is meant, and which one takes over.

use crate::spec::{ORACLE, REVISION};
use crate::{Kind, Registry, Spec};

/// A stored spec that names no revision means this one.
pub(crate) const FIRST: u32 = 1;

impl Registry {
    /// What plays on for a stored spec whose revision, or whose oracle's, this registry has
    /// only a later one of; `None` if nothing has been superseded.
    ///
    /// The newest revision keeps the options that it still takes. Free text, such as the
    /// names of constants, belongs to the old code and is dropped.
    pub fn successor(&self, stored: &Spec) -> Option<Spec> {
        let newest = self.newest(stored.name())?;
        let revision = (stored.get(REVISION)).map_or(Some(FIRST), |text| text.parse().ok())?;
        let is_kept = |kind: &Kind| (kind.name(), kind.revision()) == (stored.name(), revision);
        let mut spec = stored.clone();
        if revision < newest.revision() && !self.kinds().iter().any(is_kept) {
            for (key, value) in stored.options() {
                let carries_over = newest.setting(key).is_some_and(|setting| {
                    key == ORACLE || !setting.is_text() && setting.canonical(value).is_some()
                });
                if !carries_over {
                    spec = spec.without(key);
                }
            }
            spec = spec.with(REVISION, newest.revision());
        }
        if let Some(oracle) = spec.oracle().and_then(|it| self.successor(&it.ok()?)) {
            spec = spec.with(ORACLE, oracle);
        }
        (spec != *stored).then_some(spec)
    }

    /// Spells out the revision of each oracle that has had more than one, since a record
    /// names only its own engine's. `meant` says which it is.
    pub(crate) fn date_oracles(&self, spec: Spec, meant: fn(&Kind) -> u32) -> Spec {
        let Some(Ok(oracle)) = spec.oracle() else {
            return spec;
        };
        let mut dated = self.date_oracles(oracle.clone(), meant);
        if let Some(newest) = self.newest(oracle.name())
            && newest.revision() != FIRST
            && oracle.get(REVISION).is_none()
        {
            dated = dated.with(REVISION, meant(newest));
        }
        if dated == oracle {
            spec
        } else {
            spec.with(ORACLE, dated)
        }
    }
}
