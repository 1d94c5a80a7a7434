//! `deiri --gtp`.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use go_engine::Recipe;
use go_gtp::Server;
use go_meta::Meta;

use crate::args::{GameArgs, PlayerArgs};
use crate::{engines, reading};

pub(crate) fn run(player: &PlayerArgs, game: &GameArgs, lag: Option<Duration>) -> Result<ExitCode> {
    let mut server = server_for(&player.recipe()?)?
        .with_lag(lag.unwrap_or(Server::DEFAULT_LAG))
        .with_commands(reading::commands());
    if let Some(seed) = player.seed() {
        server = server.with_seed(seed);
    }
    if let Some(size) = game.size {
        server = server.with_size(size);
    }
    if let Some(rules) = game.rules {
        server = server.with_rules(rules);
    }
    if let Some(komi) = game.komi {
        server = server.with_komi(komi);
    }
    server.serve(io::stdin(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}

/// The metamachine's commands need its tree, which a boxed engine hides.
fn server_for(recipe: &Recipe) -> Result<Server> {
    if recipe.kind().name() != go_meta::KIND.name() {
        return Ok(Server::new(engines::build(recipe)?));
    }
    let meta = Meta::new(recipe)?;
    Ok(Server::new(engines::judged(meta.clone())).with_commands(meta.commands()))
}
