//! The two ways of installing: from a git repository, and from packages.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::deiri::Deiri;

/// The largest package that crates.io takes.
const MOST_PACKAGE_BYTES: u64 = 10 << 20;

/// Install the last commit from its git URL and from its packages, and play with each
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Build without optimising, which is quicker
    #[arg(long)]
    quick: bool,
}

fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("{command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Cargo away from the workspace and its settings, with `scratch` for its builds.
fn cargo_in(folder: &Path, scratch: &Path) -> Command {
    let mut command = cargo::command();
    command
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", scratch.join("target"));
    command
}

fn install(scratch: &Path, root: &str, args: &Args) -> Command {
    let mut command = cargo_in(scratch, scratch);
    command.args(["install", "--root", root]);
    if args.quick {
        command.args(["--config", "profile.release.opt-level=0"]);
        command.args(["--config", "profile.release.lto=false"]);
    }
    command
}

fn from_git(scratch: &Path, args: &Args) -> Result<()> {
    let clone = scratch.join("clone").to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", clone.trim_start_matches('/'));
    succeed(install(scratch, "from-git", args).args(["--locked", "--git", &url, "go-cli"]))
}

/// Unpacks the packages, and has them stand in for the registry's.
fn from_packages(scratch: &Path, args: &Args) -> Result<()> {
    let clone = scratch.join("clone");
    succeed(cargo_in(&clone, scratch).args(["package", "--workspace", "--no-verify"]))?;
    let mut command = install(scratch, "from-packages", args);
    for package in cargo::packages()? {
        let (name, version) = (package["name"].as_str().zip(package["version"].as_str()))
            .context("a package has no name or version")?;
        if !package["publish"].is_null() {
            continue;
        }
        let folder = format!("{name}-{version}");
        let file = scratch.join(format!("target/package/{folder}.crate"));
        let bytes = fs::metadata(&file).context(folder.clone())?.len();
        ensure!(bytes <= MOST_PACKAGE_BYTES, "{name} has {bytes} bytes");
        succeed(
            Command::new("tar")
                .current_dir(scratch)
                .arg("-xzf")
                .arg(file),
        )?;
        match name {
            "go-cli" => command.args(["--path", &folder]),
            _ => command.args([
                "--config",
                &format!("patch.crates-io.{name}.path='{folder}'"),
            ]),
        };
    }
    // With the clone gone, the build can use only what the packages hold.
    fs::remove_dir_all(clone)?;
    succeed(&mut command)
}

fn play(binary: &Path) -> Result<()> {
    let deiri = Deiri::at(binary)?;
    let commands = ["boardsize 13", "genmove b", "genmove w"].map(str::to_owned);
    for engine in deiri.engines()? {
        let level = if engine.levels > 0 { ":level=1" } else { "" };
        let moves = deiri.answers(&format!("{}{level}", engine.name), &commands)?;
        for mv in &moves[1..] {
            mv.parse::<go_board::Point>().context(engine.name.clone())?;
        }
    }
    Ok(())
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (scratch, shelf) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let mut clone = Command::new("git");
    clone.args(["clone", "--quiet"]).arg(cargo::root());
    succeed(clone.arg(scratch.path().join("clone")))?;
    from_git(scratch.path(), &args)?;
    from_packages(scratch.path(), &args)?;
    let roots = ["from-git", "from-packages"];
    for root in roots {
        let binary = format!("{root}/bin/deiri{}", std::env::consts::EXE_SUFFIX);
        fs::copy(scratch.path().join(binary), shelf.path().join(root))?;
    }
    scratch.close()?;
    for root in roots {
        play(&shelf.path().join(root)).context(root)?;
        println!("{root}: every engine plays");
    }
    Ok(ExitCode::SUCCESS)
}
