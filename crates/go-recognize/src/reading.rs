//! Capture and kiri searches, kept until a move touches what they looked at.
//!
//! A search sees only the stones near its target, and any further off that it is
//! found to run into. What it saw is the key under which its answer is kept, so
//! a kept answer is always the one that a new search would give.

use std::collections::HashMap;

use go_board::{Board, Color, Move, Point, PointSet, Size};
use go_tactics::{Ladders, Limits, Outcome, Reader, Reading};

use crate::grid::spread;
use crate::links::Link;
use crate::strings::{Safety, StoneString};

/// A search starts by seeing this many steps from its target.
const SIGHT: usize = 2;
/// Answers kept, of some 250 bytes each, before all are dropped.
const MOST_KEPT: usize = 20_000;

/// What capture search says of a string that is short of liberties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    stone: Point,
    safety: Safety,
    attack: Option<Point>,
    defence: Option<Point>,
}

impl Capture {
    /// The string's lowest stone.
    pub fn stone(&self) -> Point {
        self.stone
    }

    /// The verdict, or the likeliest one if the nodes ran out.
    pub fn safety(&self) -> Safety {
        self.safety
    }

    /// The move that captures it.
    pub fn attack(&self) -> Option<Point> {
        self.attack
    }

    /// The move that saves it, if it needs one and has one.
    pub fn defence(&self) -> Option<Point> {
        self.defence
    }
}

/// What kiri search says of a threatened link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kiri {
    link: Link,
    cut: Option<Point>,
}

impl Kiri {
    /// The link.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// The move that cuts it; `None` if every cutting stone is captured.
    pub fn cut(&self) -> Option<Point> {
        self.cut
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Question {
    Attack(Point),
    Defend(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    question: Question,
    size: Size,
    stones: [PointSet; 2],
}

#[derive(Debug)]
pub(crate) struct Readings {
    reader: Reader,
    /// Whether to search only where ladders and liberties leave a doubt.
    pub(crate) is_sparing: bool,
    kept: HashMap<Key, Option<Reading>>,
    pub(crate) searches: u64,
}

impl Readings {
    pub(crate) fn new(limits: Limits) -> Readings {
        Readings {
            reader: Reader::new(limits),
            is_sparing: false,
            kept: HashMap::new(),
            searches: 0,
        }
    }

    pub(crate) fn capture(&mut self, board: &Board, string: &StoneString) -> Capture {
        if let Some(plain) = self
            .is_sparing
            .then(|| plain_capture(board, string))
            .flatten()
        {
            return plain;
        }
        let stone = string.stone;
        let (attack, attacking) = self.ask(board, Question::Attack(stone), string.stones);
        let (defence, defending) = match attack {
            Outcome::Fails => (Outcome::Succeeds, None),
            _ => self.ask(board, Question::Defend(stone), string.stones),
        };
        Capture {
            stone,
            safety: match (attack, defence) {
                (Outcome::Fails, _) => Safety::Safe,
                (Outcome::Succeeds, Outcome::Fails) => Safety::Lost,
                (Outcome::Succeeds, Outcome::Succeeds) => Safety::Unsettled,
                _ => Safety::Ko,
            },
            attack: attacking,
            defence: defending,
        }
    }

    /// Drops a stone on each cutting point: one that is captured does not cut.
    pub(crate) fn kiri(&mut self, board: &mut Board, link: &Link) -> Kiri {
        let mut cuts = |point: Point, cutter: Color| {
            board.play(cutter, point).ok()?;
            let stones = board.whole_chains(point.into());
            let attack = match self.is_sparing {
                true if Ladders::new(board).attack(point).is_some() => Outcome::Succeeds,
                true if !is_confined(board, cutter, point) => Outcome::Fails,
                _ => self.ask(board, Question::Attack(point), stones).0,
            };
            board.undo();
            (attack != Outcome::Succeeds).then_some(point)
        };
        Kiri {
            link: *link,
            cut: link.gap().iter().find_map(|it| cuts(it, !link.color)),
        }
    }

    fn ask(
        &mut self,
        board: &Board,
        question: Question,
        target: PointSet,
    ) -> (Outcome, Option<Point>) {
        let mut sight = spread(target, board.size().points(), SIGHT);
        loop {
            // The strings in sight keep their liberties only if their neighbours are there too.
            let seen = board.whole_chains(sight);
            let seen = seen | board.whole_chains(seen.adjacent());
            let key = Key {
                question,
                size: board.size(),
                stones: Color::BOTH.map(|color| board.stones(color) & seen),
            };
            let Some(reading) = self.read(key) else {
                return (Outcome::Fails, None);
            };
            let unseen = (reading.zone() & board.occupied()) - seen;
            if unseen.is_empty() {
                return (reading.guess(), reading.best_move().and_then(Move::point));
            }
            sight |= reading.zone();
        }
    }

    fn read(&mut self, key: Key) -> Option<Reading> {
        if self.kept.len() >= MOST_KEPT {
            self.kept.clear();
        }
        *self.kept.entry(key).or_insert_with(|| {
            self.searches += 1;
            let part = Board::from_stones(key.size, key.stones[0], key.stones[1]).ok()?;
            match key.question {
                Question::Attack(stone) => self.reader.attack(&part, stone).ok(),
                Question::Defend(stone) => self.reader.defend(&part, stone).ok(),
            }
        })
    }
}

/// Whether the string is cramped enough for a net: with two liberties, neither
/// extension gives it over three, and with three, none gains any.
fn is_confined(board: &Board, color: Color, stone: Point) -> bool {
    const CRAMPED: usize = 3;
    let is_cramped = |exit| board.liberties_after(color, exit).len() <= CRAMPED;
    let chain = board
        .chain(stone)
        .filter(|it| it.liberty_count() <= CRAMPED);
    chain.is_some_and(|it| it.liberties().iter().all(is_cramped))
}

/// The verdict, if ladders and liberties give one.
fn plain_capture(board: &Board, string: &StoneString) -> Option<Capture> {
    let (stone, color, mut ladders) = (string.stone, string.color, Ladders::new(board));
    let (attack, defence) = match (string.liberty_count, string.safety) {
        (1, _) => (
            string.liberties.first(),
            ladders.escape(stone).and_then(Move::point),
        ),
        (_, Safety::Safe) if is_confined(board, color, stone) => return None,
        (_, Safety::Safe) => (None, None),
        _ => {
            let frees = |&exit: &Point| board.liberties_after(color, exit).len() > 3;
            (
                ladders.attack(stone),
                Some(string.liberties.iter().find(frees)?),
            )
        }
    };
    Some(Capture {
        stone,
        safety: string.safety,
        attack,
        defence,
    })
}
