//! Captures, life and cuts that differ between two moves.

use std::cmp::Reverse;

use go_board::{Board, Chain, Color, Point, PointSet};
use go_life::Status;
use go_tactics::{Ladders, Limits, Outcome, Reader};

use crate::study::{Branch, Study, distance};
use crate::tuning::{IN_DANGER, LIFE_NODES, LIFE_PLAYOUTS, SWING, TACTICS_NODES};
use crate::{Claim, Fate};

/// The most groups, and pairs of chains, that are read for one move.
const GROUPS_READ: usize = 3;
const PAIRS_READ: usize = 6;
/// Fewer stones are a matter of capture, not of life.
const SMALLEST_GROUP: usize = 3;
/// A chain with more liberties is not read for capture.
const MOST_LIBERTIES: usize = 4;
/// The points that must change hands where nothing is read out.
const LEAST_STAKE: f64 = 1.5;

/// What the better move does to some stones: the mover's are helped, the opponent's harmed.
pub(crate) struct Fight {
    pub(crate) stones: PointSet,
    pub(crate) kind: Kind,
    /// Their fate after the better move.
    pub(crate) claim: Option<Claim>,
    /// The opposite one after the other.
    pub(crate) otherwise: Option<Claim>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Capture,
    Ladder,
    Life,
    Ko,
    /// Two chains, each named by a stone.
    Link(Point, Point),
    /// The judge sees them change, and the readers do not settle it.
    Pressure,
}

fn reader() -> Reader {
    Reader::new(Limits::default().nodes(TACTICS_NODES))
}

impl Study<'_> {
    /// The fate of `color`'s chain on this board by capture search, with the opponent to move.
    pub(crate) fn read_capture(&self, board: &Board, color: Color, stone: Point) -> Option<Fate> {
        let reading = match board.liberty_count(stone) {
            _ if board.stone(stone) != Some(color) => return Some(Fate::Dead),
            liberties if liberties > MOST_LIBERTIES => return Some(Fate::Alive),
            _ if color == self.color => reader().attack(board, stone),
            _ => reader().defend(board, stone),
        };
        let reading = reading.ok()?;
        let [death, life] = match color == self.color {
            true => [Outcome::Succeeds, Outcome::Fails],
            false => [Outcome::Fails, Outcome::Succeeds],
        };
        // An escape can seldom be read to its end.
        (reading.outcome() == Some(death))
            .then_some(Fate::Dead)
            .or((reading.guess() == life).then_some(Fate::Alive))
    }

    /// The same by the life-and-death reader.
    pub(crate) fn read_life(&self, board: &Board, stone: Point) -> Status {
        if self.stop.is_raised() {
            return Status::Unknown;
        }
        let limits = go_life::Limits::default()
            .with_nodes(LIFE_NODES)
            .with_playouts(LIFE_PLAYOUTS);
        match go_life::read(board, stone, !self.color, &limits).map(|it| it.status()) {
            Ok(Status::Seki) => Status::Alive,
            status => status.unwrap_or(Status::Dead),
        }
    }

    /// The claim that these stones are dead, or alive, if the judge and a reader agree on it.
    pub(crate) fn confirm(&self, branch: &Branch, stones: PointSet, fate: Fate) -> Option<Claim> {
        let (color, stone) = (self.owner(stones), landmark(stones)?);
        let claim = branch.claim(color, stones, fate)?;
        let is_caught = self.read_capture(&branch.board, color, stone) == Some(Fate::Dead);
        let life = || self.read_life(&branch.board, stone);
        let holds = match fate {
            Fate::Dead => is_caught || life() == Status::Dead,
            _ => !is_caught && life() == Status::Alive,
        };
        holds.then_some(claim)
    }

    /// The chains within so many steps of either move or the reply, the largest first.
    fn chains_near(&self, steps: usize) -> Vec<Chain<'_>> {
        let centres = [
            self.better.mv.point(),
            self.played.mv.point(),
            self.played.reply(),
        ];
        let is_near = |chain: &Chain| {
            (centres.iter().flatten()).any(|&centre| distance(chain.stones(), centre) <= steps)
        };
        let mut chains: Vec<_> = self.before.chains().filter(is_near).collect();
        chains.sort_by_key(|chain| (Reverse(chain.stone_count()), chain.stones().first()));
        chains
    }

    /// Stones of one colour whose fortunes move together, those with most at stake first. A
    /// judge without ownership leaves each chain nearby a suspect.
    fn groups_at_stake(&self) -> Vec<PointSet> {
        let near = self.chains_near(3);
        let near = near.iter().map(|chain| chain.stones());
        if self.swing(self.before.occupied()).is_none() {
            return near.take(2 * GROUPS_READ).collect();
        }
        let near: PointSet = near.flatten().collect();
        let mut groups = Vec::new();
        for color in Color::BOTH {
            let chains = self.before.stones(color).components();
            let moved: PointSet = chains
                .filter(|&it| self.swing(it) >= Some(SWING))
                .flatten()
                .collect();
            let halo = moved | moved.adjacent() & self.before.empty_points();
            groups.extend(
                halo.components()
                    .map(|it| it & moved)
                    .filter(|it| it.intersects(near)),
            );
        }
        let stake = |group: &PointSet| self.gain(*group).unwrap_or_default();
        groups.sort_by(|a, b| stake(b).total_cmp(&stake(a)));
        groups.truncate(GROUPS_READ);
        groups
    }

    /// What the better move does for or against stones, those that are read out first.
    pub(crate) fn fights(&self) -> Vec<Fight> {
        let groups = self.groups_at_stake().into_iter();
        let mut fights: Vec<Fight> = groups.filter_map(|group| self.fight(group)).collect();
        fights.extend(self.link());
        fights.sort_by_key(|it| it.kind == Kind::Pressure);
        let mut seen = PointSet::EMPTY;
        fights.retain(|fight| {
            let is_new = !seen.intersects(fight.stones);
            seen |= fight.stones;
            is_new
        });
        fights
    }

    fn fight(&self, group: PointSet) -> Option<Fight> {
        let color = self.owner(group);
        let [fate, opposite] = match color == self.color {
            true => [Fate::Alive, Fate::Dead],
            false => [Fate::Dead, Fate::Alive],
        };
        let is_decided = |&chain: &PointSet| {
            self.better.claim(color, chain, fate).is_some()
                && self.played.favour(chain).is_none_or(|it| it < IN_DANGER)
        };
        let decided: PointSet = group.components().filter(is_decided).flatten().collect();
        let read_out = (2 * decided.len() > group.len()).then(|| {
            // Stones with room for an eye live or die, even if they could be read to their capture.
            let room = self.before.empty_points() - self.before.stones(!color).adjacent();
            let is_inside = |it: Point| {
                self.before
                    .neighbours(it)
                    .filter(|&at| decided.contains(at))
                    .count()
                    >= 2
            };
            let (life, capture) = (|| self.life(decided, fate), || self.capture(decided, fate));
            match room.iter().any(is_inside) {
                true => life().or_else(capture),
                false => capture().or_else(life),
            }
        });
        let Some((kind, stones)) = read_out.flatten() else {
            return (self.gain(group)? >= LEAST_STAKE).then_some(Fight {
                stones: group,
                kind: Kind::Pressure,
                claim: None,
                otherwise: None,
            });
        };
        let otherwise = match kind {
            Kind::Capture | Kind::Ladder => self.played.claim(color, stones, opposite),
            _ => self.confirm(&self.played, stones, opposite),
        };
        // Without ownership, only the readers can tell that the move made the difference.
        (otherwise.is_some() || self.swing(stones).is_some()).then(|| Fight {
            stones,
            kind,
            claim: self
                .better
                .claim(color, stones, fate)
                .filter(|_| kind != Kind::Ko),
            otherwise,
        })
    }

    /// The chains that are caught after one move and not after the other, if they are most of
    /// the group.
    fn capture(&self, group: PointSet, fate: Fate) -> Option<(Kind, PointSet)> {
        let color = self.owner(group);
        let differs = |chain: &PointSet| {
            let read = |it: &Branch| self.read_capture(&it.board, color, chain.first()?);
            read(&self.better) == Some(fate) && read(&self.played).is_some_and(|it| it != fate)
        };
        let stones: PointSet = group.components().filter(differs).flatten().collect();
        let (stone, board) = (landmark(stones)?, &self.better.board);
        let is_ladder = fate == Fate::Dead
            && (board.chain(stone).and_then(Chain::last_liberty))
                .is_some_and(|run| board.liberties_after(color, run).len() == 2)
            && Ladders::new(board).escape(stone).is_none();
        let kind = if is_ladder {
            Kind::Ladder
        } else {
            Kind::Capture
        };
        (2 * stones.len() > group.len()).then_some((kind, stones))
    }

    fn life(&self, group: PointSet, fate: Fate) -> Option<(Kind, PointSet)> {
        let stone = landmark(group).filter(|_| group.len() >= SMALLEST_GROUP)?;
        match (self.read_life(&self.better.board, stone), fate) {
            (Status::Alive, Fate::Alive) | (Status::Dead, Fate::Dead) => Some((Kind::Life, group)),
            (Status::Ko { .. }, _) => Some((Kind::Ko, group)),
            _ => None,
        }
    }

    /// A cut that one move allows or makes, and the other does not.
    fn link(&self) -> Option<Fight> {
        let mut reader = reader();
        let (played, better) = (&self.played.board, &self.better.board);
        self.pairs()
            .into_iter()
            .take(PAIRS_READ)
            .find_map(|[a, b]| {
                let (stones, color) = (a.stones() | b.stones(), a.color());
                let (a, b) = (landmark(a.stones())?, landmark(b.stones())?);
                let [fate, opposite] = match color == self.color {
                    true => [Fate::Connected, Fate::Cut],
                    false => [Fate::Cut, Fate::Connected],
                };
                let claim = Some(self.better.claim(color, stones, fate)?);
                let otherwise = self.played.claim(color, stones, opposite);
                let mut ask = |board| match color == self.color {
                    true => reader.disconnect(board, a, b).ok(),
                    false => reader.connect(board, a, b).ok(),
                };
                (ask(played)?.outcome() == Some(Outcome::Succeeds)
                    && ask(better)?.guess() == Outcome::Fails)
                    .then_some(Fight {
                        stones,
                        kind: Kind::Link(a, b),
                        claim,
                        otherwise,
                    })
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
                let reply = self.played.reply().filter(|_| a.color() == self.color);
                let is_between =
                    |point| distance(a.stones(), point) + distance(b.stones(), point) <= 3;
                let matters = |chain: Chain| self.gain(chain.stones()).is_none_or(|it| it >= 0.3);
                let mut cuts = self.better.mv.point().into_iter().chain(reply);
                if cuts.any(is_between) && (matters(a) || matters(b)) {
                    pairs.push([a, b]);
                }
            }
        }
        pairs.sort_by_key(|[_, smaller]| Reverse(smaller.stone_count()));
        pairs
    }
}

/// The stone that names some stones: one of their largest chain.
pub(crate) fn landmark(stones: PointSet) -> Option<Point> {
    stones.components().max_by_key(PointSet::len)?.first()
}
