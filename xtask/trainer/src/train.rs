//! `train`: from SGF files to the three tables.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fearless_simd::{Level, dispatch};

use crate::games::{self, Record};
use crate::harvest::harvest;
use crate::joseki;
use crate::learner::Learner;
use crate::playout::PlayoutLearner;
use crate::progress::Progress;
use crate::random::Random;
use crate::sampler::Sampler;

/// Games played through side by side, so that a batch holds unrelated positions.
const BATCH: usize = 256;
/// Small boards have few games, so each is used this many times in a pass.
const SMALL_BOARD_REPEATS: usize = 2;
/// The playout model is small, and learns from one position in so many.
const PLAYOUT_ONE_IN: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// SGF files, gzipped or not, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The folder for the tables [default: go-patterns' own, which the next build embeds]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many times to go through the games
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    passes: u8,
    /// Rebuild only the joseki book
    #[arg(long)]
    joseki_only: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/go-patterns/tables");
    let folder = options.out.as_deref().unwrap_or(&own);
    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    go_file::check(&folder.join("joseki.bin"))?;
    let records = games::load(&options.files)?;
    eprintln!("read {} games", records.len());
    let mut tables = vec![("joseki.bin", joseki::mine(&records))];
    if !options.joseki_only {
        let [values, playout] = fit(&records, options.passes.into(), Level::new());
        tables.extend([("values.bin", values), ("playout.bin", playout)]);
    }
    for (name, bytes) in tables {
        let path = folder.join(name);
        go_file::replace(&path, &bytes)?;
        eprintln!("wrote {} ({} bytes)", path.display(), bytes.len());
    }
    Ok(())
}

/// The games in the order in which they are learned.
fn lessons<'a>(records: &'a [Record], passes: usize, random: &mut Random) -> Vec<&'a Record> {
    let repeated = |record: &'a Record| {
        let small = record.size.lines() < 19;
        std::iter::repeat_n(record, if small { SMALL_BOARD_REPEATS } else { 1 })
    };
    let mut pass: Vec<_> = records.iter().flat_map(repeated).collect();
    let mut lessons = Vec::new();
    for _ in 0..passes {
        for at in 1..pass.len() {
            pass.swap(at, random.below(at + 1));
        }
        lessons.extend(&pass);
    }
    lessons
}

/// The move model's table and the playout model's.
fn fit(records: &[Record], passes: usize, level: Level) -> [Vec<u8>; 2] {
    let (mut values, mut playout) = (Learner::new(harvest(records)), PlayoutLearner::new());
    let mut random = Random::default();
    let lessons = lessons(records, passes, &mut random);
    let total: usize = lessons.iter().map(|it| it.stones_played()).sum();
    let mut waiting = lessons.into_iter().map(|it| (it.walk(), Sampler::new()));
    let mut progress = Progress::new("move values", total);
    let (mut open, mut drawn) = (Vec::new(), Vec::new());
    let (mut seen, mut loss, mut losses) = (0, 0.0, 0.0);
    loop {
        open.extend(waiting.by_ref().take(BATCH - open.len()));
        if open.is_empty() {
            return [values.into_table(), playout.into_table()];
        }
        let done = seen as f32 / total as f32;
        open.retain_mut(|(walk, sampler)| {
            let Some(example) = walk.advance() else {
                return false;
            };
            loss += f64::from(dispatch!(level, simd => {
                sampler.draw(&example, &mut random, &mut drawn);
                values.learn(simd, &example, &drawn, sampler, done)
            }));
            if seen % PLAYOUT_ONE_IN == 0 {
                playout.learn(&example, &drawn, done);
            }
            (seen, losses) = (seen + 1, losses + 1.0);
            true
        });
        dispatch!(level, _ => values.finish_batch(done));
        progress.reach(seen, || {
            format!(
                "loss {:.3}",
                std::mem::take(&mut loss) / std::mem::take(&mut losses)
            )
        });
    }
}

#[cfg(test)]
mod tests {
    use go_board::{Color, Game};
    use go_patterns::{Joseki, MoveModel, PlayoutModel};

    use super::*;
    use crate::predict::{by_move_model, by_playout_model, measure};

    fn records(text: &str, copies: usize) -> Vec<Record> {
        let trees = go_sgf::parse(text.repeat(copies)).unwrap();
        trees.iter().map(|it| Record::of(it).unwrap()).collect()
    }

    #[test]
    fn a_game_is_learned_alike_at_every_vector_width() {
        let records = records("(;SZ[7];B[cb];W[db];B[dc];W[];B[eb];W[bf];B[da])", 300);
        let tables = fit(&records, 2, Level::new());
        assert!(tables == fit(&records, 2, Level::baseline()));
        let model = MoveModel::from_bytes(&tables[0]).unwrap();
        let tally = measure(&records[..1], |it| by_move_model(&model, it));
        // The first move has seven equals on an empty board.
        assert!(
            tally.positions == 6.0 && tally.top1 >= 5.0,
            "{}",
            tally.top1
        );
        let tiny = PlayoutModel::from_bytes(&tables[1]).unwrap();
        assert!(measure(&records[..1], |it| by_playout_model(&tiny, it)).top1 >= 2.0);
    }

    #[test]
    fn recent_games_outweigh_old_ones_in_the_book() {
        let mut games = records("(;DT[1950];B[dp];W[fq];B[cn];W[jj])", 20);
        games.extend(records("(;DT[2020];B[pd];W[qf];B[qh];W[jj])", 5));
        let book = Joseki::from_bytes(&joseki::mine(&games)).unwrap();
        let game = go_sgf::Tree::parse("(;B[dp];W[fq])")
            .unwrap()
            .replay()
            .unwrap();
        let moves = book.moves(&game, Color::Black);
        let listed: Vec<_> = moves
            .iter()
            .map(|it| (it.point().to_string(), it.window()))
            .collect();
        assert_eq!(listed, [("H3".into(), 11), ("C6".into(), 9)]);
    }

    #[test]
    fn a_book_move_needs_its_ladder() {
        // Black's last move starts a ladder that runs to the upper right.
        let start = "AB[do][cp][eq]AW[dp]";
        let games = records(&format!("(;{start};B[dq];W[sa])"), 5);
        let book = Joseki::from_bytes(&joseki::mine(&games)).unwrap();
        let offered = |breaker: &str| {
            let tree = go_sgf::Tree::parse(format!("(;{start}[{breaker}])")).unwrap();
            let game: Game = tree.replay().unwrap();
            book.moves(&game, Color::Black).len()
        };
        assert_eq!((offered("pp"), offered("pd")), (1, 0));
    }
}
