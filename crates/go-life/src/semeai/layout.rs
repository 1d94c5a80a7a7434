//! Sorting the liberties of a race into outside, shared and eye liberties.

use go_board::{Board, Color, Point, PointSet};
use go_tactics::{Limits, Outcome, Reader};

use super::eye::{Eyes, LARGEST, Worth};

/// A neighbour with this many liberties is a wall without any reading.
const WALL_LIBERTIES: usize = 5;

/// A wall needs this many liberties that neither string in the race has.
const LIBERTIES_APART: usize = 3;

/// Nodes spent on asking whether a neighbour with fewer can be captured.
pub(super) const WALL_LIMITS: Limits = Limits::HARUKA.nodes(200);

/// What surrounds a race. It is worked out once and taken to hold throughout.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// Stones that can never be captured.
    pub(super) immortal: PointSet,
    /// Stones outside the race that are taken to be safe.
    pub(super) walls: PointSet,
}

impl Surroundings {
    pub(super) fn new(board: &Board, racers: [Point; 2], reader: &mut Reader) -> Surroundings {
        let immortal =
            board.pass_alive(Color::Black).stones() | board.pass_alive(Color::White).stones();
        let racing = board.whole_chains(racers.into_iter().collect());
        let near = racing.adjacent() | (racing.adjacent() & board.empty_points()).adjacent();
        let mut walls = immortal;
        for chain in board.chains() {
            let stones = chain.stones();
            let safe = |reader: &mut Reader| {
                reader
                    .attack(board, chain.anchor())
                    .is_ok_and(|attack| attack.guess() == Outcome::Fails)
            };
            // A string that breathes mostly through the race is part of it.
            let apart = (chain.liberties() - racing.adjacent()).len() >= LIBERTIES_APART;
            let doubtful = stones.intersects(near - racing - immortal);
            if apart && (chain.liberty_count() >= WALL_LIBERTIES || (doubtful && safe(reader))) {
                walls |= stones;
            }
        }
        Surroundings {
            immortal,
            walls: walls - racing,
        }
    }
}

/// One of the two strings.
#[derive(Clone, Copy)]
pub(super) struct Racer {
    pub(super) color: Color,
    pub(super) stones: PointSet,
    pub(super) liberties: PointSet,
    /// Outside liberties that are all alike: the opponent can fill them in safety,
    /// and the owner gains nothing by playing on them.
    pub(super) plain: PointSet,
    /// The points of its eyes, with any enemy stones in them.
    pub(super) eye_space: PointSet,
    /// Its only eye, if the string encloses that alone.
    pub(super) eye: Option<PointSet>,
    /// What that eye is worth, if that is certain.
    pub(super) worth: Option<Worth>,
    /// Whether it touches no enemy stone but safe ones, its rival and those in its eye.
    pub(super) walled: bool,
    /// Whether it can no longer be captured.
    pub(super) alive: bool,
}

impl Racer {
    /// The side of a race that has no string to lose.
    pub(super) fn absent(color: Color) -> Racer {
        let none = PointSet::EMPTY;
        Racer {
            color,
            stones: none,
            liberties: none,
            plain: none,
            eye_space: none,
            eye: None,
            worth: None,
            walled: false,
            alive: true,
        }
    }

    pub(super) fn new(
        board: &Board,
        stones: PointSet,
        color: Color,
        rival: PointSet,
        around: &Surroundings,
    ) -> Racer {
        let liberties = stones.adjacent() & board.empty_points();
        let alive = stones.intersects(around.immortal);
        let mut racer = Racer {
            stones,
            liberties,
            alive,
            ..Racer::absent(color)
        };
        if !alive {
            racer.find_eyes(board, rival | around.walls);
        }
        racer
    }

    /// `outsiders` are stones that cannot be inside an eye.
    fn find_eyes(&mut self, board: &Board, outsiders: PointSet) {
        let own = board.stones(self.color);
        let outsiders = outsiders - own;
        let mut rest = self.liberties - outsiders.adjacent();
        let (mut eyes, mut sure, mut vital) = (0, 0, 0);
        while let Some(start) = rest.first() {
            let (region, enclosed) =
                enclosure(start.into(), board.size().points() - own, outsiders);
            rest -= region;
            if !enclosed {
                continue;
            }
            // Own stones that stand free inside the eye belong to it.
            let (whole, alone) = enclosure(region, board.size().points() - self.stones, outsiders);
            let unfillable = (region & board.empty_points()).is_subset(self.liberties);
            sure += usize::from(unfillable && alone && whole == region);
            vital += usize::from(unfillable);
            eyes += 1;
            self.eye = Some(whole).filter(|_| alone && eyes == 1);
            self.eye_space |= if alone { whole } else { region };
            rest -= self.eye_space;
        }
        self.alive = sure >= 2
            || (vital >= 2
                && board
                    .pass_alive(self.color)
                    .stones()
                    .intersects(self.stones));
    }

    pub(super) fn weigh_eye(&mut self, board: &Board, eyes: &mut Eyes, mover: Color) {
        if let Some(eye) = self.eye.filter(|_| !self.alive) {
            self.worth = eyes.worth(
                board,
                eye,
                self.color,
                !self.liberties.is_subset(eye),
                mover,
            );
            self.alive = self.worth.is_some_and(|worth| worth.lives);
        }
    }

    /// `walls` are the opponent's safe stones, and `rival` its string in the race.
    fn find_plain(&mut self, board: &Board, walls: PointSet, rival: &Racer) {
        let empty = board.empty_points();
        let walls = if rival.alive {
            walls | rival.stones
        } else {
            walls - rival.stones
        };
        let contacts = self.stones.adjacent() & board.stones(rival.color);
        self.walled =
            (contacts - walls - rival.stones).is_subset(self.eye.unwrap_or(PointSet::EMPTY));
        let disturbed = (board.occupied() - self.stones - walls).adjacent();
        let backed = walls.adjacent() - disturbed;
        let beyond = empty - self.liberties;
        let blockable = |point: Point| {
            let room = || {
                board
                    .neighbours(point)
                    .filter(|&next| beyond.contains(next))
                    .count()
            };
            backed.contains(point) || (!disturbed.contains(point) && room() >= 2)
        };
        // An extension that finds one new liberty only swaps it for the one it fills.
        let gains_nothing = |&point: &Point| {
            let mut exits = board
                .neighbours(point)
                .filter(|&next| beyond.contains(next));
            exits.next().is_none_or(blockable) && exits.next().is_none()
        };
        let tame: PointSet = ((self.liberties & backed) - self.eye_space)
            .iter()
            .filter(gains_nothing)
            .collect();
        self.plain = tame - (self.liberties - tame).adjacent();
    }
}

/// Grows `region` through `space`, and says whether it stayed as small as an eye
/// and clear of `outsiders`.
pub(super) fn enclosure(
    mut region: PointSet,
    space: PointSet,
    outsiders: PointSet,
) -> (PointSet, bool) {
    loop {
        let new = (region.adjacent() & space) - region;
        region |= new;
        if new.is_empty() || new.intersects(outsiders) || region.len() > LARGEST {
            return (region, new.is_empty());
        }
    }
}

/// Both strings of a race.
pub(super) struct Layout {
    /// The side to move, then its opponent.
    pub(super) racers: [Racer; 2],
    /// Shared liberties that are all alike, because they touch nothing else.
    pub(super) plain_shared: PointSet,
}

impl Layout {
    pub(super) fn new(board: &Board, mut racers: [Racer; 2], around: &Surroundings) -> Layout {
        for (own, other) in [(0, 1), (1, 0)] {
            let rival = racers[other];
            let enemies = board.stones(rival.color);
            if !racers[own].alive {
                racers[own].find_plain(board, (around.walls & enemies).flood(enemies), &rival);
            }
        }
        let [own, other] = racers;
        let shared = if own.alive || other.alive {
            PointSet::EMPTY
        } else {
            own.liberties & other.liberties
        };
        let elsewhere = board.size().points() - own.stones - other.stones - shared;
        Layout {
            racers,
            plain_shared: shared - elsewhere.adjacent(),
        }
    }
}
