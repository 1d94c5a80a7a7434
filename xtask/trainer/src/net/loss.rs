//! How wrong the heads are, and which way the last block's cells should move.
//!
//! A game's outcome is a noisy lesson for its early positions. So each aims mostly at
//! what the network makes of the next position in its series, as in TD(lambda).

use std::fmt;

use go_board::Point;
use go_net::training::{Cell, Heads, Plane, Site, spread, squash};

use super::lessons::{Lesson, Outcome, Series};

/// The weights of the lessons, beside 1 for the move played.
const REPLY: f32 = 0.15;
/// For each point, times the board's lines.
const OWNERSHIP: f32 = 1.6;
pub(super) const WIN: f32 = 1.2;
/// How much of the next position's aim is kept, beside the network's view of it.
pub(super) const HINDSIGHT: f32 = 0.4;

/// Sums over lessons.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    lessons: f64,
    moves: f64,
    guessed: f64,
    guessed_by_patterns: f64,
    pub(super) policy: f64,
    ownership: f64,
    pub(super) win: f64,
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "first guess {:.1}% (patterns alone {:.1}%), move loss {:.3}, ownership error {:.4}, win loss {:.4}",
            100.0 * self.guessed / self.moves,
            100.0 * self.guessed_by_patterns / self.moves,
            self.policy / self.moves,
            self.ownership / self.lessons,
            self.win / self.lessons
        )
    }
}

/// The first of the highest.
fn highest(scores: impl Iterator<Item = f32>) -> usize {
    let best = scores
        .enumerate()
        .reduce(|best, it| if it.1 > best.1 { it } else { best });
    best.map_or(0, |it| it.0)
}

/// Turns log-odds into the slope of the loss, and returns the loss.
fn soften(scores: &mut [f32], right: Option<usize>, weight: f32) -> f32 {
    let Some(right) = right else {
        scores.fill(0.0);
        return 0.0;
    };
    let best = scores[highest(scores.iter().copied())];
    // The floor keeps slow subnormal numbers out of the sums.
    scores
        .iter_mut()
        .for_each(|it| *it = libm::expf((*it - best).max(-25.0)));
    let total: f32 = scores.iter().sum();
    let loss = -libm::logf(scores[right] / total);
    scores[right] -= total;
    scores.iter_mut().for_each(|it| *it *= weight / total);
    loss
}

/// Goes through a series from its end.
pub(super) struct Examiner<'a> {
    series: &'a Series,
    aim: Outcome,
    hindsight: f32,
}

impl Examiner<'_> {
    pub(super) fn new(series: &Series, hindsight: f32) -> Examiner<'_> {
        Examiner {
            series,
            aim: series.outcome.clone(),
            hindsight,
        }
    }

    /// Marks a lesson, adds to the heads' `slopes`, and sets `back` to the slope by `trunk`.
    #[inline(always)]
    pub(super) fn mark(
        &mut self,
        lesson: &Lesson,
        (heads, slopes): (&Heads, &mut Heads),
        trunk: &Plane,
        back: &mut Plane,
        marks: &mut Marks,
    ) {
        let (sites, lines, outcome) = (
            &lesson.inputs.0,
            self.series.size.lines(),
            &self.series.outcome,
        );
        let sign = lesson.color.sign() as f32;
        let (mut policy, mut reply, mut owned) = (Vec::new(), Vec::new(), Vec::new());
        let odds = |site: &Site| site.pattern_odds.unwrap_or(-1e4);
        for site in sites {
            let cell = trunk.cells[site.index].rectified();
            policy.push(odds(site) + cell.dot(&heads.policy));
            reply.push(cell.dot(&heads.reply));
            owned.push(sign * squash(cell.dot(&heads.ownership)));
        }
        let place = |point: Option<Point>| sites.iter().position(|site| Some(site.point) == point);
        let played = place(lesson.played);
        marks.lessons += 1.0;
        marks.moves += f64::from(played.is_some());
        marks.guessed += f64::from(played == Some(highest(policy.iter().copied())));
        marks.guessed_by_patterns += f64::from(played == Some(highest(sites.iter().map(odds))));
        marks.policy += f64::from(soften(&mut policy, played, 1.0));
        soften(&mut reply, place(lesson.reply), REPLY);

        let pooled = trunk.pooled();
        let doubt = pooled.dot(&heads.spread);
        let spread = spread(doubt, lines);
        let log_odds = ((owned.iter().sum::<f32>() - self.series.komi) / spread).clamp(-12.0, 12.0);
        let chance = 1.0 / (1.0 + libm::expf(-log_odds));
        marks.win -= f64::from(
            outcome.win * libm::logf(chance) + (1.0 - outcome.win) * libm::logf(1.0 - chance),
        );
        let by_odds = WIN * (chance - self.aim.win);
        self.aim.win = chance + self.hindsight * (self.aim.win - chance);
        let by_doubt = -by_odds * log_odds;
        slopes.spread.add(by_doubt, &pooled);
        // A sharp forecast that is wrong must not swamp a batch.
        let by_lead = by_odds / spread.max(0.25 * lines as f32);

        let area = sites.len() as f32;
        for (at, site) in sites.iter().enumerate() {
            let (miss, error) = (
                owned[at] - outcome.ownership[at],
                owned[at] - self.aim.ownership[at],
            );
            marks.ownership += f64::from(miss * miss / area);
            self.aim.ownership[at] = owned[at] - self.hindsight * error;
            let by_owner =
                sign * (OWNERSHIP / lines as f32 * error + by_lead * (1.0 - owned[at] * owned[at]));
            let (cell, mut slope) = (trunk.cells[site.index].rectified(), Cell::ZERO);
            slope.add(by_doubt / area, &heads.spread);
            for (by, head, sum) in [
                (policy[at], &heads.policy, &mut slopes.policy),
                (reply[at], &heads.reply, &mut slopes.reply),
                (by_owner, &heads.ownership, &mut slopes.ownership),
            ] {
                slope.add(by, head);
                sum.add(by, &cell);
            }
            back.cells[site.index] = super::slopes::gated(slope, &cell);
        }
    }
}
