//! The `deiri` binary, driven from outside as its users drive it.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::cargo;

/// A response that takes longer than this is a hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// The flag of every task that runs the binary.
#[derive(clap::Args)]
pub(crate) struct Binary {
    /// The program to run, instead of a new build
    #[arg(long, value_name = "FILE")]
    deiri: Option<PathBuf>,
}

impl Binary {
    /// The program that was named, or else a build in this profile.
    pub(crate) fn or_build(&self, profile: &str) -> Result<Deiri> {
        match &self.deiri {
            Some(path) => Deiri::at(path),
            None => Deiri::at(&cargo::build("go-cli", "deiri", profile)?),
        }
    }
}

pub(crate) struct Deiri(PathBuf);

/// A line of `deiri engines`.
pub(crate) struct Engine {
    pub(crate) name: String,
    pub(crate) revision: u64,
    pub(crate) levels: usize,
}

impl Deiri {
    pub(crate) fn at(path: &Path) -> Result<Deiri> {
        let real = path.canonicalize();
        Ok(Deiri(real.with_context(|| path.display().to_string())?))
    }

    /// Runs a command with `--json`, which must succeed.
    pub(crate) fn json(&self, args: &[impl AsRef<str>]) -> Result<Vec<Value>> {
        let args: Vec<&str> = args.iter().map(AsRef::as_ref).collect();
        let output = Command::new(&self.0).args(&args).arg("--json").output()?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{args:?}: {}", stderr.trim());
        let values = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        Ok(values.collect::<Result<_, _>>()?)
    }

    /// Every revision of every engine that needs no outside program.
    pub(crate) fn engines(&self) -> Result<Vec<Engine>> {
        let engine = |line: &Value| {
            Some(Engine {
                name: line["name"].as_str()?.to_owned(),
                revision: line["revision"].as_u64()?,
                levels: line["levels"].as_array()?.len(),
            })
        };
        (self.json(&["engines"])?.iter())
            .filter(|line| line["name"] != "gtp")
            .map(|line| engine(line).with_context(|| format!("not an engine: {line}")))
            .collect()
    }

    /// Serves GTP in this folder. The commands are sent without waiting for responses.
    pub(crate) fn gtp(
        &self,
        folder: &Path,
        engine: &str,
        commands: impl IntoIterator<Item = String, IntoIter: Send + 'static>,
    ) -> Result<Responses> {
        let mut child = Command::new(&self.0)
            .args(["--gtp", "--seed", "xtask", "--engine", engine])
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (stdin, stdout) = (child.stdin.take().zip(child.stdout.take())).context("no pipes")?;
        let (mut stdin, mut commands) = (BufWriter::new(stdin), commands.into_iter());
        thread::spawn(move || commands.try_for_each(|command| writeln!(stdin, "{command}")));
        let (sender, responses) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut lines = BufReader::new(stdout).lines().map_while(Result::ok);
            while let Some(first) = lines.next() {
                let rest = lines.by_ref().take_while(|line| !line.is_empty());
                sender.send(rest.fold(first, |text, line| text + "\n" + &line))?;
            }
            anyhow::Ok(())
        });
        Ok(Responses { child, responses })
    }

    /// The answers to commands that must all succeed, given in an empty folder.
    pub(crate) fn answers(&self, engine: &str, commands: &[String]) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        let server = self.gtp(folder.path(), engine, commands.to_vec())?;
        let answer = |command: &String| {
            let response = (server.next()).with_context(|| format!("{engine}: {command}"))?;
            let answer = response
                .strip_prefix('=')
                .map(|text| text.trim().to_owned());
            answer.with_context(|| format!("{engine}: {command}: {response}"))
        };
        commands.iter().map(answer).collect()
    }
}

/// A running GTP server.
pub(crate) struct Responses {
    child: Child,
    responses: Receiver<String>,
}

impl Responses {
    pub(crate) fn next(&self) -> Result<String> {
        match self.responses.recv_timeout(PATIENCE) {
            Ok(response) => Ok(response),
            Err(RecvTimeoutError::Timeout) => bail!("no response in {PATIENCE:?}"),
            Err(RecvTimeoutError::Disconnected) => bail!("the program ended"),
        }
    }

    /// The most memory that it has held so far, where `/proc` tells.
    pub(crate) fn peak_kilobytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find_map(|it| it.strip_prefix("VmHWM:"))?;
        line.split_whitespace().next()?.parse().ok()
    }
}

impl Drop for Responses {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
