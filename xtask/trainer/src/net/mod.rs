//! `train-net`: distils a teacher into a student. This half makes the positions, and labels
//! them where there is no GPU; the package `distil` beside it learns from them.

mod course;
mod lesson;
mod scenes;
mod shards;
mod studio;
#[cfg(test)]
mod tests;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result};
use go_board::Size;
use go_net::Network;

use self::shards::Shard;
pub(crate) use self::studio::{Library, Studio};
use crate::games;
use crate::machine::Machine;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// SGF files or folders that positions start from
    #[arg(required = true)]
    games: Vec<PathBuf>,

    /// The network whose outputs are learned
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,

    /// Where the run keeps its checkpoint, labels, learning curve and students. A stopped run resumes
    #[arg(long, value_name = "FOLDER")]
    run: PathBuf,

    /// A design, as distil/design.py describes. Several learn from the same lessons, to be compared
    #[arg(long, value_name = "DESIGN", default_value = "96-48-nptnntnn")]
    student: Vec<String>,

    /// Start from an earlier student of that design, instead of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// The length of the whole run, over which the rate falls to zero
    #[arg(long, default_value_t = NonZero::new(600).unwrap(), value_name = "N")]
    seconds: NonZero<u32>,

    /// The highest learning rate
    #[arg(long, default_value_t = 0.004)]
    rate: f64,

    /// Games to measure on and never learn from [default: a few of the others, which flatter]
    #[arg(long, value_name = "FILE")]
    test: Vec<PathBuf>,

    /// Only these board sizes
    #[arg(long, value_delimiter = ',')]
    size: Vec<Size>,

    /// Only label, as part I of N. Training then takes these labels before it makes more
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// The positions that all shards together label
    #[arg(long, default_value_t = 1_000_000, value_name = "N")]
    positions: usize,

    #[command(flatten)]
    machine: Machine,
}

impl Options {
    /// Where the first student is saved as it learns.
    fn student_file(&self) -> PathBuf {
        self.run.join(format!("{}.bin.gz", self.student[0]))
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let open = |path| Network::open(path).with_context(|| format!("cannot load {path:?}"));
    let (teacher, first) = (
        open(&options.teacher)?,
        options.from.as_deref().map(open).transpose()?,
    );
    std::fs::create_dir_all(&options.run)
        .with_context(|| format!("cannot make {:?}", options.run))?;
    let library = Library::new(games::load(&options.games)?, &options.size, first);
    library.follow(&options.student_file());
    match options.shard {
        Some(shard) => shards::label(options, shard, &library, &teacher),
        None => course::teach(options, &library, &teacher),
    }
}
