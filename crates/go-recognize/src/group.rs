//! Groups: their moyo, their ways out, and their strength.

use std::fmt;

use go_board::{Color, Point, PointSet};

use crate::leaf::Survey;

/// A point is in a moyo if its owner's chance is at least this.
pub(crate) const MOYO: f32 = 0.65;
/// Eye points for two eyes, which is full strength.
const TWO_EYES: f32 = 100.0;
/// Strings of one cluster whose chances differ by more are told apart.
const SAME_FATE: f32 = 0.35;

/// A group's prospects in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// Under 25 eye points.
    Dead,
    /// Under 70: the next move matters.
    Critical,
    /// Under 90: it should live, but can be chased.
    Weak,
    /// 90 or more.
    Alive,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Dead => "dead",
            Status::Critical => "critical",
            Status::Weak => "weak",
            Status::Alive => "alive",
        })
    }
}

/// How easily a group can do something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ease {
    /// It cannot.
    Impossible,
    /// It may, if it moves first.
    Hard,
    /// It has room to spare.
    Easy,
}

impl Ease {
    fn of(amount: usize, hard: usize, easy: usize) -> Ease {
        match amount {
            _ if amount >= easy => Ease::Easy,
            _ if amount >= hard => Ease::Hard,
            _ => Ease::Impossible,
        }
    }
}

/// The framework that a group surrounds, its sure territory included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moyo {
    points: PointSet,
    boundary: PointSet,
}

impl Moyo {
    /// The empty points and the dead enemy stones in it.
    pub fn points(&self) -> PointSet {
        self.points
    }

    /// Those of its points where it is still open.
    pub fn boundary(&self) -> PointSet {
        self.boundary
    }

    /// The number of points.
    pub fn size(&self) -> usize {
        self.points.len()
    }
}

/// Strings of one colour that are linked and share a fate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    color: Color,
    stone: Point,
    stones: PointSet,
    strength: u8,
    half_eyes: usize,
    moyo: Moyo,
    escape: Ease,
    extension: Ease,
    connection: Ease,
    importance: usize,
}

impl Group {
    /// Whose it is.
    pub fn color(&self) -> Color {
        self.color
    }

    /// A stone of its largest string, to name it by.
    pub fn stone(&self) -> Point {
        self.stone
    }

    /// Its stones.
    pub fn stones(&self) -> PointSet {
        self.stones
    }

    /// Its strength in eye points: eye shape, escape, extension, connection and the
    /// state of its enemies on one scale, where 100 is as good as two eyes. It is
    /// fitted to be the chance, in per cent, that the group lives.
    pub fn strength(&self) -> u8 {
        self.strength
    }

    /// Its strength in a word.
    pub fn status(&self) -> Status {
        match self.strength {
            ..25 => Status::Dead,
            25..70 => Status::Critical,
            70..90 => Status::Weak,
            90.. => Status::Alive,
        }
    }

    /// What its [eye shapes](crate::EyeShape) add up to, in half eyes.
    pub fn half_eyes(&self) -> usize {
        self.half_eyes
    }

    /// Its framework. Two groups may share one.
    pub fn moyo(&self) -> &Moyo {
        &self.moyo
    }

    /// How easily it runs into the open.
    pub fn escape(&self) -> Ease {
        self.escape
    }

    /// How easily it makes a base along the side.
    pub fn extension(&self) -> Ease {
        self.extension
    }

    /// How easily it joins a living group.
    pub fn connection(&self) -> Ease {
        self.connection
    }

    /// The points that change hands with its life: twice its stones and their liberties.
    pub fn size(&self) -> usize {
        2 * self.stones.len() + 2 * (self.stones.adjacent() & self.moyo.points).len()
    }

    /// Its size, and what is in doubt of the enemy groups that it cuts or surrounds.
    pub fn importance(&self) -> usize {
        self.importance
    }
}

/// The groups of a survey, whose strings have these chances of living.
pub(crate) fn find(survey: &Survey, life: &[f32]) -> Vec<Group> {
    let strings = &survey.strings;
    let held = Color::BOTH.map(|color| survey.held(color, MOYO));
    let mut groups = Vec::new();
    for (cluster, prospects) in survey.groups.list.iter().zip(&survey.group_prospects) {
        let (color, held) = (cluster.color, held[cluster.color as usize]);
        let outside = strings.size.points() - held - survey.living[color];
        let mut left: Vec<usize> = strings.among(cluster.stones).collect();
        left.sort_by_key(|&it| strings.list[it].stone_count);
        while let Some(&leader) = left.last() {
            let (mut stones, mut alive) = (PointSet::EMPTY, 0.0);
            for number in left.extract_if(.., |it| (life[*it] - life[leader]).abs() <= SAME_FATE) {
                stones |= strings.list[number].stones;
                alive += life[number] * strings.list[number].stone_count as f32;
            }
            let points = stones.flood(held) - stones;
            let reaches = |steps: usize| prospects.friends[steps].is_some_and(|odds| odds > 1.0);
            groups.push(Group {
                color,
                stone: strings.list[leader].stone,
                stones,
                strength: (TWO_EYES * alive / stones.len() as f32 + 0.5) as u8,
                half_eyes: cluster.eyes.halves,
                moyo: Moyo {
                    points,
                    boundary: points & outside.adjacent(),
                },
                escape: Ease::of(cluster.escape[2], 1, 6),
                extension: Ease::of(cluster.side_room, 5, 10),
                connection: Ease::of((0..3).filter(|&it| (0..=it).any(reaches)).count(), 1, 3),
                importance: 0,
            });
        }
    }
    for i in 0..groups.len() {
        let beside = groups[i].stones.adjacent();
        let enemies = groups
            .iter()
            .filter(|it| it.color != groups[i].color && it.stones.intersects(beside));
        let in_doubt = |it: &Group| it.size() * usize::from(100 - it.strength) / 100;
        groups[i].importance = groups[i].size() + enemies.map(in_doubt).sum::<usize>();
    }
    groups
}
