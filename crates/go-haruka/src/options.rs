//! Levels and switches.

use go_engine::{Engine, EngineError, Kind, Rank, Recipe, Setting};

use crate::Haruka;
use crate::idea::Routine;

/// The nodes for a move at each level.
const NODES: [u64; 5] = [40, 200, 900, 3000, 10_000];
const LEVELS: [&str; 5] = [
    "40 nodes a move",
    "200 nodes",
    "900 nodes",
    "3,000 nodes",
    "10,000 nodes",
];
pub(crate) const DEFAULT_LEVEL: usize = 3;

const fn switch(key: &'static str, help: &'static str) -> Setting {
    Setting::switch(key, help).with_default("true")
}

/// The engine's entry in a [`Registry`](go_engine::Registry).
pub const KIND: Kind = Kind::new(
    "haruka",
    "recognises groups, reads locally and says why; no playouts",
    build,
)
.with_revision(2)
.with_ranks(&[
    Rank::kyu(7),
    Rank::kyu(6),
    Rank::kyu(5),
    Rank::kyu(5),
    Rank::kyu(4),
])
.with_portrait("weighs groups and reads fights as a person would, and gives its own reasons")
.with_settings(&[
    Setting::number("level", 1, 5, "how much it reads").with_default("3"),
    switch("fuseki", "the routine for opening moves"),
    switch("joseki", "the routine for corner sequences"),
    switch("life", "the routine for life and death"),
    switch("semeai", "the routine for capturing races"),
    switch("centre", "the routine for moyo in the centre"),
    switch(
        "local",
        "local search; without it, moves are judged as they stand",
    ),
    switch(
        "probability",
        "read likely lines to 5 plies, instead of all to 3",
    ),
    switch("yose", "add points for sente in the endgame"),
    switch("ko", "count and size ko threats"),
    switch("risk", "play safe when ahead and take risks when behind"),
    switch("follow", "follow up its own last move"),
    switch("resign", "whether to give up hopeless games"),
])
.with_levels(&LEVELS);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) nodes: u64,
    pub(crate) fuseki: bool,
    pub(crate) joseki: bool,
    pub(crate) life: bool,
    pub(crate) semeai: bool,
    pub(crate) centre: bool,
    pub(crate) local: bool,
    pub(crate) probability: bool,
    pub(crate) yose: bool,
    pub(crate) ko: bool,
    pub(crate) risk: bool,
    pub(crate) follow: bool,
    pub(crate) resign: bool,
}

impl Options {
    pub(crate) fn new(level: usize, is_on: impl Fn(&str) -> bool) -> Options {
        Options {
            nodes: NODES[level.clamp(1, NODES.len()) - 1],
            fuseki: is_on("fuseki"),
            joseki: is_on("joseki"),
            life: is_on("life"),
            semeai: is_on("semeai"),
            centre: is_on("centre"),
            local: is_on("local"),
            probability: is_on("probability"),
            yose: is_on("yose"),
            ko: is_on("ko"),
            risk: is_on("risk"),
            follow: is_on("follow"),
            resign: is_on("resign"),
        }
    }

    /// Whether this routine reads fights.
    pub(crate) fn runs(self, routine: Routine) -> bool {
        match routine {
            Routine::Semeai => self.semeai,
            _ => self.life,
        }
    }

    pub(crate) fn of(recipe: &Recipe) -> Options {
        let level = recipe
            .number("level")
            .map_or(DEFAULT_LEVEL, |it| it as usize);
        Options::new(level, |key| recipe.switch(key).unwrap_or(true))
    }
}

fn build(recipe: &Recipe) -> Result<Box<dyn Engine>, EngineError> {
    Ok(Box::new(Haruka::from_recipe(recipe)))
}
