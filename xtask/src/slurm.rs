//! `cargo xtask slurm`: runs the job-array script on a real one-node Slurm, and
//! checks that its merged shards are the unsplit match.
//!
//! The daemons are children of this process, keep all their files in a temporary
//! folder and listen on loopback only. Nothing under /etc is read or changed.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::net::{TcpListener, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::cargo;

const SCRIPT: &str = "crates/go-arena/slurm/match.sbatch";
/// The space and the quotes show that arguments reach the nodes as they were given.
const MATCH: [&str; 6] = [
    "random",
    "random",
    "--games",
    "60",
    "--seed",
    "it's on $HOME",
];
const SHARDS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(120);

/// Run a sharded match under a one-node Slurm, and compare it with the unsplit match
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The `deiri` to run; by default this workspace's, built first
    #[arg(long, value_name = "PATH")]
    deiri: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        cfg!(target_os = "linux"),
        "this needs Linux, with slurm-wlm and munge"
    );
    let deiri = match &args.deiri {
        Some(path) => fs::canonicalize(path).with_context(|| path.display().to_string())?,
        None => cargo::build("go-cli", "deiri", "dev")?,
    };
    let scratch = tempfile::tempdir()?;
    let (sharded, whole) = (scratch.path().join("sharded"), scratch.path().join("whole"));
    let mut cluster = Cluster::new(scratch.path());
    let played = cluster.start().and_then(|()| {
        let mut sbatch = cluster.command("sbatch");
        sbatch
            .env("DEIRI", &deiri)
            .arg(format!("--array=1-{SHARDS}"));
        print!(
            "{}",
            output(
                sbatch
                    .arg(cargo::root().join(SCRIPT))
                    .arg(&sharded)
                    .args(MATCH)
            )?
        );
        cluster.wait_for("the array to finish", |cluster| {
            output(cluster.command("squeue").arg("--noheader")).is_ok_and(|jobs| jobs.is_empty())
        })?;
        let states = output(
            cluster
                .command("squeue")
                .args(["-h", "--array", "-t", "all", "-o", "%T"]),
        )?;
        ensure!(
            states == "COMPLETED\n".repeat(SHARDS),
            "the tasks ended as:\n{states}"
        );
        Ok(())
    });
    played.inspect_err(|_| cluster.print_logs())?;
    drop(cluster);

    let merged = report(
        Command::new(&deiri)
            .args(["match", "--report"])
            .arg(&sharded),
    )?;
    let unsplit = report(
        Command::new(&deiri)
            .arg("match")
            .args(MATCH)
            .arg("--out")
            .arg(&whole),
    )?;
    ensure!(
        merged == unsplit,
        "the reports differ:\n{merged}\n{unsplit}"
    );
    let shards = (1..=SHARDS).map(|shard| sharded.join(format!("shard-{shard}-of-{SHARDS}")));
    let games = records(shards)?;
    ensure!(
        games == records([whole])?,
        "the shards' games differ from the unsplit match's"
    );
    println!(
        "{SHARDS} Slurm tasks played the same {} games as one process",
        games.len()
    );
    Ok(ExitCode::SUCCESS)
}

/// A match's report without the CPU times, which no two runs share.
fn report(command: &mut Command) -> Result<Value> {
    let mut report: Value = serde_json::from_str(&output(command.arg("--json"))?)?;
    for engine in report["engines"]
        .as_array_mut()
        .context("the report has no engines")?
    {
        engine["cpu_seconds_per_move"].take();
    }
    Ok(report)
}

fn records(folders: impl IntoIterator<Item = PathBuf>) -> Result<BTreeMap<OsString, Vec<u8>>> {
    let mut records = BTreeMap::new();
    for folder in folders {
        for file in
            fs::read_dir(folder.join("sgf")).with_context(|| folder.display().to_string())?
        {
            let file = file?;
            records.insert(file.file_name(), fs::read(file.path())?);
        }
    }
    Ok(records)
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let done = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(
        done.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&done.stderr)
    );
    Ok(String::from_utf8(done.stdout)?)
}

/// The daemons, which end when this is dropped.
struct Cluster {
    folder: PathBuf,
    daemons: Vec<(&'static str, Child)>,
}

impl Cluster {
    fn new(folder: &Path) -> Cluster {
        Cluster {
            folder: folder.to_owned(),
            daemons: Vec::new(),
        }
    }

    fn start(&mut self) -> Result<()> {
        // With NoInAddrAny, Slurm binds to whatever the machine's name resolves to.
        let host = output(Command::new("uname").arg("-n"))?.trim().to_owned();
        let addresses: Vec<_> = (host.as_str(), 0)
            .to_socket_addrs()?
            .filter(|at| at.is_ipv4())
            .collect();
        ensure!(
            !addresses.is_empty() && addresses.iter().all(|at| at.ip().is_loopback()),
            "the name {host} must resolve to loopback alone, or Slurm would listen on the network"
        );
        let free = [
            TcpListener::bind(addresses[0])?,
            TcpListener::bind(addresses[0])?,
        ];
        let (controller, node) = (free[0].local_addr()?, free[1].local_addr()?);
        drop(free);
        let user = output(Command::new("id").arg("-un"))?;
        let settings = format!(
            "ClusterName=deiri
SlurmctldHost={name}({address})
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName={name} NodeAddr={address} CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
",
            name = host.split('.').next().unwrap_or_default(),
            address = controller.ip(),
            controller_port = controller.port(),
            node_port = node.port(),
            user = user.trim(),
            folder = self.folder.display(),
        );
        fs::write(self.folder.join("slurm.conf"), settings)?;
        for folder in ["state", "spool"] {
            fs::create_dir(self.folder.join(folder))?;
        }

        let at = |flag: &str, file: &str| format!("--{flag}={}", self.folder.join(file).display());
        output(self.command("mungekey").arg(at("keyfile", "munge.key")))
            .context("install Debian's slurm-wlm and munge")?;
        let munged = [
            "--foreground".to_owned(),
            at("socket", "munge.socket"),
            at("key-file", "munge.key"),
            at("pid-file", "munge.pid"),
            at("seed-file", "munge.seed"),
        ];
        self.launch("munged", &munged)?;
        self.wait_for("munged's socket", |cluster| {
            cluster.folder.join("munge.socket").exists()
        })?;
        self.launch("slurmctld", &["-D".to_owned()])?;
        self.launch("slurmd", &["-D".to_owned()])?;
        self.wait_for("the node to come up", |cluster| {
            output(cluster.command("sinfo").args(["-h", "-o", "%T"]))
                .is_ok_and(|state| state == "idle\n")
        })
    }

    /// One of Slurm's programs, told of this cluster and of no other.
    fn command(&self, program: &str) -> Command {
        let mut path = std::env::var_os("PATH").unwrap_or_default();
        path.push(":/usr/sbin");
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", path)
            .env("SLURM_CONF", self.folder.join("slurm.conf"));
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    fn launch(&mut self, daemon: &'static str, arguments: &[String]) -> Result<()> {
        let log = File::create(self.folder.join(format!("{daemon}.out")))?;
        let child = self
            .command(daemon)
            .args(arguments)
            .stdout(log.try_clone()?)
            .stderr(log)
            .spawn();
        self.daemons.push((
            daemon,
            child.with_context(|| format!("cannot run {daemon}"))?,
        ));
        Ok(())
    }

    fn wait_for(&mut self, what: &str, ready: impl Fn(&Cluster) -> bool) -> Result<()> {
        let began = Instant::now();
        while !ready(self) {
            ensure!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
            for (name, daemon) in &mut self.daemons {
                if let Some(status) = daemon.try_wait()? {
                    bail!("{name} ended ({status})");
                }
            }
            sleep(Duration::from_millis(250));
        }
        Ok(())
    }

    /// What the daemons and the tasks printed.
    fn print_logs(&self) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for path in files
            .map(|file| file.path())
            .filter(|path| path.extension() == Some("out".as_ref()))
        {
            eprintln!(
                "== {}\n{}",
                path.display(),
                fs::read_to_string(&path).unwrap_or_default()
            );
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Tasks outlive slurmd, so any that are left must go first.
        if self.daemons.len() == 3 {
            drop(self.command("scancel").arg("--partition=all").output());
        }
        for (_, mut daemon) in self.daemons.drain(..).rev() {
            drop(daemon.kill());
            drop(daemon.wait());
        }
    }
}
