//! Rule sets as independent choices.

use std::fmt;
use std::str::FromStr;

use crate::Komi;

/// Which repetitions are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KoRule {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier position.
    Positional,
    /// Any earlier position with the same player to move.
    Situational,
}

/// Whether a move may remove its own chain. A lone stone never may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suicide {
    /// It is an illegal move.
    Forbidden,
    /// The chain becomes the opponent's prisoners.
    Allowed,
}

/// What earns a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Counting {
    /// Living stones and the points they surround.
    Area,
    /// Prisoners, and surrounded points outside seki.
    Territory,
}

/// What White gets for Black's handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compensation {
    /// Nothing.
    None,
    /// A point for each stone.
    EachStone,
    /// A point for each stone after the first.
    AllButFirst,
}

/// How dead stones leave the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadStones {
    /// The players mark them after two passes.
    Marked,
    /// They must be captured: after two passes every stone counts as alive.
    Captured,
}

/// A rule set: a preset, or a preset with some choices changed.
///
/// It prints as its preset's name, or else as `chinese` and what differs, such
/// as `chinese+ko=simple+suicide=allowed`, and parses from either form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Which repetitions are refused.
    pub ko: KoRule,
    /// Whether a move may remove its own chain.
    pub suicide: Suicide,
    /// What earns a point.
    pub counting: Counting,
    /// What White gets for handicap stones.
    pub compensation: Compensation,
    /// How dead stones leave the board.
    pub dead_stones: DeadStones,
}

const PRESETS: [(&str, Rules); 5] = [
    ("chinese", Rules::CHINESE),
    ("japanese", Rules::JAPANESE),
    ("aga", Rules::AGA),
    ("new-zealand", Rules::NEW_ZEALAND),
    ("tromp-taylor", Rules::TROMP_TAYLOR),
];

type Change = fn(&mut Rules);

const CHOICES: [(&str, Change); 12] = [
    ("ko=simple", |rules| rules.ko = KoRule::Simple),
    ("ko=positional", |rules| rules.ko = KoRule::Positional),
    ("ko=situational", |rules| rules.ko = KoRule::Situational),
    ("suicide=forbidden", |rules| {
        rules.suicide = Suicide::Forbidden
    }),
    ("suicide=allowed", |rules| rules.suicide = Suicide::Allowed),
    ("counting=area", |rules| rules.counting = Counting::Area),
    ("counting=territory", |rules| {
        rules.counting = Counting::Territory
    }),
    ("compensation=none", |rules| {
        rules.compensation = Compensation::None
    }),
    ("compensation=each-stone", |rules| {
        rules.compensation = Compensation::EachStone
    }),
    ("compensation=all-but-first", |rules| {
        rules.compensation = Compensation::AllButFirst
    }),
    ("dead-stones=marked", |rules| {
        rules.dead_stones = DeadStones::Marked
    }),
    ("dead-stones=captured", |rules| {
        rules.dead_stones = DeadStones::Captured
    }),
];

impl Rules {
    /// Area counting and positional superko; the default.
    pub const CHINESE: Rules = Rules {
        ko: KoRule::Positional,
        suicide: Suicide::Forbidden,
        counting: Counting::Area,
        compensation: Compensation::EachStone,
        dead_stones: DeadStones::Marked,
    };
    /// Territory counting and simple ko.
    pub const JAPANESE: Rules = Rules {
        ko: KoRule::Simple,
        counting: Counting::Territory,
        compensation: Compensation::None,
        ..Rules::CHINESE
    };
    /// Area counting and situational superko.
    pub const AGA: Rules = Rules {
        ko: KoRule::Situational,
        compensation: Compensation::AllButFirst,
        ..Rules::CHINESE
    };
    /// Area counting, situational superko and suicide.
    pub const NEW_ZEALAND: Rules = Rules {
        suicide: Suicide::Allowed,
        compensation: Compensation::None,
        ..Rules::AGA
    };
    /// Area counting, positional superko, suicide and no marking phase.
    pub const TROMP_TAYLOR: Rules = Rules {
        ko: KoRule::Positional,
        dead_stones: DeadStones::Captured,
        ..Rules::NEW_ZEALAND
    };

    /// The usual komi: half a point with handicap, else 6.5 for territory
    /// counting, 7 for New Zealand rules and 7.5 for the rest.
    pub fn usual_komi(self, handicap: usize) -> Komi {
        Komi::from_halves(match self.counting {
            _ if handicap > 0 => 1,
            Counting::Territory => 13,
            Counting::Area if self == Rules::NEW_ZEALAND => 14,
            Counting::Area => 15,
        })
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CHINESE
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = PRESETS.iter().find(|(_, preset)| preset == self) {
            return f.pad(name);
        }
        let holds = |change: Change, rules: Rules| {
            let mut changed = rules;
            change(&mut changed);
            changed == rules
        };
        let differences = CHOICES
            .iter()
            .filter(|(_, change)| holds(*change, *self) && !holds(*change, Rules::CHINESE));
        f.pad(&differences.fold("chinese".to_owned(), |text, (name, _)| text + "+" + name))
    }
}

/// Text that names no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown rules {found:?}: use one of {known}")]
pub struct UnknownRules {
    found: String,
    known: String,
}

impl FromStr for Rules {
    type Err = UnknownRules;

    /// Takes [other programs' names](Rules::nearest) too, where the rules are the very same.
    fn from_str(text: &str) -> Result<Rules, UnknownRules> {
        match Rules::nearest(text) {
            Some((rules, true)) => Ok(rules),
            _ => Rules::from_own_name(text),
        }
    }
}

impl Rules {
    /// Ignores case, and takes `_` or a space for `-`.
    pub(crate) fn from_own_name(text: &str) -> Result<Rules, UnknownRules> {
        fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T, UnknownRules> {
            table
                .iter()
                .find(|entry| entry.0 == name)
                .map(|entry| entry.1)
                .ok_or_else(|| UnknownRules {
                    found: name.to_owned(),
                    known: table
                        .iter()
                        .map(|entry| entry.0)
                        .collect::<Vec<_>>()
                        .join(", "),
                })
        }
        let text = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let mut parts = text.split('+');
        let mut rules = match parts.next().unwrap_or_default() {
            "nz" => Rules::NEW_ZEALAND,
            "korean" => Rules::JAPANESE,
            name => find(&PRESETS, name)?,
        };
        for part in parts {
            find(&CHOICES, part)?(&mut rules);
        }
        Ok(rules)
    }
}
