//! Adding games up, in any order, without keeping them.

use std::collections::BTreeMap;

use go_board::Color;

use crate::duplicates::{Duplicates, mix};
use crate::entry::{Ending, Entry, Winner};
use crate::header::{EngineId, Header};
use crate::schedule::Schedule;
use crate::stats::{Pairs, ratings};
use crate::{
    Conditions, Endings, EngineReport, Error, FaultReport, Gaps, PairingReport, Report, Results,
    Shard, SprtReport,
};

/// The report spells out this many faults, and only counts the rest.
const FAULTS_LISTED: usize = 20;

/// A set of game numbers, at one bit each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbers(Vec<u64>);

impl Numbers {
    pub(crate) fn contains(&self, number: u64) -> bool {
        let word = self.0.get((number / 64) as usize);
        word.is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        let word = (number / 64) as usize;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
    }
}

#[derive(Debug)]
struct Player {
    id: EngineId,
    /// Tells apart the two sides of a match of one engine against itself.
    copy: usize,
    results: Results,
    faults: u64,
    moves: u64,
    cpu_ns: u128,
}

/// The games between two players, as the earlier entered sees them.
#[derive(Clone, Copy, Debug, Default)]
struct Meeting {
    as_black: Results,
    as_white: Results,
    pairs: Pairs,
}

/// The games of any number of matches under the same conditions.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    players: Vec<Player>,
    meetings: BTreeMap<[usize; 2], Meeting>,
    by_black: Results,
    endings: Endings,
    duplicates: Duplicates,
    faults: Vec<FaultReport>,
    referee_faults: u64,
    referee_fault: Option<(u64, String)>,
    missing: Gaps,
    repeated: Gaps,
    sprt: Option<SprtReport>,
}

/// One match's way into a [`Tally`].
#[derive(Debug)]
pub(crate) struct Feed {
    schedule: Schedule,
    players: Vec<usize>,
    seen: Numbers,
    /// The first game to arrive of each open pair: its players and half points.
    halves: BTreeMap<u64, ([usize; 2], usize)>,
    /// A sequential test takes games in order, so that where it stops does not
    /// depend on which finished first. These came early.
    waiting: BTreeMap<u64, Entry>,
    next: u64,
    tested: Pairs,
    sprt: Option<SprtReport>,
}

impl Feed {
    pub(crate) fn new(header: &Header, tally: &mut Tally) -> Feed {
        let mut players = Vec::new();
        for (index, id) in header.engines.iter().enumerate() {
            let same = |other: &EngineId| other.identity() == id.identity();
            let copy = header.engines[..index]
                .iter()
                .filter(|other| same(other))
                .count();
            let known = tally
                .players
                .iter()
                .position(|known| same(&known.id) && known.copy == copy);
            players.push(known.unwrap_or_else(|| {
                tally.players.push(Player {
                    id: id.clone(),
                    copy,
                    results: Results::default(),
                    faults: 0,
                    moves: 0,
                    cpu_ns: 0,
                });
                tally.players.len() - 1
            }));
        }
        Feed {
            schedule: header.schedule(),
            players,
            seen: Numbers::default(),
            halves: BTreeMap::new(),
            waiting: BTreeMap::new(),
            next: 1,
            tested: Pairs::default(),
            sprt: header.sprt.map(|test| SprtReport::new(test, 0.0)),
        }
    }

    pub(crate) fn seen(&self) -> &Numbers {
        &self.seen
    }

    pub(crate) fn sprt(&self) -> Option<SprtReport> {
        self.sprt
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict.is_some())
    }

    pub(crate) fn add(&mut self, entry: Entry, tally: &mut Tally) {
        if self.seen.contains(entry.game) {
            return tally.repeated.add(entry.game);
        }
        self.seen.insert(entry.game);
        let Some(test) = self.sprt.map(|sprt| sprt.test) else {
            self.count(entry, tally);
            return;
        };
        self.waiting.insert(entry.game, entry);
        while !self.is_decided()
            && let Some(entry) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            if let Some(half_points) = self.count(entry, tally) {
                self.tested.add_pair(half_points);
                self.sprt = Some(SprtReport::new(
                    test,
                    test.log_likelihood_ratio(&self.tested),
                ));
            }
        }
    }

    /// Returns the first engine's half points if this game completes a pair.
    fn count(&mut self, entry: Entry, tally: &mut Tally) -> Option<usize> {
        let engines = self.schedule.fixture(entry.game)?.engines;
        let [black, white] = Color::BOTH.map(|color| self.players[engines[color]]);
        let (pairing, pair) = ([black.min(white), black.max(white)], (entry.game - 1) / 2);
        let color = if black < white {
            Color::Black
        } else {
            Color::White
        };
        let half_points = entry.winner.half_points(color);
        tally.add_game([black, white], entry);
        let meeting = tally.meetings.entry(pairing).or_default();
        match color {
            Color::Black => meeting.as_black.record(half_points),
            Color::White => meeting.as_white.record(half_points),
        }
        let Some((_, earlier)) = self.halves.remove(&pair) else {
            self.halves.insert(pair, (pairing, half_points));
            return None;
        };
        let both = earlier + half_points;
        meeting.pairs.add_pair(both);
        Some(if self.players[0] == pairing[0] {
            both
        } else {
            4 - both
        })
    }

    /// Counts what is left over, and notes which of the shard's games never came.
    pub(crate) fn close(mut self, shard: Shard, tally: &mut Tally) {
        if !self.is_decided() {
            for entry in std::mem::take(&mut self.waiting).into_values() {
                self.count(entry, tally);
            }
            let numbers = self.schedule.fixtures(shard).map(|fixture| fixture.number);
            for number in numbers.filter(|&number| !self.seen.contains(number)) {
                tally.missing.add(number);
            }
        }
        for (pairing, half_points) in self.halves.into_values() {
            tally
                .meetings
                .entry(pairing)
                .or_default()
                .pairs
                .add_single(half_points);
        }
        tally.sprt = self.sprt;
    }
}

impl Tally {
    fn add_game(&mut self, players: [usize; 2], entry: Entry) {
        self.by_black.record(entry.winner.half_points(Color::Black));
        let pairing = mix((players[0] as u64) << 32 | players[1] as u64);
        self.duplicates.add(entry.fingerprint ^ pairing);
        *match entry.ending {
            Ending::Counted => &mut self.endings.counted,
            Ending::Resigned => &mut self.endings.resigned,
            Ending::PlayedOut => &mut self.endings.played_out,
            Ending::Refereed => &mut self.endings.refereed,
            Ending::MoveLimit => &mut self.endings.move_limit,
            Ending::Fault => &mut self.endings.fault,
        } += 1;
        for (color, player) in Color::BOTH.into_iter().zip(players) {
            let player = &mut self.players[player];
            player.results.record(entry.winner.half_points(color));
            player.moves += u64::from(entry.side(color).moves);
            player.cpu_ns += u128::from(entry.side(color).cpu_ns);
        }
        if let Some(fault) = entry.fault {
            let engine = players[usize::from(entry.winner == Winner::Black)];
            self.players[engine].faults += 1;
            self.faults.push(FaultReport {
                game: entry.game,
                engine,
                kind: fault.kind,
                message: fault.message,
            });
            self.faults.sort_by_key(|fault| fault.game);
            self.faults.truncate(FAULTS_LISTED);
        }
        if let Some(message) = entry.referee_fault {
            self.referee_faults += 1;
            self.referee_fault = self
                .referee_fault
                .take()
                .into_iter()
                .chain([(entry.game, message)])
                .min();
        }
    }

    /// The first engine's results, and everyone's faults.
    pub(crate) fn running_score(&self) -> (Results, u64) {
        (self.players[0].results, self.endings.fault)
    }

    pub(crate) fn report(self, conditions: Conditions) -> Result<Report, Error> {
        let pairs: Vec<_> = self
            .meetings
            .iter()
            .map(|(&pairing, met)| (pairing, met.pairs))
            .collect();
        let names = distinct_names(self.players.iter().map(|player| &player.id));
        let rated = self
            .players
            .iter()
            .zip(names)
            .zip(ratings(self.players.len(), &pairs));
        let engines = rated.map(|((player, name), elo)| EngineReport {
            name,
            spec: player.id.spec.clone(),
            revision: player.id.revision,
            results: player.results,
            faults: player.faults,
            elo,
            moves: player.moves,
            cpu_seconds_per_move: (player.moves > 0)
                .then(|| player.cpu_ns as f64 / 1e9 / player.moves as f64),
        });
        let pairings = self.meetings.iter().map(|(&engines, met)| PairingReport {
            engines,
            results: met.as_black + met.as_white,
            as_black: met.as_black,
            as_white: met.as_white,
            pairs: met.pairs.counts(),
            win_rate: met.pairs.win_rate(),
            elo: met.pairs.win_rate().to_elo(),
        });
        Ok(Report {
            version: crate::header::VERSION,
            conditions,
            games: self.by_black.games(),
            black: self.by_black,
            engines: engines.collect(),
            pairings: pairings.collect(),
            endings: self.endings,
            duplicates: self
                .duplicates
                .count()
                .map_err(Error::at(&std::env::temp_dir()))?,
            faults: self.faults,
            referee_faults: self.referee_faults,
            referee_fault: self
                .referee_fault
                .map(|(game, message)| format!("game {game}: {message}")),
            missing: self.missing,
            repeated: self.repeated,
            sprt: self.sprt,
        })
    }
}

/// The engines' names, with `#2` and so on after any that an earlier one has.
pub(crate) fn distinct_names<'a>(ids: impl Iterator<Item = &'a EngineId>) -> Vec<String> {
    let mut uses = BTreeMap::new();
    ids.map(|id| {
        match *uses
            .entry(&id.name)
            .and_modify(|uses| *uses += 1)
            .or_insert(1)
        {
            1 => id.name.clone(),
            nth => format!("{} #{nth}", id.name),
        }
    })
    .collect()
}
