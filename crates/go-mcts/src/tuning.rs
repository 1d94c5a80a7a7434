//! The search's tuned numbers, together.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        /// Numbers that matches decide. The `tune` option overrides them for experiments.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(crate) $name: f64,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)* }
            }
        }

        impl Tuning {
            const NAMES: &[&str] = &[$(stringify!($name)),*];

            fn field(&mut self, name: &str) -> Option<&mut f64> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

tuning! {
    /// With the option `playouts`, the chance in thousandths of overlooking a move, as low ranks do.
    oversight = 0.0,
    /// For each thing that draws a weak player's eye to a move: the further chances of noticing
    /// it, and how much its prior grows.
    looks = 1.0,
    allure = 1.0,
    /// The weight of a move's prior against its utility, in PUCT.
    exploration = 1.0,
    /// How much more a node explores when its results vary, from 0 to 1.
    volatility = 0.85,
    /// How much worse than its parent an untried move is taken to be, and at the root.
    first_play_loss = 0.2,
    root_first_play_loss = 0.1,
    /// The utility of the score itself, and of its change from the root's, where a win is 1.
    score_utility = 0.1,
    gain_utility = 0.3,
    /// An evaluation with this much likely error weighs 1.
    usual_error = 0.25,
    /// The share of the error seen after a local shape that is expected after it elsewhere.
    shape_bias = 0.45,
    /// The standard errors that come off a move's utility before the final choice.
    caution = 5.0,
    /// The share of the playouts left that the second move is thought able to gain.
    catch_up = 0.6,
    /// The most utility that the seed adds to a move at the start of a game.
    variety = 0.06,
}

/// Far above any useful value, and low enough that nothing overflows.
const LARGEST: f64 = 10_000.0;

impl Tuning {
    /// Reads overrides such as `exploration:0.8/caution:4`.
    pub(crate) fn with(self, text: &str) -> Result<Tuning, String> {
        let mut tuning = self;
        for pair in text.split('/') {
            let (name, value) = pair.split_once(':').unwrap_or((pair, ""));
            let field = tuning
                .field(name)
                .ok_or_else(|| format!("tune has no {name:?}: use {}", Tuning::NAMES.join(", ")))?;
            let value = value
                .parse()
                .ok()
                .filter(|value| (0.0..=LARGEST).contains(value));
            *field =
                value.ok_or_else(|| format!("tune: {name} takes a number from 0 to {LARGEST}"))?;
        }
        Ok(tuning)
    }
}
