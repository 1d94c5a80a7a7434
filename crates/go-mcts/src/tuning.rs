//! The search's tuned numbers, together.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:expr,)*) => {
        /// Numbers that matches decide. The `tune` option overrides them for experiments.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            /// Whether priors and forecasts come from the network.
            pub(crate) network: bool,
            $($(#[$doc])* pub(crate) $name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { network: true, $($name: $value,)* }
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
    /// With the option `playouts`, the percent chance of overlooking each move, as low levels do.
    oversight = 0.0,
    /// The weight of a move's prior against its value, in PUCT.
    exploration = 0.4,
    /// The visits at which a move's own results count as much as its RAVE results.
    rave_visits = 12.0,
    /// How many RAVE results the parent's value is worth to an untried move.
    first_play_weight = 3.2,
    /// How much worse than its parent an untried move is taken to be.
    first_play_loss = 0.11,
    /// The share of the playouts left that the second move is thought able to gain.
    catch_up = 0.6,
    /// The network's share in a probe's worth, in full play and when all is settled.
    network_share = 0.9,
    late_network_share = 0.5,
    /// The power that priors are raised to; below 1 flattens them.
    prior_power = 0.8,
    /// The moves that a node considers at first, and for each doubling of its visits.
    first_width = 4.0,
    widening = 2.5,
    /// The visits after which a leaf gets moves of its own.
    expand_after = 0.0,
    /// The share of a playout's worth that comes from its score in an even game, and
    /// in one that is already decided.
    score_share = 0.085,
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
    /// for taking an outside liberty in a race of three liberties,
    race = 3.0,
    /// and for the vital point of the space that it captured.
    nakade = 200.0,
    /// The stones that a chain needs before a playout reads its ladder, and before it
    /// fights for it at two liberties and at three.
    ladder_stones = 4.0,
    fight_stones = 2.0,
    race_stones = 4.0,
}

/// Far above any useful value, and low enough that no weight overflows.
const LARGEST: f32 = 10_000.0;

impl Tuning {
    /// Without forecasts, a search needs RAVE for longer and more playouts for each node.
    pub(crate) fn without_network() -> Tuning {
        Tuning {
            network: false,
            exploration: 0.8,
            rave_visits: 500.0,
            first_play_loss: 0.0,
            first_play_weight: 8.0,
            expand_after: 2.0,
            ..Tuning::default()
        }
    }

    /// Reads overrides such as `near:10/atari:1.5`.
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
