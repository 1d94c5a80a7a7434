//! The search's tuned numbers, together.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        /// Numbers that matches decide. The `tune` option overrides them for experiments.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(crate) $name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)* }
            }
        }

        impl Tuning {
            const NAMES: &[&str] = &[$(stringify!($name)),*];

            fn field(&mut self, name: &str) -> Option<&mut f32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

tuning! {
    /// The weight of a move's prior against its value, in PUCT.
    exploration = 0.8,
    /// The visits at which a move's own results count as much as its RAVE results.
    rave_visits = 500.0,
    /// How many RAVE results the parent's value is worth to an untried move.
    first_play_weight = 8.0,
    /// The power that priors are raised to; below 1 flattens them.
    prior_power = 0.9,
    /// The moves that a node considers at first, and for each doubling of its visits.
    first_width = 4.0,
    widening = 2.5,
    /// The visits after which a leaf gets moves of its own.
    expand_after = 2.0,
    /// The share of a playout's worth that comes from its score in an even game, and
    /// in one that is already decided.
    score_share = 0.1,
    decided_score_share = 0.8,
    /// What a playout multiplies a shape's weight by: around the last move,
    near = 12.0,
    /// for capturing its chain,
    capture = 3.0,
    /// for putting that in atari,
    atari = 2.0,
    /// for saving a chain that it put in atari, by a capture or by extending,
    rescue_by_capture = 20.0,
    rescue_by_extension = 10.0,
    /// for extending to two liberties when no ladder is read,
    rescue_unread = 3.0,
    /// for giving a third liberty to a chain that it left with two,
    strengthen = 3.0,
    /// for attacking that chain's equally short neighbour,
    counter_atari = 3.0,
    /// and for the vital point of the space that it captured.
    nakade = 200.0,
    /// The stones that a chain needs before a playout reads its ladder, and before it
    /// fights for it at two liberties.
    ladder_stones = 4.0,
    fight_stones = 2.0,
}

/// Far above any useful value, and low enough that no weight overflows.
const LARGEST: f32 = 10_000.0;

impl Tuning {
    /// Reads overrides such as `near:10/atari:1.5`.
    pub(crate) fn parse(text: &str) -> Result<Tuning, String> {
        let mut tuning = Tuning::default();
        for pair in text.split('/') {
            let (name, value) = pair.split_once(':').unwrap_or((pair, ""));
            let field = tuning
                .field(name)
                .ok_or_else(|| format!("tune has no {name:?}: use {}", Tuning::NAMES.join(", ")))?;
            let value = value
                .parse()
                .ok()
                .filter(|value| *value > 0.0 && *value <= LARGEST);
            *field = value.ok_or_else(|| {
                format!("tune: {name} takes a number above 0 and up to {LARGEST}")
            })?;
        }
        Ok(tuning)
    }
}
