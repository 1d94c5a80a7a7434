//! Sharing playouts among the root moves by successive halving: every move gets a
//! few, then the better half gets as many again, and so on down to the last two.

use std::time::Duration;

use go_board::{Color, Komi, Margin, Move};
use go_engine::{Candidate, Decision, Request, Stream};
use go_playout::{Batch, Playout, Start};

use crate::ending::area_handicap;

use crate::workers;

/// The counter of playouts that hit the move cap.
pub(crate) const CAPPED: &str = "capped";
/// The counter of moves that the search chose among.
pub(crate) const ROOT_MOVES: &str = "root_moves";

/// What owning the whole board is worth beside a win. It tells moves apart when
/// they have few playouts, or when all win or all lose.
const LEAD_WEIGHT: f64 = 0.5;
/// A budget above this is spent in several halvings, each four times the last, so
/// that a search cut short by the clock has finished one.
const FIRST_HALVING: u64 = 40_000;
/// Playouts in a batch, times the points of the board: some milliseconds of work.
const BATCH_POINTS: usize = 1 << 20;
/// Batches grow from one game a lane, so that a nearly empty clock is kept too.
const FIRST_BATCH: usize = 512;

/// One root move's playouts, from the mover's side.
#[derive(Clone, Copy)]
struct Arm {
    mv: Move,
    visits: u64,
    /// Two for a win and one for a draw.
    half_wins: u64,
    lead: i64,
}

/// The playouts of one decision.
pub(crate) struct Search<'a> {
    request: &'a Request<'a>,
    start: Start,
    handicap: i32,
    komi: Komi,
    stream: Stream,
    threads: usize,
    arms: Vec<Arm>,
    batches: u64,
    playouts: u64,
    capped: u64,
    /// Spent on other threads.
    pub(crate) cpu: Duration,
}

/// A batch that is planned but not yet played.
struct Planned {
    number: u64,
    /// The arm of each game.
    arms: Vec<usize>,
    moves: Vec<Move>,
}

impl<'a> Search<'a> {
    /// Searches these moves, which must be legal, with up to `budget` playouts.
    pub(crate) fn run(
        request: &'a Request,
        mut moves: Vec<Move>,
        budget: u64,
        threads: usize,
    ) -> Search<'a> {
        let (game, mut stream) = (request.game(), request.stream("mc"));
        // Ties, and the moves that a small budget never reaches, then favour no corner.
        stream.shuffle(&mut moves);
        let mut search = Search {
            request,
            start: Start::new(game.board(), request.color()),
            handicap: area_handicap(game),
            komi: game.komi(),
            stream,
            threads,
            arms: moves
                .into_iter()
                .map(|mv| Arm {
                    mv,
                    visits: 0,
                    half_wins: 0,
                    lead: 0,
                })
                .collect(),
            batches: 0,
            playouts: 0,
            capped: 0,
            cpu: Duration::ZERO,
        };
        let totals = std::iter::successors(Some(budget), |&total| {
            (total > FIRST_HALVING).then_some(total / 4)
        });
        for total in totals.collect::<Vec<_>>().into_iter().rev() {
            search.halve_until(total);
        }
        search
    }

    fn is_spent(&self) -> bool {
        self.playouts > 0 && self.request.is_spent(self.playouts)
    }

    fn halve_until(&mut self, total: u64) {
        let mut running: Vec<usize> = (0..self.arms.len()).collect();
        while !running.is_empty() && self.playouts < total && !self.is_spent() {
            let rounds_left = running.len().max(2).next_power_of_two().ilog2();
            let left = total - self.playouts;
            self.play_round(
                &running,
                (left / u64::from(rounds_left))
                    .max(running.len() as u64)
                    .min(left),
            );
            running.sort_by(|&a, &b| {
                self.value(&self.arms[b])
                    .total_cmp(&self.value(&self.arms[a]))
            });
            running.truncate(running.len().div_ceil(2));
        }
    }

    /// Deals `games` playouts round the running arms. Batches do not depend on the
    /// number of threads, and a search stops only between them.
    fn play_round(&mut self, running: &[usize], games: u64) {
        let largest = BATCH_POINTS / self.start.board().size().area().max(64);
        let before = self.playouts;
        // Only the last batch feels a caller's budget, so a budget replays a stop.
        let games = games.min(
            self.request
                .budget()
                .map_or(games, |budget| budget.max(1) - before),
        );
        let mut dealt = 0;
        while dealt < games && !self.is_spent() {
            let mut wave = Vec::new();
            while dealt < games && wave.len() < self.threads {
                let count =
                    ((before + dealt).clamp(FIRST_BATCH as u64, largest as u64)).min(games - dealt);
                let from = (dealt % running.len() as u64) as usize;
                let arms: Vec<usize> = running
                    .iter()
                    .copied()
                    .cycle()
                    .skip(from)
                    .take(count as usize)
                    .collect();
                wave.push(Planned {
                    number: self.batches,
                    moves: arms.iter().map(|&arm| self.arms[arm].mv).collect(),
                    arms,
                });
                (self.batches, dealt) = (self.batches + 1, dealt + count);
            }
            let (start, stream) = (&self.start, &self.stream);
            let play = |planned: &Planned| {
                Batch::after(start, &planned.moves)
                    .map(|batch| batch.play(&mut stream.child(planned.number)))
            };
            for (planned, results) in wave.iter().zip(workers::run(&wave, play, &mut self.cpu)) {
                let results = results.expect("root moves are legal");
                planned
                    .arms
                    .iter()
                    .zip(results.playouts())
                    .for_each(|(&arm, &playout)| self.record(arm, playout));
            }
            self.request.report(|| self.decision());
        }
    }

    fn record(&mut self, arm: usize, playout: Playout) {
        let (color, lead, arm) = (
            self.request.color(),
            playout.lead() - self.handicap,
            &mut self.arms[arm],
        );
        arm.visits += 1;
        arm.lead += i64::from(lead * color.sign());
        arm.half_wins += Margin::new(lead, self.komi)
            .winner()
            .map_or(1, |winner| 2 * u64::from(winner == color));
        self.playouts += 1;
        self.capped += u64::from(playout.capped());
    }

    fn value(&self, arm: &Arm) -> f64 {
        if arm.visits == 0 {
            return f64::MIN;
        }
        let lead = arm.lead as f64 / self.start.board().size().area() as f64;
        (arm.half_wins as f64 / 2.0 + LEAD_WEIGHT * lead) / arm.visits as f64
    }

    /// The best move so far. Arms are ranked by a lower bound on their value, so
    /// that one which was dropped early cannot win on luck.
    pub(crate) fn decision(&self) -> Decision {
        let bound = |arm: &Arm| self.value(arm) - 1.0 / (arm.visits as f64).sqrt();
        let mut ranked: Vec<&Arm> = self.arms.iter().filter(|arm| arm.visits > 0).collect();
        ranked.sort_by(|a, b| bound(b).total_cmp(&bound(a)));
        let komi =
            Margin::new(0, self.komi).lead(Color::Black) * f64::from(self.request.color().sign());
        let candidate = |arm: &&Arm| {
            let mut candidate = Candidate::new(arm.mv);
            candidate.visits = arm.visits;
            candidate.win_permille = Some((arm.half_wins * 500 / arm.visits) as u16);
            candidate.lead = Some(arm.lead as f64 / arm.visits as f64 + komi);
            candidate.variation = vec![arm.mv];
            candidate.reason = format!(
                "wins {}% of {} random games",
                arm.half_wins * 50 / arm.visits,
                arm.visits
            );
            candidate
        };
        let candidates: Vec<Candidate> = ranked.iter().map(candidate).collect();
        let (mv, reason) = candidates
            .first()
            .map_or((Move::Pass, String::new()), |best| {
                (best.mv, format!("{} {}", best.mv, best.reason))
            });
        Decision::play(mv)
            .with_reason(reason)
            .with_candidates(candidates)
            .with_work(self.playouts)
            .with_counter(CAPPED, self.capped)
            .with_counter(ROOT_MOVES, self.arms.len() as u64)
    }
}
