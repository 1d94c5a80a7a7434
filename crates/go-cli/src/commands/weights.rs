//! `deiri weights`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use go_engine::{HashedFile, Stop};
use go_file::Shown;
use indicatif::DecimalBytes;
use serde_json::{Value, json};

use crate::output::{self, Usage, print};
use crate::signals::on_interrupt;
use crate::weights::catalog::{self, OFFERS};
use crate::weights::{self, BUILT_IN, download, store};

/// List the installed networks, or download one for reviews and hints
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deiri weights --json
  deiri weights get small      KataGo's b7c96 transformer, 3 MB
  deiri weights get large      KataGo's b10c384 transformer, 38 MB")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,

    /// Print one line of JSON for each network
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Download a network of at most 1 GiB into the data folder
    Get {
        /// small, large, or the address of a KataGo network
        #[arg(value_name = "small|large|URL")]
        network: String,
    },
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let Some(Command::Get { network }) = args.command else {
        return list(args.json);
    };
    let file = HashedFile::new(get(&network)?)?;
    print(match args.json {
        true => to_json(&file)?.to_string(),
        false => format!(
            "{}\nInstalled in {}",
            to_text(&file)?,
            store::folder()?.shown()
        ),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn get(network: &str) -> Result<PathBuf> {
    let offer = catalog::by_name(network);
    let url = download::address(offer.map_or(network, |offer| offer.url)).ok_or_else(|| {
        Usage::new(format!(
            "{network:?} is not small, large or an http or https address"
        ))
    })?;
    let expected = offer.and_then(|offer| offer.digest());
    if let Some(file) = expected.and_then(weights::find) {
        return Ok(file.path().to_owned());
    }
    let (folder, name) = (store::folder()?, download::file_name(&url));
    // An address may hold a password or a key, which a log must not.
    let source = format!("{name} from {}", url.host().unwrap_or_default());
    tracing::info!("downloading {source}");
    let bytes = download::fetch(&url).with_context(|| format!("cannot download {source}"))?;
    // From here on a Ctrl-C would leave a draft, and the rest is soon done.
    crate::signals::handle(on_interrupt(&Stop::new()));
    store::install(&bytes, &folder, &name, expected)
        .with_context(|| format!("cannot install {source}"))
}

fn list(json: bool) -> Result<ExitCode> {
    let (installed, mut files, mut complete) = (store::installed()?, Vec::new(), true);
    for network in &installed {
        let file = HashedFile::new(&network.path).inspect_err(|error| tracing::error!("{error}"));
        complete &= file.is_ok();
        files.extend(file);
    }
    if json {
        for file in &files {
            print(to_json(file)?)?;
        }
        return Ok(output::status(complete));
    }
    let folder = store::folder()?;
    if files.is_empty() {
        print(format_args!(
            "No network is installed in {}, so the built-in one is used.",
            folder.shown()
        ))?;
    } else {
        print(format_args!("Installed in {}:", folder.shown()))?;
        for file in &files {
            print(format_args!("  {}", to_text(file)?))?;
        }
        print(format_args!(
            "Reviews and hints use the first, unless given --weights NAME or --weights {BUILT_IN}."
        ))?;
    }
    for offer in &OFFERS {
        if files
            .iter()
            .all(|file| Some(file.digest()) != offer.digest())
        {
            print(format_args!(
                "deiri weights get {}   {}",
                offer.name, offer.summary
            ))?;
        }
    }
    Ok(output::status(complete))
}

fn name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn alias(file: &HashedFile) -> Option<&'static str> {
    let offer = OFFERS
        .iter()
        .find(|offer| offer.digest() == Some(file.digest()));
    offer.map(|offer| offer.name)
}

fn to_text(file: &HashedFile) -> Result<String> {
    Ok(format!(
        "{}{}  {}  {}",
        name(file.path()).replace(char::is_control, " "),
        alias(file).map(|it| format!(" ({it})")).unwrap_or_default(),
        DecimalBytes(file.path().metadata()?.len()),
        file.digest()
    ))
}

fn to_json(file: &HashedFile) -> Result<Value> {
    Ok(json!({
        "name": name(file.path()),
        "alias": alias(file),
        "bytes": file.path().metadata()?.len(),
        "sha256": file.digest().hex(),
        "path": file.path().to_string_lossy(),
    }))
}
