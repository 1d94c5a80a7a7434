//! Our own playouts' speed and statistics.

use std::hint::black_box;
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use go_board::{Board, Color, Komi, Size};
use go_engine::Seed;
use go_playout::{Batch, Instructions, Results, Start};

const BATCH: usize = 16_384;
/// Enough to know Black's wins to about a tenth of a point.
const SAMPLE_BATCHES: usize = 12;
const KOMI: Komi = Komi::from_halves(13);

pub(crate) struct Bench {
    start: Start,
    instructions: Instructions,
}

/// Statistics of a fixed set of games, the same on every machine.
pub(crate) struct Sample {
    pub(crate) mean_moves: f64,
    pub(crate) black_wins: f64,
    pub(crate) signature: u64,
}

impl Bench {
    pub(crate) fn new(size: Size, instructions: Instructions) -> Bench {
        Bench {
            start: Start::new(&Board::new(size), Color::Black),
            instructions,
        }
    }

    fn batch(&self, number: usize) -> Results {
        let mut stream = Seed::new("bench").stream("playouts", Color::Black, number);
        Batch::new(&self.start, BATCH)
            .with_instructions(self.instructions)
            .play(&mut stream)
    }

    pub(crate) fn sample(&self) -> Sample {
        let (mut moves, mut wins, mut signature) = (0, 0, 0xcbf2_9ce4_8422_2325_u64);
        for number in 0..SAMPLE_BATCHES {
            for playout in self.batch(number).playouts() {
                moves += playout.moves();
                wins += usize::from(playout.winner(KOMI) == Some(Color::Black));
                // FNV-1a over each game's length and score.
                for value in [playout.moves() as u64, playout.lead() as u64] {
                    signature = (signature ^ value).wrapping_mul(0x100_0000_01b3);
                }
            }
        }
        let games = (SAMPLE_BATCHES * BATCH) as f64;
        Sample {
            mean_moves: moves as f64 / games,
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
        let mut batches = 0;
        while batches == 0 || wall.elapsed() < time {
            black_box(self.batch(batches));
            batches += 1;
        }
        let games = (batches * BATCH) as f64;
        (
            games / cpu.elapsed().as_secs_f64(),
            games / wall.elapsed().as_secs_f64(),
        )
    }
}
