//! What the model knows of a position, worked out once for all its moves.

use go_board::{Board, Chain, Color, Move, Point, PointMap, PointSet};
use go_tactics::Ladders;

use super::features::*;
use super::grid::{Grid, slot};
use super::nested::{ENEMY, Nest, OFF_BOARD, OWN};
use super::window::Windows;
use crate::offset::{between, reach, unturned};

/// Boards up to this size have their own ideas of where to play.
const SMALL_BOARD: usize = 11;

/// A move within this reach of the last one also counts as a reply to it.
const REPLY_REACH: usize = 9;

/// Ladders cost more than all else, so those that start from two liberties are
/// read only within so many steps of the last move and of the one before.
const LADDER_STEPS: [usize; 2] = [3, 2];

#[derive(Clone, Copy)]
struct ChainFacts {
    /// Left empty if there are too many to matter.
    liberties: PointSet,
    liberty_count: usize,
    stones: usize,
    anchor: Point,
    own: bool,
    /// Its colour and [`condition`](Survey::condition).
    kind: usize,
    /// It holds or touches the last move.
    fresh: bool,
    /// The largest chain in atari that capturing this one would save.
    rescues: usize,
}

/// A position as the player to move sees it.
pub struct Survey<'a> {
    board: &'a Board,
    color: Color,
    earlier: [Option<Point>; HISTORY],
    colors: Grid,
    windows: Windows,
    chains: Vec<ChainFacts>,
    /// A stone's place in `chains`.
    chain_at: PointMap<u16>,
    beside_stones: PointSet,
    ladders: Ladders<'a>,
    /// The points within [`LADDER_STEPS`].
    fight: PointSet,
    small: usize,
    stage: usize,
}

/// The [`condition`](Survey::condition) of a chain with two liberties that a ladder captures.
const LADDERABLE: usize = 2;

impl<'a> Survey<'a> {
    /// `history` ends with the last move.
    pub fn new(board: &'a Board, color: Color, history: &[Move]) -> Survey<'a> {
        let mut survey = Survey::of_shapes(board, color, history);
        for (earlier, steps) in survey.earlier.into_iter().zip(LADDER_STEPS) {
            let start: PointSet = earlier.into_iter().collect();
            survey.fight |= (0..steps).fold(start, |near, _| near | near.adjacent());
        }
        survey.chains.reserve(96);
        for chain in board.chains() {
            survey.add_chain(chain);
        }
        if let Some(last) = survey.earlier[0] {
            for chain in board.chains_beside(last).chain(board.chain(last)) {
                survey.chains[usize::from(survey.chain_at[chain.anchor()])].fresh = true;
            }
        }
        survey
    }

    /// A quicker survey that serves only for [nests](Self::add_nests).
    pub fn of_shapes(board: &'a Board, color: Color, history: &[Move]) -> Survey<'a> {
        let size = board.size();
        let mut latest = history.iter().rev();
        let mut earlier = || latest.next()?.point().filter(|&it| size.contains(it));
        let small = usize::from(size.lines() <= SMALL_BOARD);
        let ko = usize::from(board.ko(color).is_some());
        let filled = (20 * board.occupied().len() / size.area()).min(STAGES - 1);
        let mut survey = Survey {
            board,
            color,
            earlier: std::array::from_fn(|_| earlier()),
            colors: Grid::filled(OFF_BOARD),
            windows: Windows::new(board.occupied()),
            chains: Vec::new(),
            chain_at: PointMap::filled(0),
            beside_stones: board.occupied().adjacent(),
            ladders: Ladders::new(board),
            fight: PointSet::EMPTY,
            small,
            stage: STAGE + (2 * small + ko) * STAGES + filled,
        };
        survey.colors.clear_board(size.lines());
        for (color, cell) in [(color, OWN), (!color, ENEMY)] {
            for stone in board.stones(color) {
                survey.colors.set(slot(stone), cell);
            }
        }
        survey
    }

    /// In atari and lost, in atari, two liberties and laddered, two and free, two
    /// and not read, three, four, and more.
    fn condition(&mut self, chain: Chain<'_>, liberties: PointSet) -> usize {
        match chain.liberty_count() {
            0 | 1 => usize::from(self.ladders.escape(chain.anchor()).is_some()),
            2 if liberties.intersects(self.fight) => {
                LADDERABLE + usize::from(self.ladders.attack(chain.anchor()).is_none())
            }
            count => 2 + count.min(5),
        }
    }

    fn add_chain(&mut self, chain: Chain<'a>) {
        let liberty_count = chain.liberty_count();
        let few = liberty_count <= MANY_LIBERTIES;
        let liberties = if few {
            chain.liberties()
        } else {
            PointSet::EMPTY
        };
        let own = chain.color() == self.color;
        let kind = self.condition(chain, liberties) + if own { 0 } else { STONE_KINDS / 2 };
        for stone in chain.iter() {
            self.windows.set_kind(stone, kind);
            self.chain_at[stone] = self.chains.len() as u16;
        }
        let mut rescues = 0;
        if !own && liberty_count == 1 {
            let enemies = chain.enemies().iter().filter_map(|it| self.board.chain(it));
            let in_atari = enemies.filter(|it| it.liberty_count() == 1);
            rescues = in_atari.map(Chain::stone_count).max().unwrap_or(0);
        }
        self.chains.push(ChainFacts {
            liberties,
            liberty_count,
            stones: chain.stone_count(),
            anchor: chain.anchor(),
            own,
            kind,
            fresh: false,
            rescues,
        });
    }

    /// Whether the move is legal but for superko.
    #[inline(always)]
    pub fn is_legal(&self, point: Point) -> bool {
        !self.beside_stones.contains(point) || self.board.is_legal(self.color, point)
    }

    /// Adds the shapes around a point, and the same as replies if the last move is near.
    #[inline(always)]
    pub fn add_nests(&self, point: Point, index: usize, nests: &mut Vec<Nest>) {
        nests.push(Nest::new(slot(point), index, None));
        let last = self.earlier[0].map(|last| between(point, last));
        if last.is_some_and(|it| reach(it) <= REPLY_REACH) {
            nests.push(Nest::new(slot(point), index, last));
        }
    }

    /// The next shape of a nest; `circle` counts up from 0.
    #[inline(always)]
    pub fn widen(&self, nest: &mut Nest, circle: usize) -> u64 {
        nest.widen(&self.colors, circle)
    }

    /// A bit for each orientation that has the nearest edge on the left and the
    /// next below. Only points on an axis of the board have several.
    #[inline(always)]
    pub fn orientations(&self, point: Point) -> u8 {
        let last = self.board.size().lines() as isize - 1;
        let from_centre = (
            2 * point.column() as isize - last,
            2 * point.row() as isize - last,
        );
        let mut turns = 0;
        for turn in 0..8 {
            let (x, y) = unturned(from_centre, turn);
            turns |= u8::from((x <= y) & (y <= 0)) << turn;
        }
        turns
    }

    /// Starts the features of a legal move with those that need no orientation.
    pub fn tactics(&mut self, point: Point, features: &mut Features) {
        let last = self.board.size().lines() - 1;
        let [x, y] = [point.column(), point.row()].map(|at| at.min(last - at).min(9));
        features.clear();
        features.push(self.stage);
        features.push(PLACE + 100 * self.small + 10 * x.min(y) + x.max(y));
        if self.beside_stones.contains(point) {
            self.contact(point, features);
        }
    }

    fn contact(&mut self, point: Point, features: &mut Features) {
        let open = PointSet::from(point).adjacent() & self.board.empty_points();
        let (mut ours, mut theirs) = (Joined::new(open), Joined::new(open));
        for chain in self.board.chains_beside(point) {
            let chain = &self.chains[usize::from(self.chain_at[chain.anchor()])];
            let size = size_class(chain.stones);
            features.push(BESIDE + chain.kind * SIZES + size);
            features.push_if(chain.fresh, BESIDE_FRESH + chain.kind);
            features.push_if(chain.rescues > 0, RESCUES + size_class(chain.rescues));
            let (friends, foes) = match chain.own {
                true => (&mut ours, &mut theirs),
                false => (&mut theirs, &mut ours),
            };
            friends.join(chain);
            foes.captures |= chain.liberty_count == 1;
            let laddered = chain.kind == STONE_KINDS / 2 + LADDERABLE;
            if laddered && self.ladders.catches(self.color, point, chain.anchor) {
                features.push(LADDERS + size);
            }
        }
        let liberties = ours.liberties(self.board, self.color, point).max(1);
        features.push(LIBERTIES + (liberties - 1) * SIZES + size_class(ours.stones));
        if liberties == 2
            && self.fight.contains(point)
            && self.ladders.is_caught_after(self.color, point)
        {
            features.push(LADDERED + size_class(ours.stones));
        }
        let liberties = theirs.liberties(self.board, !self.color, point);
        features.push(ENEMY_LIBERTIES + liberties * SIZES + size_class(theirs.stones));
    }

    /// Gives the stones around the move and the earlier moves, in one orientation.
    #[inline(always)]
    pub fn surroundings(&self, point: Point, turn: usize, mut feature: impl FnMut(usize)) {
        for (age, earlier) in self.earlier.iter().enumerate() {
            let kind = earlier.map_or(NEAR_CELLS, |earlier| {
                let (x, y) = unturned(between(point, earlier), turn);
                let (far, near) = (x.unsigned_abs().max(y.unsigned_abs()), NEAR as isize);
                match far > NEAR {
                    true => NEAR_CELLS + (far - NEAR).min(EARLIER_KINDS - NEAR_CELLS - 1),
                    false => ((y + near) * (2 * near + 1) + x + near) as usize,
                }
            });
            feature(EARLIER + age * EARLIER_KINDS + kind);
        }
        self.windows.visit(point, turn, feature);
    }
}

/// The chain that a stone would make.
#[derive(Clone, Copy)]
struct Joined {
    liberties: PointSet,
    many: bool,
    stones: usize,
    captures: bool,
}

impl Joined {
    #[inline(always)]
    fn new(liberties: PointSet) -> Joined {
        Joined {
            liberties,
            many: false,
            stones: 1,
            captures: false,
        }
    }

    #[inline(always)]
    fn join(&mut self, chain: &ChainFacts) {
        self.liberties |= chain.liberties;
        self.many |= chain.liberty_count > MANY_LIBERTIES;
        self.stones += chain.stones;
    }

    #[inline(always)]
    fn liberties(&self, board: &Board, color: Color, point: Point) -> usize {
        let count = match (self.many, self.captures) {
            (true, _) => MANY_LIBERTIES,
            (_, true) => board.liberties_after(color, point).len(),
            _ => self.liberties.len() - usize::from(self.stones > 1),
        };
        count.min(MANY_LIBERTIES)
    }
}
