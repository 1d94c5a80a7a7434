//! What the network should say of a game's positions.
//!
//! Records give no final ownership and most end by resignation, so playouts finish them.

use std::cell::OnceCell;

use go_board::{Color, Komi, Point, PointMap, Size, Symmetry};
use go_net::training::Inputs;
use go_sgf::GameResult;

use crate::games::Record;
use crate::random::Random;

/// Lessons drawn from one game at a time.
pub(super) const SERIES: usize = 8;
/// Playouts from a game's last position, times the board's lines.
const PLAYOUT_LINES: usize = 240;

/// How a game ended, for Black.
struct Ending {
    /// In hundredths.
    ownership: PointMap<i8>,
    win: f32,
}

impl Ending {
    fn of(record: &Record) -> Ending {
        let (board, moves) = record.after(usize::MAX);
        let (points, playouts) = (record.size.points(), PLAYOUT_LINES / record.size.lines());
        let (mut sums, mut wins) = (PointMap::filled(0), 0.0);
        for owners in go_mcts::training::endings(&board, record.mover(moves.len())).take(playouts) {
            points
                .iter()
                .for_each(|point| sums[point] += i32::from(owners[point]));
            let lead = points
                .iter()
                .map(|point| f32::from(owners[point]))
                .sum::<f32>()
                - komi(record);
            wins += (0.5 + lead).clamp(0.0, 1.0);
        }
        let mut ownership = PointMap::filled(0);
        points
            .iter()
            .for_each(|point| ownership[point] = (100 * sums[point] / playouts as i32) as i8);
        let win = match record.result {
            Some(GameResult::Points(winner, _) | GameResult::Resignation(winner)) => {
                f32::from(winner == Color::Black)
            }
            Some(GameResult::Draw) => 0.5,
            _ => wins / playouts as f32,
        };
        Ending { ownership, win }
    }
}

/// Old games name no komi, and had none.
fn komi(record: &Record) -> f32 {
    record.komi.map_or(0.0, Komi::points) as f32
}

/// One position, and the moves that followed.
pub(super) struct Lesson {
    pub(super) color: Color,
    pub(super) inputs: Inputs,
    pub(super) played: Option<Point>,
    pub(super) reply: Option<Point>,
}

/// Who owns each point, in the order of a lesson's sites, and who wins; for Black.
#[derive(Clone)]
pub(super) struct Outcome {
    pub(super) ownership: Vec<f32>,
    pub(super) win: f32,
}

/// Lessons from one game, in order.
pub(super) struct Series {
    pub(super) size: Size,
    pub(super) komi: f32,
    pub(super) lessons: Vec<Lesson>,
    pub(super) outcome: Outcome,
}

/// Games to draw lessons from. Each is played out when it is first drawn.
pub(super) struct Course(Vec<(Record, OnceCell<Ending>)>);

impl Course {
    pub(super) fn new(records: Vec<Record>) -> Course {
        // A game given up at once says nothing of who would own what.
        let is_long = |record: &Record| 5 * record.stones_played() >= record.size.area();
        Course(
            records
                .into_iter()
                .filter(is_long)
                .map(|it| (it, OnceCell::new()))
                .collect(),
        )
    }

    pub(super) fn sizes(&self) -> impl Iterator<Item = Size> {
        self.0.iter().map(|(record, _)| record.size)
    }

    /// One position from each eighth of any game, turned any way.
    pub(super) fn draw(&self, random: &mut Random) -> Series {
        let (record, ending) = &self.0[random.below(self.0.len())];
        let (ending, positions) = (
            ending.get_or_init(|| Ending::of(record)),
            record.moves.len() + 1,
        );
        let lesson = |part: usize| {
            let (board, history) =
                record.after((part * positions + random.below(positions)) / SERIES);
            let color = record.mover(history.len());
            let stone = |later: usize| record.moves.get(history.len() + later)?.point();
            Lesson {
                color,
                inputs: Inputs::new(&board, color, history, Symmetry::ALL[random.below(8)]),
                played: stone(0).filter(|&point| board.is_legal(color, point)),
                reply: stone(1),
            }
        };
        let ownership = record
            .size
            .points()
            .iter()
            .map(|point| f32::from(ending.ownership[point]) / 100.0);
        Series {
            size: record.size,
            komi: komi(record),
            lessons: (0..SERIES).map(lesson).collect(),
            outcome: Outcome {
                ownership: ownership.collect(),
                win: ending.win,
            },
        }
    }
}
