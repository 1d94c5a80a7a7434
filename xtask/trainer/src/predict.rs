//! `predict`: how often a model's favourite is the move that was played.

use std::cmp::Reverse;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use go_board::Point;
use go_patterns::{MoveModel, PlayoutModel, TableError};

use crate::games::{self, Example, Record};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// SGF files, gzipped or not, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one JSON object, with `top1` and `top5` from 0 to 1
    #[arg(long)]
    json: bool,
    /// Measure the tables in this folder instead of the built-in ones
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,
    /// Measure the tiny model for playouts
    #[arg(long)]
    playout: bool,
}

impl Options {
    fn load<T: Clone + 'static>(
        &self,
        name: &str,
        read: fn(&[u8]) -> Result<T, TableError>,
        builtin: fn() -> &'static T,
    ) -> Result<T> {
        let Some(path) = self.tables.as_ref().map(|folder| folder.join(name)) else {
            return Ok(builtin().clone());
        };
        let model = || anyhow::Ok(read(&fs::read(&path)?)?);
        model().with_context(|| path.display().to_string())
    }
}

/// Sums over all positions.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) positions: f64,
    pub(crate) top1: f64,
    top5: f64,
    loss: f64,
}

/// Where the played move comes in a model's order, and its probability.
type Verdict = (usize, f64);

pub(crate) fn run(options: &Options) -> Result<()> {
    let records = games::load(&options.files)?;
    let judge: Box<dyn Fn(&Example<'_>) -> Verdict> = if options.playout {
        let model = options.load(
            "playout.bin",
            PlayoutModel::from_bytes,
            PlayoutModel::builtin,
        )?;
        Box::new(move |example| by_playout_model(&model, example))
    } else {
        let model = options.load("values.bin", MoveModel::from_bytes, MoveModel::builtin)?;
        Box::new(move |example| by_move_model(&model, example))
    };
    let clock = ThreadTime::try_now()?;
    let tally = measure(&records, judge);
    let seconds = clock.try_elapsed()?.as_secs_f64();
    let [top1, top5, loss, micros] =
        [tally.top1, tally.top5, tally.loss, 1e6 * seconds].map(|sum| sum / tally.positions);
    let (games, positions) = (records.len(), tally.positions as u64);
    let report = if options.json {
        serde_json::json!({
            "games": games, "positions": positions, "top1": top1, "top5": top5,
            "log_loss": loss, "microseconds": micros,
        })
        .to_string()
    } else {
        format!(
            "{positions} positions of {games} games\ntop-1     {:.2}%\ntop-5     {:.2}%\n\
             log loss  {loss:.3}\nCPU time  {micros:.1} microseconds a position",
            100.0 * top1,
            100.0 * top5,
        )
    };
    Ok(writeln!(std::io::stdout(), "{report}")?)
}

pub(crate) fn measure(records: &[Record], judge: impl Fn(&Example<'_>) -> Verdict) -> Tally {
    let mut tally = Tally::default();
    for record in records {
        let mut walk = record.walk();
        while let Some(example) = walk.advance() {
            let (place, probability) = judge(&example);
            tally.positions += 1.0;
            tally.top1 += f64::from(place < 1);
            tally.top5 += f64::from(place < 5);
            tally.loss -= probability.ln();
        }
    }
    tally
}

pub(crate) fn by_move_model(model: &MoveModel, example: &Example<'_>) -> Verdict {
    let Example {
        board,
        color,
        history,
        played,
    } = *example;
    let ranking = model.rank_among(board, color, history, board.empty_points());
    let place = ranking.moves().iter().position(|it| it.point() == played);
    let place = place.expect("the played move is legal");
    (place, ranking.moves()[place].probability().into())
}

pub(crate) fn by_playout_model(model: &PlayoutModel, example: &Example<'_>) -> Verdict {
    let weigh = |point: Point| {
        let weight = model.move_weight(example.board, example.color, point, example.last());
        (weight, Reverse(point))
    };
    let played = weigh(example.played);
    let all = example.board.empty_points().iter().map(weigh);
    let (place, total) = all.fold((0, 0.0), |(place, total), it| {
        (place + usize::from(it > played), total + it.0 as f64)
    });
    (place, played.0 as f64 / total)
}
