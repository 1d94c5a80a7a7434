//! Fits go-recognize's judgement of life and territory to how games ended.

mod lessons;
mod pupil;
mod shelf;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use go_board::{Board, Color};
use go_recognize::training::{Stage, Survey, weights_table};

use self::lessons::{Lesson, play};
use self::pupil::Pupil;
use crate::games::{self, Record};
use crate::random::Random;

const RATE: f32 = 0.01;
/// Of the positions learned from, the share that is from boards over 13x13, which cost more.
const LARGE_SHARE: f32 = 0.22;
/// After this share of the training, the truth about a position is in part the pupil's
/// own judgement some moves later, which is less a matter of luck than the end.
const FORESIGHT_FROM: f32 = 0.3;
const FORESIGHT: f32 = 0.5;
/// One game in so many is kept back to measure by.
const KEPT_BACK: usize = 40;
const MEASURED_POSITIONS: usize = 4000;
/// A game on a large board is used only if it has a stone for this share of the
/// points, in per cent: finishing shorter ones is slow, and a guess.
const LONG_GAME: usize = 62;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// SGF files, or folders of them
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(long, default_value = "crates/go-recognize/weights/ownership.bin")]
    out: PathBuf,
    /// Positions to learn from
    #[arg(long, default_value = "2000000")]
    positions: NonZeroUsize,
    /// The most games to take from boards over 13x13
    #[arg(long, default_value_t = 6000)]
    large_games: usize,
    /// Branches to make from each game on a smaller board
    #[arg(long, default_value_t = 2)]
    branches: usize,
    /// Keep the finished games in this file, or use it instead of the games if it exists
    #[arg(long, value_name = "FILE")]
    lessons: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    go_file::check(&options.out)?;
    let lessons = match &options.lessons {
        Some(path) if path.exists() => std::fs::read(path)
            .map_err(anyhow::Error::from)
            .and_then(|bytes| shelf::from_bytes(&bytes))
            .with_context(|| path.display().to_string())?,
        path => {
            path.as_deref().map(go_file::check).transpose()?;
            let lessons = finish(&games::load(&options.games)?, options);
            if let Some(path) = path {
                go_file::replace(path, &shelf::to_bytes(&lessons))?;
            }
            lessons
        }
    };
    // A game's branches follow it, and are kept back with it.
    let (mut taught, mut kept_back) = ([vec![], vec![]], [vec![], vec![]]);
    let mut games = 0;
    for lesson in &lessons {
        games += usize::from(lesson.first == 0);
        let set = if games % KEPT_BACK == 0 {
            &mut kept_back
        } else {
            &mut taught
        };
        set[usize::from(lesson.size.lines() > 13)].push(lesson);
    }
    ensure!(
        taught.iter().any(|it| !it.is_empty()),
        "no game is long enough"
    );
    let mut pupil = fit(&taught, options.positions.get());
    for (name, lessons) in ["small", "large"].iter().zip(&kept_back) {
        if !lessons.is_empty() {
            println!("{name} boards: {}", measure(&mut pupil, lessons));
        }
    }
    Ok(go_file::replace(
        &options.out,
        &weights_table(&mut pupil.networks),
    )?)
}

fn finish(records: &[Record], options: &Options) -> Vec<Lesson> {
    let (mut lessons, mut large, mut random) = (Vec::new(), 0, Random::default());
    for record in records {
        let mut branches = options.branches;
        if record.size.lines() > 13 {
            let short = record.stones_played() * 100 < LONG_GAME * record.size.area();
            if short || large == options.large_games {
                continue;
            }
            large += 1;
            branches = usize::from(large % 8 == 0);
        }
        if let Some(lesson) = Lesson::of(record) {
            lessons.push(lesson.clone());
            lessons.extend((0..branches).map(|_| lesson.branch(&mut random)));
        }
    }
    eprintln!("finished {} games and branches", lessons.len());
    lessons
}

/// Keeps the survey's long code to one copy.
#[inline(never)]
fn show(survey: &mut Survey, board: &Board, to_move: Color, pupil: &mut Pupil) {
    survey.run(board, board, to_move, pupil);
}

/// Sets the pupil's truth, and picks a position of the lesson by its move number.
fn pose(lesson: &Lesson, pupil: &mut Pupil, random: &mut Random) -> usize {
    for point in lesson.size.points() {
        pupil.truth[point] = f32::from(lesson.owners[point]) / 255.0;
    }
    let length = lesson.moves.len() + 1 - lesson.first;
    // A branch is there for the positions just after it leaves the game.
    let early = if lesson.first > 0 { random.unit() } else { 1.0 };
    lesson.first + (random.below(length) as f32 * early) as usize
}

fn fit(taught: &[Vec<&Lesson>; 2], positions: usize) -> Pupil {
    let (mut pupil, mut survey, mut random) = (Pupil::new(), Survey::default(), Random::default());
    for done in 0..positions {
        let progress = done as f32 / positions as f32;
        let large = taught[0].is_empty() || !taught[1].is_empty() && random.unit() < LARGE_SHARE;
        let lessons = &taught[usize::from(large)];
        let lesson = lessons[random.below(lessons.len())];
        let now = pose(lesson, &mut pupil, &mut random);
        let later = now + 2 + random.below(2 * lesson.size.lines());
        let mut board = lesson.position(now);
        if progress > FORESIGHT_FROM && later < lesson.moves.len() {
            for &(color, mv) in &lesson.moves[now..later] {
                play(&mut board, color, mv);
            }
            pupil.rate = 0.0;
            show(&mut survey, &board, lesson.to_move(later), &mut pupil);
            for point in lesson.size.points() {
                let string = board.chain(point).and_then(|it| it.iter().min());
                let foreseen = pupil.answers[string.unwrap_or(point)];
                pupil.truth[point] += FORESIGHT * (foreseen - pupil.truth[point]);
            }
            (now..later).for_each(|_| _ = board.undo());
        }
        pupil.rate = RATE * (1.0 - progress);
        show(&mut survey, &board, lesson.to_move(now), &mut pupil);
    }
    pupil
}

/// The mean squared error of each stage's chances.
fn measure(pupil: &mut Pupil, lessons: &[&Lesson]) -> String {
    let (mut survey, mut random) = (Survey::default(), Random::default());
    let (mut errors, mut strings) = (0.0, 0.0);
    (pupil.rate, pupil.errors) = (0.0, Default::default());
    for lesson in lessons.iter().cycle().take(MEASURED_POSITIONS) {
        let now = pose(lesson, pupil, &mut random);
        let board = lesson.position(now);
        show(&mut survey, &board, lesson.to_move(now), pupil);
        for stone in board.chains().filter_map(|it| it.iter().min()) {
            errors += f64::from(pupil.answers[stone] - pupil.truth[stone]).powi(2);
            strings += 1.0;
        }
    }
    let mean = |stage: Stage| {
        let (sum, count) = pupil.errors[stage as usize];
        sum / count
    };
    format!(
        "mean squared error for strings {:.4} at first and {:.4} at last, for points {:.4} and {:.4}",
        mean(Stage::Life),
        errors / strings,
        mean(Stage::Moyo),
        mean(Stage::Territory),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lesson() -> Lesson {
        // Black walls off the left of a 7x7 board, and White the right.
        let walls: String = "abcdefg"
            .chars()
            .map(|it| format!(";B[d{it}];W[e{it}]"))
            .collect();
        let tree = go_sgf::Tree::parse(format!("(;SZ[7]{walls};B[];W[])")).unwrap();
        Lesson::of(&Record::of(&tree).unwrap()).unwrap()
    }

    #[test]
    fn the_pupil_learns_whose_side_is_whose() {
        let lesson = lesson();
        let mut pupil = fit(&[vec![&lesson], vec![]], 600);
        let end = lesson.position(lesson.moves.len());
        pupil.rate = 0.0;
        show(&mut Survey::default(), &end, Color::Black, &mut pupil);
        assert!(pupil.answers["A4".parse().unwrap()] > 0.8);
        assert!(pupil.answers["E1".parse().unwrap()] < 0.2);
    }

    #[test]
    fn lessons_come_back_from_their_file() {
        let lessons = [lesson(), lesson().branch(&mut Random::default())];
        let bytes = shelf::to_bytes(&lessons);
        let read = shelf::from_bytes(&bytes).unwrap();
        assert!(read[1].moves == lessons[1].moves && read[0].owners == lessons[0].owners);
        assert!(shelf::from_bytes(&bytes[..bytes.len() - 2]).is_err());
    }
}
