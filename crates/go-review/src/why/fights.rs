//! Ladders, captures, life and cuts that differ between two moves.

use std::cmp::Reverse;

use go_board::{Board, Chain, Move, Point, PointSet};
use go_life::Status;
use go_recognize::Recognizer;
use go_tactics::{Ladders, Limits, Outcome, QuestionError, Reader, Reading};

use super::{Finding, Study};
use crate::tuning::{LIFE_NODES, LIFE_PLAYOUTS, STRENGTH_SWING, TACTICS_NODES};

/// The most chains, groups and pairs of chains that are read for one move.
const CHAINS_READ: usize = 8;
const GROUPS_READ: usize = 2;
const PAIRS_READ: usize = 6;
/// Fewer stones are a matter of capture, not of life.
const SMALLEST_GROUP: usize = 3;

fn reader() -> Reader {
    Reader::new(Limits::default().nodes(TACTICS_NODES))
}

/// The first move of a fight that was read out as a success.
fn success(reading: Result<Reading, QuestionError>) -> Option<Move> {
    let reading = reading.ok()?;
    (reading.outcome() == Some(Outcome::Succeeds)).then(|| reading.best_move())?
}

fn likely(reading: Result<Reading, QuestionError>, outcome: Outcome) -> bool {
    reading.is_ok_and(|reading| reading.guess() == outcome)
}

fn distance(stones: PointSet, point: Point) -> usize {
    let steps = stones.iter().map(|stone| stone.distance(point));
    steps.min().unwrap_or(usize::MAX)
}

impl Study<'_> {
    /// The chains within so many steps of either move or the reply, the largest first.
    fn chains_near(&self, steps: usize) -> Vec<Chain<'_>> {
        let centres = [
            self.of.better.point(),
            self.of.played.point(),
            self.of.reply,
        ];
        let is_near = |chain: &Chain| {
            (centres.iter().flatten()).any(|&centre| distance(chain.stones(), centre) <= steps)
        };
        let mut chains: Vec<_> = self.before.chains().filter(is_near).collect();
        chains.sort_by_key(|chain| (Reverse(chain.stone_count()), chain.stones().first()));
        chains
    }

    pub(super) fn ladder(&self) -> Option<Finding> {
        let (point, color) = (self.of.played.point()?, self.of.color);
        let after = &self.after_played;
        self.before.chains_beside(point).find_map(|chain| {
            let (stones, stone) = (chain.stones(), chain.anchor());
            if chain.color() == color {
                let runs = chain.liberty_count() == 1 && after.liberty_count(stone) == 2;
                let atari = Ladders::new(after).attack(stone).filter(|_| runs)?;
                return is_chased(after, stone, atari)
                    .then_some(Finding::RunsFromLadder { stones, atari });
            }
            let escape = after.chain(stone)?.last_liberty()?;
            // With three liberties at once it was a plain atari, and no ladder.
            let is_ladder = after.liberties_after(!color, escape).len() == 2
                && !Ladders::new(after).is_caught_after(!color, escape)
                && self.of.reply.is_none_or(|reply| reply == escape)
                && is_long_chase(after, stone, escape);
            is_ladder.then_some(Finding::BrokenLadder { stones, escape })
        })
    }

    pub(super) fn captures(&self) -> Vec<Finding> {
        let mut reader = reader();
        let mut chains = self.chains_near(2);
        chains.retain(|chain| {
            let liberties = self.after_played.liberty_count(chain.anchor());
            chain.liberty_count().min(liberties) <= 4 && self.is_at_stake(chain.stones())
        });
        let (played, better) = (&self.after_played, &self.after_better);
        let read = |chain: &Chain| {
            let (stones, stone) = (chain.stones(), chain.anchor());
            if chain.color() == self.of.color {
                let by = success(reader.attack(played, stone))?.point();
                return likely(reader.attack(better, stone), Outcome::Fails)
                    .then_some(Finding::Rescue { stones, by });
            }
            let is_caught = better.is_empty(stone)
                || (reader.defend(better, stone))
                    .is_ok_and(|it| it.outcome() == Some(Outcome::Fails));
            let in_ladder = (better.chain(stone).and_then(Chain::last_liberty))
                .is_some_and(|run| better.liberties_after(chain.color(), run).len() == 2)
                && Ladders::new(better).escape(stone).is_none();
            (is_caught && likely(reader.defend(played, stone), Outcome::Succeeds))
                .then_some(Finding::Capture { stones, in_ladder })
        };
        chains.iter().take(CHAINS_READ).filter_map(read).collect()
    }

    pub(super) fn lives(&self) -> Vec<Finding> {
        let limits = go_life::Limits::default()
            .with_nodes(LIFE_NODES)
            .with_playouts(LIFE_PLAYOUTS);
        let (mut seen, mut groups) = (PointSet::EMPTY, Vec::new());
        for chain in self.chains_near(3) {
            let group = self.seen.group_at(chain.anchor());
            let stones = group.map_or(chain.stones(), |group| group.stones());
            if !seen.intersects(stones)
                && stones.len() >= SMALLEST_GROUP
                && self.is_at_stake(chain.stones())
            {
                seen |= stones;
                groups.push((chain, stones));
            }
        }
        let read = |&(chain, stones): &(Chain, PointSet)| {
            let is_own = chain.color() == self.of.color;
            // For the mover: 0 is the worst fate, 1 a ko and 2 the best.
            let rank = |board| {
                let reading = go_life::read(board, chain.anchor(), !self.of.color, &limits).ok();
                let rank = match reading.as_ref().map_or(Status::Dead, |it| it.status()) {
                    Status::Alive | Status::Seki => 2 * u8::from(is_own),
                    Status::Dead => 2 * u8::from(!is_own),
                    Status::Ko { .. } => 1,
                    _ => return None,
                };
                Some((rank, reading.is_none_or(|it| it.is_proved())))
            };
            let (_, is_proved) = rank(&self.after_played).filter(|&(rank, _)| rank == 0)?;
            let (rank, is_also_proved) = rank(&self.after_better).filter(|&(rank, _)| rank > 0)?;
            // A guess about an open group needs a second opinion.
            let is_backed = (is_proved && is_also_proved)
                || self.of.ownership.is_some()
                || self.strength_differs(chain.anchor());
            is_backed.then_some(Finding::Life {
                stones,
                in_ko: rank == 1,
            })
        };
        groups.iter().take(GROUPS_READ).filter_map(read).collect()
    }

    /// Whether recognition agrees that the two moves leave this group very differently.
    fn strength_differs(&self, stone: Point) -> bool {
        let mut recognizer = Recognizer::new();
        let [played, better] = [&self.after_played, &self.after_better].map(|board| {
            let seen = recognizer.recognize(board, !self.of.color);
            seen.group_at(stone).map_or(0, |group| group.strength())
        });
        played.abs_diff(better) >= STRENGTH_SWING
    }

    /// A cut that one move allows or makes, and the other does not.
    pub(super) fn link(&self) -> Option<Finding> {
        let mut reader = reader();
        let (played, better) = (&self.after_played, &self.after_better);
        self.pairs()
            .into_iter()
            .take(PAIRS_READ)
            .find_map(|[a, b]| {
                let (ends, is_own) = ([a.stones(), b.stones()], a.color() == self.of.color);
                let (a, b) = (a.anchor(), b.anchor());
                if is_own {
                    let cut = success(reader.disconnect(played, a, b))?.point()?;
                    // A cut that the judge would not make is no reason.
                    let is_made = self.of.reply.is_none_or(|reply| reply.distance(cut) <= 1);
                    (is_made && likely(reader.disconnect(better, a, b), Outcome::Fails)).then_some(
                        Finding::Link {
                            ends,
                            cut: Some(cut),
                        },
                    )
                } else {
                    success(reader.connect(played, a, b))?;
                    likely(reader.connect(better, a, b), Outcome::Fails)
                        .then_some(Finding::Link { ends, cut: None })
                }
            })
    }

    /// Chains of one colour on either side of the better move or the reply, the pair
    /// with the most to lose first.
    fn pairs(&self) -> Vec<[Chain<'_>; 2]> {
        let (chains, mut pairs) = (self.chains_near(2), Vec::new());
        for (index, &a) in chains.iter().enumerate() {
            for &b in chains[index + 1..]
                .iter()
                .filter(|b| b.color() == a.color())
            {
                let reply = self.of.reply.filter(|_| a.color() == self.of.color);
                let is_between =
                    |point| distance(a.stones(), point) + distance(b.stones(), point) <= 3;
                let matters = |chain: Chain| self.gain(chain.stones()).is_none_or(|it| it >= 0.3);
                if self
                    .of
                    .better
                    .point()
                    .into_iter()
                    .chain(reply)
                    .any(is_between)
                    && (matters(a) || matters(b))
                {
                    pairs.push([a, b]);
                }
            }
        }
        pairs.sort_by_key(|[_, smaller]| Reverse(smaller.stone_count()));
        pairs
    }
}

/// Whether the chain, put in atari there, can run again with two liberties.
fn is_chased(board: &Board, stone: Point, atari: Point) -> bool {
    let (mut board, Some(color)) = (board.snapshot(), board.stone(stone)) else {
        return false;
    };
    board.play(!color, atari).is_ok()
        && (board.chain(stone).and_then(Chain::last_liberty))
            .is_some_and(|run| board.liberties_after(color, run).len() == 2)
}

/// Whether the chain, having run to `escape`, could be chased on as in a ladder.
fn is_long_chase(board: &Board, stone: Point, escape: Point) -> bool {
    let (mut board, Some(color)) = (board.snapshot(), board.stone(stone)) else {
        return false;
    };
    board.play(color, escape).is_ok()
        && (board.chain(stone).into_iter().flat_map(Chain::liberties))
            .any(|atari| is_chased(&board, stone, atari))
}
