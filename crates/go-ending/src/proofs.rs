//! Putting each small group to exact search.
//!
//! A proof needs walls that are taken to stand. They are the groups with plenty of room, and
//! those already proved alive.

use go_board::{Board, ByColor, Color, Division, Point, PointMap, PointSet};
use go_life::{Limits, Status};

/// A group with more empty points than this in reach is too large to prove, and is believed.
const MOST_ROOM: usize = 14;
/// An empty territory of this size always holds two eyes, or next to always.
const SAFE_TERRITORY: usize = 9;
/// Fewer stones make no eye, even in a corner, and are no party to a seki.
const FEWEST_STONES: usize = 2;
const NODES: u64 = 12_000;
const MEMORY: usize = 1 << 19;

/// A group whose fate depends on who moves first, or on a ko.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fight {
    pub(crate) stones: PointSet,
    pub(crate) moves: ByColor<Option<Point>>,
}

pub(crate) struct Verdict {
    pub(crate) dead: PointSet,
    /// The points whose owner, or lack of one, rests on a proof.
    pub(crate) proved: PointSet,
    pub(crate) fights: Vec<Fight>,
}

/// Stones of one colour that live or die together.
#[derive(Clone, Copy)]
struct Group {
    color: Color,
    stones: PointSet,
}

struct Review<'a> {
    board: &'a Board,
    ownership: &'a PointMap<f32>,
    /// Stones that are proved alive.
    safe: PointSet,
    verdict: Verdict,
}

/// Checks the opinion that `dead` are the dead stones.
pub(crate) fn review(board: &Board, dead: PointSet, ownership: &PointMap<f32>) -> Verdict {
    let certain = ByColor::from_fn(|color| board.pass_alive_despite_suicide(color));
    let safe = certain[Color::Black].stones() | certain[Color::White].stones();
    let verdict = Verdict {
        dead: dead - safe,
        proved: safe,
        fights: Vec::new(),
    };
    let mut review = Review {
        board,
        ownership,
        safe,
        verdict,
    };
    for group in review.living() {
        review.try_alone(group);
    }
    let mut groups = [review.living(), review.doomed()].concat();
    // The outer group decides the fate of stones inside it, and is nearly always the larger.
    groups.sort_by_key(|group| std::cmp::Reverse(group.stones.len()));
    for group in groups {
        if !group.stones.intersects(review.verdict.proved) {
            review.try_in_place(group);
        }
    }
    review.verdict
}

impl Review<'_> {
    fn division(&self) -> Division {
        Division::new(self.board, self.verdict.dead)
    }

    /// The groups that are thought alive, but might not be.
    fn living(&self) -> Vec<Group> {
        let (division, mut groups) = (self.division(), Vec::new());
        for color in Color::BOTH {
            let walls = self.walls(&division, color);
            let areas = division.area(color).components();
            let stones = areas.map(|area| area & division.living[color]);
            let small = stones.filter(|it| !it.is_empty() && !it.intersects(walls));
            groups.extend(small.map(|stones| Group { color, stones }));
        }
        groups
    }

    /// The groups that are thought dead, but might not be. Chains with a common liberty are one.
    fn doomed(&self) -> Vec<Group> {
        let mut groups = Vec::new();
        for color in Color::BOTH {
            let dead = self.board.stones(color) & self.verdict.dead;
            let reach = dead | (dead.adjacent() & self.board.empty_points());
            let stones = reach.components().map(|it| it & dead);
            let large = stones.filter(|it| it.len() >= FEWEST_STONES);
            groups.extend(large.map(|stones| Group { color, stones }));
        }
        groups
    }

    /// This colour's stones that are taken to stand.
    fn walls(&self, division: &Division, color: Color) -> PointSet {
        let (empty, area) = (self.board.empty_points(), division.area(color));
        let is_clear = |it: &PointSet| it.len() >= SAFE_TERRITORY && it.is_subset(empty);
        let mut walls = self.safe & area;
        for territory in division.surrounded[color].components().filter(is_clear) {
            walls |= territory;
        }
        for reach in (area | division.neutral).components() {
            if (reach & empty).len() > MOST_ROOM {
                walls |= reach & area;
            }
        }
        walls.flood(area | division.neutral) & division.living[color]
    }

    fn prove(
        &self,
        group: Group,
        walls: ByColor<PointSet>,
        first: Color,
    ) -> (Status, Option<Point>) {
        let limits = Limits::default().with_nodes(NODES).with_memory(MEMORY);
        let largest = group.stones.components().max_by_key(PointSet::len);
        let target = largest.and_then(|it| it.first());
        let proof =
            target.and_then(|it| go_life::prove(self.board, it, walls, first, &limits).ok());
        proof.map_or((Status::Unknown, None), |it| {
            (it.status(), it.best_move().point())
        })
    }

    /// Most groups have two eyes even if everything outside them is the opponent's.
    fn try_alone(&mut self, group: Group) {
        let (division, color) = (self.division(), group.color);
        let area = group.stones.flood(division.area(color));
        let outside = self.board.size().points() - area - (area.adjacent() & division.neutral);
        let walls = ByColor::from_fn(|it| {
            if it == color {
                PointSet::EMPTY
            } else {
                outside
            }
        });
        if self.prove(group, walls, !color).0 == Status::Alive {
            self.safe |= group.stones;
        }
    }

    fn try_in_place(&mut self, group: Group) {
        let (board, color) = (self.board, group.color);
        // Its neighbours must stand without counting on its death.
        let division = Division::new(board, self.verdict.dead - group.stones);
        let mut walls = ByColor::from_fn(|it| self.walls(&self.division(), it) - group.stones);
        walls[!color] = self.walls(&division, !color);
        let far = self.far(group, &division, walls[!color]);
        walls[!color] |= far;
        let open = board.size().points() - walls[color] - walls[!color];
        let inside = group.stones.flood(open);
        let reach = group.stones.flood(open - division.living[!color]);
        if !reach.adjacent().intersects(walls[!color]) && self.is_enclosed(group, inside) {
            return;
        }
        let attacked = self.prove(group, walls, !color);
        let defended = match attacked.0 {
            Status::Alive | Status::Unknown => attacked,
            _ => self.prove(group, walls, color),
        };
        let foes = inside & board.stones(!color);
        match (attacked.0, defended.0) {
            (Status::Unknown, _) | (_, Status::Unknown) => {}
            (Status::Dead, Status::Dead) => self.kill(group, foes),
            (Status::Alive, _) => self.revive(group, foes),
            (Status::Seki, Status::Seki) => self.share(group, foes),
            (Status::Seki, _) => self.verdict.dead -= group.stones,
            _ => self.verdict.fights.push(Fight {
                stones: group.stones,
                moves: ByColor::from_fn(|it| if it == color { defended.1 } else { attacked.1 }),
            }),
        }
    }

    /// Whether it lies in the eye of a larger group, whose proof speaks for both.
    fn is_enclosed(&self, group: Group, inside: PointSet) -> bool {
        (inside & self.board.stones(!group.color)).len() > group.stones.len()
    }

    /// The opponent's open land beyond the group's liberties, which serves as a wall.
    fn far(&self, group: Group, division: &Division, wall: PointSet) -> PointSet {
        let outside = (wall.adjacent() & division.neutral).flood(division.neutral);
        let fighting = self.board.occupied() - wall;
        let near = (fighting & (group.stones.adjacent().flood(fighting) | group.stones)).adjacent();
        let is_theirs = |&it: &Point| self.ownership[it] * (group.color.sign() as f32) < -0.5;
        let land = (outside & self.board.empty_points()) - near;
        land.iter().filter(is_theirs).collect()
    }

    /// The space that this group surrounds, with the opponent's stones in it.
    fn eye_space(&self, group: Group, foes: PointSet) -> PointSet {
        let others = self.board.size().points() - self.board.stones(group.color);
        let is_inside = |it: &PointSet| {
            (*it & self.board.occupied()).is_subset(foes)
                && (it.adjacent() & self.board.stones(group.color)).is_subset(group.stones)
                && (*it & self.board.empty_points()).len() <= MOST_ROOM
        };
        let spaces = others.components().filter(is_inside);
        spaces.fold(PointSet::EMPTY, |all, it| all | it)
    }

    fn kill(&mut self, group: Group, foes: PointSet) {
        if !group.stones.is_subset(self.verdict.dead) {
            let space = self.eye_space(group, foes);
            self.verdict.dead = (self.verdict.dead | group.stones) - (space & foes);
            self.verdict.proved |= group.stones | space;
        }
    }

    fn revive(&mut self, group: Group, foes: PointSet) {
        let space = self.eye_space(group, foes);
        self.verdict.dead = (self.verdict.dead - group.stones) | (space & foes);
        self.verdict.proved |= group.stones | space;
        self.safe |= group.stones;
    }

    /// In a seki, the stones inside live too, unless they are in atari or are mere throw-ins.
    fn share(&mut self, group: Group, foes: PointSet) {
        let (board, space) = (self.board, self.eye_space(group, foes));
        self.verdict.dead -= group.stones;
        self.verdict.proved |= group.stones;
        let has_partner = (foes - space).intersects(group.stones.adjacent());
        for room in space.components() {
            let liberties = room & board.empty_points() & (room & foes).adjacent();
            if liberties.len() >= 2 && (!has_partner || (room & foes).len() >= 3) {
                self.verdict.dead -= room;
                self.verdict.proved |= room;
            }
        }
    }
}
