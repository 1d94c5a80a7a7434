//! Our own playouts' speed and statistics.

use std::hint::black_box;
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use go_board::{Board, Color, Game, PointMap, Size};
use go_engine::Seed;
use go_eval::Position;
use go_mcts::{Dice, Learned, PlayoutPolicy};
use go_playout::{Batch, Instructions, Start};

/// Games in a batch, uniform and learned.
const BATCH: (usize, usize) = (16_384, 256);
/// Enough to know Black's wins in uniform playouts to about a tenth of a point.
const SAMPLE_BATCHES: usize = 12;
const KOMI: f64 = 6.5;

pub(crate) struct Bench {
    start: Start,
    position: Position,
    /// Those of uniform playouts; `None` for learned ones.
    instructions: Option<Instructions>,
}

/// Statistics of a fixed set of games, the same on every machine.
pub(crate) struct Sample {
    /// A policy does not say how long its games are.
    pub(crate) mean_moves: Option<f64>,
    pub(crate) black_wins: f64,
    pub(crate) signature: u64,
}

impl Bench {
    pub(crate) fn new(size: Size, instructions: Option<Instructions>) -> Bench {
        Bench {
            start: Start::new(&Board::new(size), Color::Black),
            position: Position::new(&Game::new(size), Color::Black),
            instructions,
        }
    }

    /// Each game's length, where it is known, and Black's lead.
    fn batch(&self, number: usize) -> Vec<(usize, i32)> {
        let mut stream = Seed::new("bench").stream("playouts", Color::Black, number);
        if let Some(instructions) = self.instructions {
            let batch = Batch::new(&self.start, BATCH.0).with_instructions(instructions);
            let results = batch.play(&mut stream);
            return results
                .playouts()
                .iter()
                .map(|it| (it.moves(), it.lead()))
                .collect();
        }
        let (mut dice, points) = (
            Dice::new(stream.word()),
            self.position.board().size().points(),
        );
        let lead = |owners: PointMap<i8>| points.iter().map(|it| i32::from(owners[it])).sum();
        (0..BATCH.1)
            .map(|_| (0, lead(Learned.play_out(&self.position, &mut dice))))
            .collect()
    }

    pub(crate) fn sample(&self) -> Sample {
        let (mut games, mut moves, mut wins, mut signature) =
            (0.0, 0, 0, 0xcbf2_9ce4_8422_2325_u64);
        for (length, lead) in (0..SAMPLE_BATCHES).flat_map(|number| self.batch(number)) {
            (games, moves) = (games + 1.0, moves + length);
            wins += usize::from(f64::from(lead) > KOMI);
            // FNV-1a over each game's length and score.
            for value in [length as u64, lead as u64] {
                signature = (signature ^ value).wrapping_mul(0x100_0000_01b3);
            }
        }
        Sample {
            mean_moves: self.instructions.map(|_| moves as f64 / games),
            black_wins: wins as f64 / games,
            signature,
        }
    }

    /// Playouts per wall-clock second on several threads.
    pub(crate) fn play_together(&self, time: Duration, threads: usize) -> f64 {
        thread::scope(|scope| {
            let workers: Vec<_> = (0..threads)
                .map(|_| scope.spawn(|| self.play_for(time).1))
                .collect();
            workers
                .into_iter()
                .map(|worker| worker.join().expect("playouts do not panic"))
                .sum()
        })
    }

    /// Playouts per CPU second and per wall-clock second.
    pub(crate) fn play_for(&self, time: Duration) -> (f64, f64) {
        let (wall, cpu) = (Instant::now(), ThreadTime::now());
        let (mut batches, mut games) = (0, 0.0);
        while batches == 0 || wall.elapsed() < time {
            games += black_box(self.batch(batches)).len() as f64;
            batches += 1;
        }
        (
            games / cpu.elapsed().as_secs_f64(),
            games / wall.elapsed().as_secs_f64(),
        )
    }
}
