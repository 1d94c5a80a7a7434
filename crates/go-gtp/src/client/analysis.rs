//! A program's opinion of a position: its candidates, their numbers, and ownership.

use std::time::Duration;

use go_board::{Move, PointMap};
use go_engine::{Candidate, Decision, Request};

use super::process::Process;
use super::sync::letter;
use super::wire::Exchange;
use super::{Client, ClientError, Fault};

/// An analysis has no end of its own, so one without a budget stops here.
const DEFAULT_VISITS: u64 = 200;
pub(super) const INTERVAL_CENTISECONDS: u32 = 5;
/// A search that reports no new visit for this long has read the position out.
const STALLED: Duration = Duration::from_secs(10);

impl Client {
    /// Asks for the program's candidates without playing one: by `kata-analyze`, else
    /// by `lz-analyze`. The request's budget counts visits. `None` if the program has neither.
    pub(super) fn analyse(&mut self, request: &Request) -> Result<Option<Decision>, ClientError> {
        let patience = self.prepare(request)?;
        let (name, options, certain) = if self.knows("kata-analyze") {
            ("kata-analyze", " ownership true", 1.0)
        } else if self.knows("lz-analyze") {
            ("lz-analyze", "", 10_000.0)
        } else {
            return Ok(None);
        };
        let color = letter(request.color());
        let command = format!("{name} {color} {INTERVAL_CENTISECONDS}{options}");
        let budget = request.budget().unwrap_or(DEFAULT_VISITS);
        let mut last_growth = (0, Duration::ZERO);
        let is_enough = |visits, elapsed: Duration| {
            if visits > last_growth.0 {
                last_growth = (visits, elapsed);
            }
            // The visit to the position itself is counted under no move.
            visits >= budget.saturating_sub(1).max(1) || elapsed - last_growth.1 >= STALLED
        };
        self.exchange(&command, &patience, |exchange, process| {
            let line = stream(exchange, process, is_enough)?;
            read_report(&line, request, certain).ok_or_else(|| Fault::garbage(&line))
        })
        .map(Some)
    }
}

/// Follows a streaming analysis until its visits and time are enough, and gives the
/// last report.
pub(super) fn stream(
    exchange: &mut Exchange,
    process: &Process,
    mut is_enough: impl FnMut(u64, Duration) -> bool,
) -> Result<String, Fault> {
    let first = exchange.first_line()?;
    if first.starts_with('?') {
        return exchange.rest(first);
    }
    let (mut latest, mut stopped) = (first, false);
    loop {
        let line = exchange.line()?;
        if line.is_empty() {
            break;
        }
        if !stopped {
            let visits = fields(&line, "visits").filter_map(|visits| visits.parse().ok());
            stopped = is_enough(visits.fold(0, u64::saturating_add), exchange.elapsed());
            latest = line;
            if stopped {
                // Any command ends the analysis.
                process.write_line("protocol_version");
            }
        }
    }
    if stopped {
        exchange.response()?;
    }
    Ok(latest)
}

/// The word after each `key`.
pub(super) fn fields<'a>(line: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let pairs = line.split_whitespace().zip(line.split_whitespace().skip(1));
    pairs
        .filter(move |&(word, _)| word == key)
        .map(|(_, value)| value)
}

/// What a report says of each move, best first.
pub(super) fn infos(line: &str) -> Vec<&str> {
    let mut infos: Vec<_> = line.split("info ").skip(1).collect();
    infos.sort_by_key(|info| fields(info, "order").next()?.parse::<u32>().ok());
    infos
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// `certain` is the number that the program writes for a probability of 1.
fn read_report(line: &str, request: &Request, certain: f64) -> Option<Decision> {
    let mut candidates = Vec::new();
    for info in infos(line) {
        let field = |key| fields(info, key).next();
        let share = |key| Some((number(field(key)?)? / certain).clamp(0.0, 1.0));
        let mut candidate = Candidate::new(field("move")?.parse().ok()?);
        candidate.visits = field("visits")?.parse().ok()?;
        candidate.win_permille = share("winrate").map(|share| (1000.0 * share).round() as u16);
        candidate.prior = share("prior");
        candidate.lead = field("scoreLead").or(field("scoreMean")).and_then(number);
        candidate.variation = after(info, "pv")
            .map_while(|word| word.parse().ok())
            .collect();
        // The program may have other rules on repetition and suicide.
        if request.game().check(request.color(), candidate.mv).is_ok() {
            candidates.push(candidate);
        }
    }
    let best = candidates.first().map_or(Move::Pass, |best| best.mv);
    let visits = candidates.iter().map(|candidate| candidate.visits);
    let decision = Decision::play(best)
        .with_work(visits.fold(0, u64::saturating_add))
        .with_candidates(candidates);

    // Ownership is the mover's, in rows from the top.
    let shares: Vec<f64> = after(line, "ownership").map_while(number).collect();
    let size = request.game().size();
    if shares.len() != size.area() {
        return Some(decision);
    }
    let mut ownership = PointMap::default();
    for (point, share) in size.rows().flatten().zip(shares) {
        let share = share.clamp(-1.0, 1.0) * f64::from(request.color().sign());
        ownership[point] = (1000.0 * share).round() as i16;
    }
    Some(decision.with_ownership(ownership))
}

fn after<'a>(line: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let words = line.split_whitespace();
    words.skip_while(move |&word| word != key).skip(1)
}
