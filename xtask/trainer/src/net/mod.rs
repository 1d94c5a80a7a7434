//! `train-net`: from SGF files to one of go-net's two tables.

mod checkpoint;
mod descent;
mod lessons;
mod loss;
mod slopes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use go_net::training::{Four, Lanes, Task, Three, Weights, is_small};

use self::descent::Descent;
use self::lessons::{Course, SERIES, Series};
use self::loss::Marks;
use self::slopes::School;
use crate::progress::Progress;
use crate::random::Random;
use crate::{files, games};

const BATCH: usize = 128;
/// Batches over which the rate rises at the start.
const WARM_UP: f32 = 100.0;
/// The last share of the batches, over which the rate falls to nothing.
const COOL_DOWN: f32 = 0.7;
const BATCHES_PER_CHECKPOINT: usize = 250;
const TEST_BATCHES: usize = 200;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// SGF files, gzipped or not, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The table to write. A stopped run goes on from FILE.partial
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many batches of 128 positions to learn from; 0 only tests --from, or else --out
    #[arg(long)]
    batches: usize,
    /// A table to start from, instead of random weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
    /// Held-out games to measure the result on
    #[arg(long, value_name = "FILE")]
    test: Vec<PathBuf>,
}

/// The slope of one batch.
struct Batch<'a> {
    school: &'a mut School,
    weights: &'a Weights,
    series: Vec<Series>,
    hindsight: f32,
    /// Which tiles to use.
    small: bool,
    marks: &'a mut Marks,
}

impl Task for Batch<'_> {
    type Output = Weights;

    fn run<L: Lanes>(self, lanes: L) -> Weights {
        if self.small {
            self.school.slope::<L, Three>(
                lanes,
                self.weights,
                (&self.series, self.hindsight),
                self.marks,
            )
        } else {
            self.school.slope::<L, Four>(
                lanes,
                self.weights,
                (&self.series, self.hindsight),
                self.marks,
            )
        }
    }
}

struct Step<'a>(&'a mut Descent, Weights, f32);

impl Task for Step<'_> {
    type Output = ();

    fn run<L: Lanes>(self, lanes: L) {
        lanes.enable(
            #[inline(always)]
            || self.0.step(self.1, self.2),
        );
    }
}

/// A batch's lessons depend only on its number, so a resumed run ends with the same bytes.
fn slope(
    course: &Course,
    number: usize,
    weights: &Weights,
    school: &mut School,
    marks: &mut Marks,
) -> Weights {
    let mut random = Random::keyed(number as u64);
    let small = course.sizes().all(is_small);
    let series = (0..BATCH / SERIES)
        .map(|_| course.draw(&mut random))
        .collect();
    go_net::training::run::<true, _>(Batch {
        school,
        weights,
        series,
        hindsight: loss::HINDSIGHT,
        small,
        marks,
    })
}

fn course(paths: &[PathBuf]) -> Result<Course> {
    let course = Course::new(games::load(paths)?);
    ensure!(
        course.sizes().next().is_some(),
        "the games are all too short to learn from"
    );
    Ok(course)
}

fn read(path: &Path) -> Result<Weights> {
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    Weights::from_bytes(&bytes)
        .with_context(|| format!("{}: not a table of this format", path.display()))
}

pub(crate) fn run(options: &Options) -> Result<()> {
    ensure!(
        options.rate > 0.0 && options.rate.is_finite(),
        "--rate must be a positive number"
    );
    let test = (!options.test.is_empty())
        .then(|| course(&options.test))
        .transpose()?;
    let table = if options.batches == 0 {
        ensure!(test.is_some(), "--batches 0 needs games to --test on");
        options.from.as_ref().unwrap_or(&options.out)
    } else {
        learn(options)?;
        &options.out
    };
    if let Some(test) = test {
        let (weights, mut school, mut marks) = (read(table)?, School::default(), Marks::default());
        for number in 0..TEST_BATCHES {
            slope(&test, number, &weights, &mut school, &mut marks);
        }
        println!("{marks}");
    }
    Ok(())
}

fn learn(options: &Options) -> Result<()> {
    files::check_writable(&options.out)?;
    let start = options
        .from
        .as_deref()
        .map_or_else(|| Ok(descent::fresh_weights()), read)?;
    // Going on from a table must not repeat the lessons that made it.
    let first = start
        .clone()
        .into_bytes()
        .into_iter()
        .map(usize::from)
        .sum::<usize>()
        << 4;
    let (mut descent, mut school, mut marks) =
        (Descent::new(start), School::default(), Marks::default());
    let (course, mut partial) = (course(&options.files)?, options.out.clone());
    partial.as_mut_os_string().push(".partial");
    let mut progress = Progress::new("network", options.batches);
    for number in checkpoint::resume(&partial, &mut descent)?..options.batches {
        let slope = slope(
            &course,
            first + number,
            &descent.weights,
            &mut school,
            &mut marks,
        );
        let left = 1.0 - number as f32 / options.batches as f32;
        let rate = options.rate
            * ((number + 1) as f32 / WARM_UP)
                .min(left / COOL_DOWN)
                .min(1.0);
        go_net::training::run::<true, _>(Step(&mut descent, slope, rate));
        progress.reach(number + 1, || std::mem::take(&mut marks).to_string());
        if (number + 1).is_multiple_of(BATCHES_PER_CHECKPOINT) {
            checkpoint::save(&partial, number + 1, &mut descent)?;
        }
    }
    ensure!(
        descent.numbers().all(|it| it.is_finite()),
        "the weights ran away: lower --rate"
    );
    files::replace(&options.out, &descent.weights.into_bytes())?;
    if partial.exists() {
        fs::remove_file(&partial)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
