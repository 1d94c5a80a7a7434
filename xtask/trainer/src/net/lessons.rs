//! What the network should say of a game's positions.
//!
//! Records give no final ownership and most end by resignation, so playouts finish them.

use std::cell::OnceCell;

use go_board::{Color, Komi, Point, PointMap, Size, Symmetry};
use go_net::training::Inputs;
use go_sgf::GameResult;

use crate::games::Record;
use crate::random::Random;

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

/// One position and its answers, for the player to move.
pub(super) struct Lesson {
    pub(super) size: Size,
    pub(super) inputs: Inputs,
    pub(super) played: Option<Point>,
    pub(super) reply: Option<Point>,
    /// For each of the inputs' sites.
    pub(super) ownership: Vec<f32>,
    /// What comes off the mover's lead.
    pub(super) komi: f32,
    pub(super) win: f32,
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

    /// Any position of any game, turned any way.
    pub(super) fn draw(&self, random: &mut Random) -> Lesson {
        let (record, ending) = &self.0[random.below(self.0.len())];
        let ending = ending.get_or_init(|| Ending::of(record));
        let (board, history) = record.after(random.below(record.moves.len() + 1));
        let color = record.mover(history.len());
        let inputs = Inputs::new(&board, color, history, Symmetry::ALL[random.below(8)]);
        let stone = |later: usize| record.moves.get(history.len() + later)?.point();
        let sign = color.sign() as f32;
        Lesson {
            size: record.size,
            played: stone(0).filter(|&point| board.is_legal(color, point)),
            reply: stone(1),
            ownership: inputs
                .0
                .iter()
                .map(|site| sign * f32::from(ending.ownership[site.point]) / 100.0)
                .collect(),
            inputs,
            komi: sign * komi(record),
            win: 0.5 + sign * (ending.win - 0.5),
        }
    }
}
