//! `deiri analysis`.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_analysis::{Server, SettingError, Settings};
use go_mcts::TreeSearch;

use crate::args::PlayerArgs;
use crate::output::Stdout;
use crate::weights;

/// Speak KataGo's JSON analysis protocol, for KaTrain, Ogatak and others
#[derive(clap::Args)]
#[command(after_help = "Each flag also takes one dash, as KataGo's do.

Examples:
  deiri analysis
  deiri analysis -model small -override-config maxVisits=100")]
pub(crate) struct Args {
    /// A KataGo network: its file, a name from `deiri weights`, or builtin [default: builtin]
    #[arg(long, visible_alias = "weights", value_name = "FILE")]
    model: Option<PathBuf>,

    /// A file of KataGo's settings
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,

    /// Settings that outrank the file's
    #[arg(long, value_name = "KEY=VALUE,...")]
    override_config: Vec<String>,

    /// Cores to search on [default: all]
    #[arg(long, visible_alias = "analysis-threads", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,

    /// At the end of the input, drop the queries that are left
    #[arg(long)]
    quit_without_waiting: bool,

    /// Ignored, with a warning
    #[arg(long, value_name = "FILE")]
    human_model: Option<PathBuf>,
}

/// Gives KataGo's one-dash flags their second.
pub(crate) fn translate_flags(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.get(1).is_some_and(|it| it == "analysis") {
        for word in &mut words[2..] {
            if let [b'-', b'a'..=b'z', _, ..] = word.as_encoded_bytes() {
                let mut flag = OsString::from("-");
                flag.push(&word);
                *word = flag;
            }
        }
    }
    words
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let settings = settings(&args)?;
    if args.human_model.is_some() {
        tracing::warn!("the human model is ignored");
    }
    let player = PlayerArgs {
        engine: Some(go_engine::Spec::new(go_mcts::KIND.name())),
        weights: args.model,
        ..PlayerArgs::default()
    };
    let recipe = player.recipe()?;
    let network = weights::loaded(&recipe);
    let mut server = Server::new(TreeSearch::from_recipe(&recipe)?)
        .with_settings(settings)
        .with_waiting(!args.quit_without_waiting);
    if let Some(network) = &network {
        server = server.with_model(network.name());
    }
    if let Some(threads) = args.threads {
        server = server.with_threads(threads.into());
    }
    // Ogatak waits for these very words.
    tracing::info!("Started, ready to begin handling requests");
    server.serve(io::stdin().lock(), Stdout)?;
    Ok(ExitCode::SUCCESS)
}

fn settings(args: &Args) -> Result<Settings> {
    let (mut settings, mut ignored) = (Settings::default(), Vec::new());
    let mut set = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        match settings.set(name.trim(), value.trim().trim_matches('"')) {
            // KaTrain would take `logErrorsAndWarnings` in a warning for an error.
            Err(SettingError::Unknown(name)) if name.is_empty() || name.starts_with("log") => {}
            Err(SettingError::Unknown(name)) => ignored.push(name.escape_debug().to_string()),
            taken => taken?,
        }
        Ok::<(), SettingError>(())
    };
    for path in &args.config {
        let bytes = crate::files::read_settings(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        for (number, line) in (1..).zip(text.lines()) {
            set(line.split('#').next().unwrap_or_default())
                .with_context(|| format!("{path:?}, line {number}"))?;
        }
    }
    for pair in args.override_config.iter().flat_map(|it| it.split(',')) {
        set(pair).context("-override-config")?;
    }
    if !ignored.is_empty() {
        tracing::warn!("these settings are ignored: {}", ignored.join(", "));
    }
    Ok(settings)
}
