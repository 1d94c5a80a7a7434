//! The evaluation of a leaf, in HARUKA's six steps.

pub(crate) mod clusters;
pub(crate) mod features;
mod life;
pub(crate) mod network;
mod territory;

use go_board::{Board, ByColor, Color, PointSet};

use self::clusters::{Clusters, Terrain, Unions};
use self::features::{BLANK, Features, Sheet};
use self::life::{Prospects, Rivals, Tactics};
use self::network::{Judge, Stage, chance};
use self::territory::Outlook;
use crate::eyes::{self, EyeShape};
use crate::grid::{Cell, Grid};
use crate::links::{self, Link};
use crate::strings::Strings;

/// A string with better log-odds than this on its own is not judged again.
const SURELY_ALIVE: f32 = 6.0;
/// A moyo point counts as eye space if its owner's chance is at least this.
const EYE_SPACE: f32 = 0.7;

/// All that the six steps find out about one position.
#[derive(Clone, Debug)]
pub struct Survey {
    pub(crate) to_move: Color,
    /// 0 for boards of about 9x9, 1 for 13x13 and 2 for 19x19.
    scale: usize,
    /// The first three lines.
    sides: PointSet,
    stones: ByColor<PointSet>,
    pub(crate) strings: Strings,
    pub(crate) links: Vec<Link>,
    pub(crate) eyes: Vec<EyeShape>,
    unions: Unions,
    blocks: Clusters,
    pub(crate) groups: Clusters,
    pub(crate) tactics: Vec<Tactics>,
    /// Each string's log-odds of living, and the same as a chance.
    odds: Vec<f32>,
    pub(crate) life: Vec<f32>,
    next_odds: Vec<f32>,
    pub(crate) living: ByColor<PointSet>,
    outlook: Outlook,
    /// The chance that each point ends as the mover's.
    shares: Grid<f32>,
    next_shares: Vec<f32>,
    moyo_eyes: Vec<EyeShape>,
    block_prospects: Vec<Prospects>,
    pub(crate) group_prospects: Vec<Prospects>,
    block_rivals: Vec<Rivals>,
    group_rivals: Vec<Rivals>,
}

impl Default for Survey {
    fn default() -> Survey {
        Survey {
            to_move: Color::Black,
            scale: 0,
            sides: PointSet::EMPTY,
            stones: ByColor::default(),
            strings: Strings::new(),
            links: Vec::new(),
            eyes: Vec::new(),
            unions: Unions::default(),
            blocks: Clusters::default(),
            groups: Clusters::default(),
            tactics: Vec::new(),
            odds: Vec::new(),
            life: Vec::new(),
            next_odds: Vec::new(),
            living: ByColor::default(),
            outlook: Outlook::new(),
            shares: Grid::filled(0.5),
            next_shares: Vec::new(),
            moyo_eyes: Vec::new(),
            block_prospects: Vec::new(),
            group_prospects: Vec::new(),
            block_rivals: Vec::new(),
            group_rivals: Vec::new(),
        }
    }
}

impl Survey {
    /// Goes through the steps, asking `judge` for each judgement.
    #[inline(always)]
    pub fn run(&mut self, board: &Board, whole: &Board, to_move: Color, judge: &mut impl Judge) {
        let sheet = &mut { BLANK };
        self.recognise(board, whole, to_move);
        self.find_tactics(board.ko(to_move).into_iter().collect());
        self.judge_strings(Stage::Life, judge, sheet);
        self.judge_points(Stage::Moyo, judge, sheet);
        self.find_moyo_eyes();
        self.find_prospects();
        self.judge_strings(Stage::Connection, judge, sheet);
        self.update_prospects();
        self.find_rivals();
        self.judge_strings(Stage::Semeai, judge, sheet);
        self.judge_points(Stage::Territory, judge, sheet);
    }

    #[inline(always)]
    fn recognise(&mut self, board: &Board, whole: &Board, to_move: Color) {
        let size = board.size();
        if size != self.strings.size || self.sides.is_empty() {
            self.outlook = Outlook::new();
            self.sides = size
                .rows()
                .flatten()
                .filter(|&it| size.line(it) <= 3)
                .collect();
        }
        self.to_move = to_move;
        self.scale = usize::from(size.lines() > 10) + usize::from(size.lines() > 15);
        self.stones = ByColor::from_fn(|color| board.stones(color));
        self.strings.find(board, whole);
        let strings = &self.strings;
        links::find(strings, &mut self.links);
        let rooms = eyes::rooms(strings);
        self.eyes.clear();
        for color in Color::BOTH {
            let spaces = eyes::spaces(strings, color, rooms[color]);
            eyes::find(strings, color, spaces, &mut self.eyes);
        }
        let terrain = Terrain {
            strings,
            eyes: &self.eyes,
            rooms,
            sides: self.sides,
        };
        self.unions.join_blocks(strings, &self.links);
        self.blocks.gather(&self.unions, &terrain, None);
        self.unions.join_groups(strings, &self.links, &self.eyes);
        self.groups
            .gather(&self.unions, &terrain, Some(&self.blocks));
    }

    #[inline(always)]
    fn judge_strings(&mut self, stage: Stage, judge: &mut impl Judge, sheet: &mut Sheet) {
        self.next_odds.clear();
        for (number, string) in self.strings.list.iter().enumerate() {
            if stage != Stage::Life && self.odds[number] > SURELY_ALIVE {
                self.next_odds.push(self.odds[number]);
                continue;
            }
            let mut features = Features::on(sheet);
            self.describe_string(number, &mut features);
            if stage != Stage::Life {
                self.describe_connections(number, &mut features);
            }
            if stage == Stage::Semeai {
                self.describe_rivals(number, &mut features);
            }
            let odds = judge.judge(stage, string.stone, string.color, features.finish());
            self.next_odds.push(odds);
        }
        std::mem::swap(&mut self.odds, &mut self.next_odds);
        self.life.clear();
        self.life.extend(self.odds.iter().map(|&odds| chance(odds)));
    }

    #[inline(always)]
    fn judge_points(&mut self, stage: Stage, judge: &mut impl Judge, sheet: &mut Sheet) {
        self.publish_life();
        self.next_shares.clear();
        for point in self.strings.empty {
            let mut features = Features::on(sheet);
            self.describe_point(point, stage == Stage::Territory, &mut features);
            let odds = judge.judge(stage, point, self.to_move, features.finish());
            self.next_shares.push(odds);
        }
        for (point, &odds) in self.strings.empty.iter().zip(&self.next_shares) {
            self.shares.set(Cell::of(point), chance(odds));
        }
    }

    #[inline(always)]
    fn find_moyo_eyes(&mut self) {
        self.moyo_eyes.clear();
        for color in Color::BOTH {
            let held = self.held(color, EYE_SPACE) - self.living[!color].adjacent();
            eyes::find(&self.strings, color, held, &mut self.moyo_eyes);
        }
    }

    #[inline(always)]
    fn find_prospects(&mut self) {
        self.block_prospects.clear();
        for block in &self.blocks.list {
            self.block_prospects.push(self.prospects(block));
        }
        self.group_prospects.clear();
        for group in &self.groups.list {
            let alone = group.only_block.map(|it| self.block_prospects[it]);
            self.group_prospects.push(match alone {
                Some(prospects) => prospects,
                None => self.prospects(group),
            });
        }
    }

    #[inline(always)]
    fn update_prospects(&mut self) {
        for (clusters, prospects) in [
            (&self.blocks, &mut self.block_prospects),
            (&self.groups, &mut self.group_prospects),
        ] {
            for (cluster, prospects) in clusters.list.iter().zip(prospects) {
                prospects.weigh_friends(cluster, &self.strings, &self.odds);
            }
        }
    }

    #[inline(always)]
    fn find_rivals(&mut self) {
        self.block_rivals.clear();
        for block in &self.blocks.list {
            self.block_rivals.push(self.rivals(block));
        }
        self.group_rivals.clear();
        for group in &self.groups.list {
            self.group_rivals.push(match group.only_block {
                Some(block) => self.block_rivals[block],
                None => self.rivals(group),
            });
        }
    }
}
