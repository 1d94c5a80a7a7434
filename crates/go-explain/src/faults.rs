//! Why one move is worse than another.

use go_board::{Board, Chain, Point, PointSet};
use go_tactics::Ladders;

use crate::fight::{Fight, Kind};
use crate::ko::KoMove;
use crate::study::{Study, distance};
use crate::tuning::{SURE, SWING};
use crate::words::{name, points};
use crate::{Cause, Fate, Reason, Stage};

const MOST_REASONS: usize = 2;
/// Moves this many steps apart are in different parts of the board, which a small one has too.
const ELSEWHERE: [usize; 2] = [4, 5];
/// The least that the better move must gain around it, in points.
const LEAST_GAIN: f64 = 3.0;
/// A move that gains less around it does nothing.
const NOTHING: f64 = 2.5;

impl Study<'_> {
    /// What is wrong with the move itself comes first, unless a fight was read out.
    pub(crate) fn faults(&self) -> Vec<Reason> {
        let (read_out, unread): (Vec<_>, Vec<_>) = self
            .fights()
            .into_iter()
            .partition(|it| it.kind != Kind::Pressure);
        let mut found: Vec<Reason> = self.ladder().into_iter().collect();
        found.extend(read_out.iter().map(|it| self.missed(it)));
        if found.len() < MOST_REASONS {
            found.extend(
                self.ko_fault()
                    .or_else(|| self.doomed())
                    .or_else(|| self.needless()),
            );
        }
        found.extend(self.departure());
        if read_out.is_empty() {
            found.extend(
                unread
                    .first()
                    .map(|it| self.missed(it))
                    .or_else(|| self.size()),
            );
        }
        let mut seen = PointSet::EMPTY;
        found.retain(|reason| {
            let is_new = !seen.intersects(reason.stones);
            seen |= reason.stones;
            is_new
        });
        found.truncate(MOST_REASONS);
        if found.is_empty() {
            let text = format!(
                "No single cause stands out, but the judge prefers {}.",
                name(self.better.mv)
            );
            found.push(Reason::new(Cause::Search, PointSet::EMPTY, text));
        }
        found
    }

    fn is_elsewhere(&self) -> bool {
        let steps = ELSEWHERE[usize::from(self.before.size().lines() > 9)];
        let moves = self.played.mv.point().zip(self.better.mv.point());
        moves.is_none_or(|(played, better)| played.distance(better) >= steps)
    }

    /// Such as ` After D4, White plays E5.`, if that is within reach of these points.
    fn punishment(&self, near: PointSet) -> String {
        let reply = self.played.reply().filter(|&it| distance(near, it) <= 3);
        let told = reply.map(|at| {
            format!(
                " After {}, {} plays {at}.",
                name(self.played.mv),
                !self.color
            )
        });
        told.unwrap_or_default()
    }

    fn missed(&self, fight: &Fight) -> Reason {
        let is_own = self.owner(fight.stones) == self.color;
        let (cause, heading) = match (fight.kind, is_own) {
            (Kind::Capture | Kind::Ladder, true) => (Cause::LostStones, "Stones are in danger"),
            (Kind::Capture | Kind::Ladder, false) => (Cause::MissedCapture, "A missed capture"),
            (Kind::Life | Kind::Ko, true) => (Cause::CouldLive, "A group needs a move"),
            (Kind::Life | Kind::Ko, false) => (Cause::CouldKill, "A group was there to be killed"),
            (Kind::Link(..), true) => (Cause::Cut, "A cutting point is left"),
            (Kind::Link(..), false) => (Cause::MissedCut, "A missed cut"),
            (Kind::Pressure, _) if self.is_elsewhere() => {
                (Cause::Urgency, "An urgent point comes first")
            }
            (Kind::Pressure, true) => (Cause::Fight, "The wrong way to defend"),
            (Kind::Pressure, false) => (Cause::Fight, "The wrong way to attack"),
        };
        let (played, opponent) = (name(self.played.mv), !self.color);
        let reply = self
            .played
            .reply()
            .filter(|&it| distance(fight.stones, it) <= 3);
        let by = reply.map(|it| format!(" with {it}")).unwrap_or_default();
        let them = if fight.stones.len() == 1 || matches!(fight.kind, Kind::Life | Kind::Ko) {
            "it"
        } else {
            "them"
        };
        let sequel = match (fight.otherwise.map(|it| it.fate), fight.kind) {
            (None, _) => self.punishment(fight.stones),
            (Some(Fate::Dead), Kind::Life | Kind::Ko) => {
                format!(" After {played}, {opponent} can kill it{by}.")
            }
            (Some(Fate::Dead), _) => format!(" After {played}, {opponent} can capture {them}{by}."),
            (Some(Fate::Alive), _) => format!(" After {played}, {opponent} can save {them}{by}."),
            (Some(Fate::Cut), _) => format!(" After {played}, {opponent} can cut{by}."),
            (Some(Fate::Connected), _) => format!(" After {played}, {opponent} can connect{by}."),
        };
        let text = format!(
            "{heading}: {} {}.{sequel}",
            name(self.better.mv),
            self.deed(fight)
        );
        Reason::new(cause, fight.stones, text)
            .claiming(fight.claim)
            .claiming(fight.otherwise)
    }

    fn ladder(&self) -> Option<Reason> {
        let (point, after, opponent) = (self.played.mv.point()?, &self.played.board, !self.color);
        self.before.chains_beside(point).find_map(|chain| {
            let (stones, stone) = (chain.stones(), chain.anchor());
            let (text, fate) = if chain.color() == self.color {
                let runs = chain.liberty_count() == 1 && after.liberty_count(stone) == 2;
                let atari = Ladders::new(after)
                    .attack(stone)
                    .filter(|&it| runs && is_chased(after, stone, it))?;
                (
                    format!(
                        "Running fails: {opponent} plays {atari} and takes {} in a ladder.",
                        self.stones(stones)
                    ),
                    Fate::Dead,
                )
            } else {
                let escape = after.chain(stone)?.last_liberty()?;
                // With three liberties at once it was a plain atari, and no ladder.
                let is_ladder = after.liberties_after(opponent, escape).len() == 2
                    && !Ladders::new(after).is_caught_after(opponent, escape)
                    && self.played.reply().is_none_or(|reply| reply == escape)
                    && is_long_chase(after, stone, escape);
                is_ladder.then_some(())?;
                (
                    format!(
                        "The ladder fails: {opponent} runs at {escape} and gets {} out.",
                        self.stones(stones)
                    ),
                    Fate::Alive,
                )
            };
            let claim = self.played.claim(chain.color(), stones, fate)?;
            Some(Reason::new(Cause::Ladder, stones, text).claiming([claim]))
        })
    }

    fn ko_fault(&self) -> Option<Reason> {
        let of = |point: Option<Point>| KoMove::of(self.before, self.color, point?);
        let (played, better, opponent) = (name(self.played.mv), name(self.better.mv), !self.color);
        let ignored = self.before.ko(self.color).filter(|&ko| {
            self.played
                .reply()
                .is_some_and(|reply| reply.distance(ko) <= 1)
                && self.played.mv.point().is_some_and(|it| it.distance(ko) > 2)
        });
        let text = match (
            of(self.played.mv.point()),
            of(self.better.mv.point()),
            ignored,
        ) {
            (None, Some(ko), _) => format!("The ko matters most: {better} {}.", ko.deed()),
            (Some(ko), None, _) if self.is_elsewhere() => format!(
                "The ko can wait: {played} {}, but {better} is worth more.",
                ko.deed()
            ),
            (_, _, Some(_)) => format!(
                "Too small a ko threat: {opponent} ignores {played} and ends the ko at {}.",
                self.played.reply()?
            ),
            _ => return None,
        };
        Some(Reason::new(Cause::Ko, PointSet::EMPTY, text))
    }

    /// The stone that was played dies.
    fn doomed(&self) -> Option<Reason> {
        let (point, opponent) = (self.played.mv.point()?, !self.color);
        let chain = self.played.board.whole_chains(point.into());
        let older = chain & self.before.occupied();
        // The readers alone would call every sacrifice a fault.
        self.played.favour(chain)?;
        let claim = self.confirm(&self.played, chain, Fate::Dead)?;
        let is_alive = |it: &Point| self.better.favour((*it).into()) > Some(0.0);
        let support: PointSet = self
            .before
            .stones(self.color)
            .iter()
            .filter(is_alive)
            .collect();
        let is_caught =
            self.read_capture(&self.played.board, self.color, point) == Some(Fate::Dead);
        let (cause, text) = if !older.is_empty() && self.swing(older) < Some(SWING) {
            (
                Cause::DeadStones,
                format!(
                    "A lost cause: {point} adds to {}, which cannot be saved.",
                    self.stones(older)
                ),
            )
        } else if older.is_empty()
            && distance(support, point) > 2
            && self.better.favour(point.into()) < Some(-SWING)
        {
            (
                Cause::FailedInvasion,
                format!(
                    "The invasion fails: {point} cannot live in {opponent}'s area {}.",
                    self.region(point)
                ),
            )
        } else {
            let verb = if is_caught { "capture" } else { "kill" };
            (
                Cause::LostStones,
                format!(
                    "A stone is given away: {opponent} can {verb} {point}.{}",
                    self.punishment(chain)
                ),
            )
        };
        Some(Reason::new(cause, older, text).claiming([claim]))
    }

    /// The move is in the mover's own area, where nothing would have happened.
    fn needless(&self) -> Option<Reason> {
        let point = self.played.mv.point().filter(|_| self.is_elsewhere())?;
        let here = -self.gain(self.around(point, self.better.mv.point()))?;
        if here >= NOTHING || self.better.favour(point.into()) < Some(SURE) {
            return None;
        }
        let near = |it: &Chain| distance(it.stones(), point) <= 2;
        let mut chains: Vec<Chain> = self.before.chains().filter(near).collect();
        chains.sort_by_key(|it| {
            (
                distance(it.stones(), point),
                it.liberty_count(),
                it.stones().first(),
            )
        });
        let settled = chains.iter().take(2).find_map(|chain| {
            let (stones, is_own) = (chain.stones(), chain.color() == self.color);
            let claim = self.confirm(
                &self.better,
                stones,
                if is_own { Fate::Alive } else { Fate::Dead },
            )?;
            let text = match is_own {
                true => format!(
                    "A needless defence: nothing threatens {}, even without {point}.",
                    self.stones(stones)
                ),
                false => format!(
                    "A needless attack: there is no life for {}, even without {point}.",
                    self.stones(stones)
                ),
            };
            Some(Reason::new(Cause::NeedlessDefence, stones, text).claiming([claim]))
        });
        let text = format!(
            "A small move: {point} is in what is already {}'s territory.",
            self.color
        );
        settled.or(Some(Reason::new(Cause::SmallMove, PointSet::EMPTY, text)))
    }

    fn departure(&self) -> Option<Reason> {
        let fault = if self.is_elsewhere() {
            "leaves a joseki unfinished"
        } else {
            "departs from joseki"
        };
        let text = format!(
            "This {fault}: {} is chosen in {}% of professional games here.",
            self.better.mv,
            self.joseki()?
        );
        Some(Reason::new(Cause::Joseki, PointSet::EMPTY, text))
    }

    /// Where the points go, by the judge's ownership.
    fn size(&self) -> Option<Reason> {
        let (better, played) = (self.better.mv.point()?, self.played.mv.point());
        let there = self.gain(self.around(better, played.filter(|_| self.is_elsewhere())))?;
        if there < LEAST_GAIN {
            return None;
        }
        let (place, stones) = self.place(better).unzip();
        let place = place.map(|it| format!(" {it}, and")).unwrap_or_default();
        let (region, sequel) = (self.region(better), self.punishment(better.into()));
        let (cause, text) = match played {
            Some(played) if !self.is_elsewhere() => {
                let heading =
                    match self.makes_empty_triangle(played) && !self.makes_empty_triangle(better) {
                        true => format!("{played} makes an empty triangle"),
                        false => "The right area, but the wrong point".to_owned(),
                    };
                (
                    Cause::Shape,
                    format!(
                        "{heading}: {better}{place} keeps about {} more {region}.{sequel}",
                        points(there)
                    ),
                )
            }
            _ => {
                let here = played
                    .and_then(|it| self.gain(self.around(it, Some(better))))
                    .map_or(0.0, |it| -it);
                let here = match here {
                    _ if here >= there => return None,
                    ..NOTHING => "next to nothing".to_owned(),
                    _ => format!("about {}", here.round()),
                };
                let (cause, heading) = match Stage::of(self.before, self.better.opinion)
                    .min(Stage::of(self.before, self.played.opinion))
                {
                    Stage::Endgame => (Cause::Endgame, "A larger endgame move was open"),
                    _ => (Cause::Direction, "The wrong direction"),
                };
                let played = name(self.played.mv);
                (
                    cause,
                    format!(
                        "{heading}: {better}{place} is worth about {} {region}, against {here} for {played}.{sequel}",
                        points(there)
                    ),
                )
            }
        };
        Some(Reason::new(cause, stones.unwrap_or_default(), text))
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
