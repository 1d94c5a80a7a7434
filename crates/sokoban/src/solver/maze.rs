//! What never changes in a level: floor, goals, dead squares and tunnels.

use super::squares::{Square, Squares, WALL};
use crate::Level;
use crate::direction::Direction;

/// Where the playable floor lies in a level's grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    left: usize,
    top: usize,
    level_width: usize,
    stride: usize,
    rows: usize,
}

impl Layout {
    pub(super) fn new(level: &Level) -> Self {
        let inside = || (0..level.tiles.len()).filter(|&tile| level.tiles[tile].inside);
        let span = |of: fn(usize, usize) -> usize| {
            let values = || inside().map(|tile| of(tile, level.width));
            (values().min().unwrap_or(1), values().max().unwrap_or(1))
        };
        let (left, right) = span(|tile, width| tile % width);
        let (top, bottom) = span(|tile, width| tile / width);
        Self {
            left: left - 1,
            top,
            level_width: level.width,
            stride: right - left + 2,
            rows: bottom - top + 1,
        }
    }

    pub(super) fn squares(&self) -> usize {
        self.stride * self.rows
    }

    /// The index of a square among the level's tiles.
    pub(super) fn tile(&self, square: Square) -> usize {
        let square = usize::from(square);
        (self.top + square / self.stride) * self.level_width + self.left + square % self.stride
    }

    /// The square at an offset of columns and rows, or [`WALL`].
    pub(super) fn offset(&self, square: Square, (dx, dy): (isize, isize)) -> Square {
        let x = (usize::from(square) % self.stride).wrapping_add_signed(dx);
        let y = (usize::from(square) / self.stride).wrapping_add_signed(dy);
        if x < self.stride && y < self.rows {
            (y * self.stride + x) as Square
        } else {
            WALL
        }
    }

    /// Steps between two squares if there were no walls.
    pub(super) fn steps(&self, a: Square, b: Square) -> usize {
        let (a, b) = (usize::from(a), usize::from(b));
        (a % self.stride).abs_diff(b % self.stride) + (a / self.stride).abs_diff(b / self.stride)
    }
}

/// For each side of a square, the set of sides that the player can walk to from
/// it while a box stands on the square. Empty for a side that is not open.
pub(super) type Sides = [u8; 4];

/// [`Sides`] as far as the eight squares around show them. Bit `2d` of the index is
/// the side in direction `d`, and bit `2d + 1` the corner that follows it.
static NEAR_SIDES: [Sides; 256] = {
    let mut table = [[0; 4]; 256];
    let mut index = 0;
    while index < 256 * 4 {
        let (ring, side) = (index / 4, index % 4);
        let mut turn = 1;
        while turn <= 7 {
            let mut at = side * 2;
            let mut steps = 0;
            while steps < 8 && ring >> at & 1 == 1 {
                if at % 2 == 0 {
                    table[ring][side] |= 1 << (at / 2);
                }
                at = (at + turn) % 8;
                steps += 1;
            }
            // Then the other way round.
            turn += 6;
        }
        index += 1;
    }
    table
};

#[derive(Debug)]
pub(super) struct Maze<const W: usize> {
    pub(super) layout: Layout,
    pub(super) floor: Squares<W>,
    pub(super) goals: Squares<W>,
    /// Squares from which a lone box can reach a goal.
    pub(super) live: Squares<W>,
    /// By axis, squares on which walls or dead squares forbid a push along it.
    pub(super) stuck: [Squares<W>; 2],
    pub(super) start_boxes: Squares<W>,
    pub(super) start_player: Square,
    rings: Vec<[Square; 8]>,
    /// [`Sides`] on the empty board.
    sides: Vec<Sides>,
}

impl<const W: usize> Maze<W> {
    pub(super) fn new(level: &Level) -> Self {
        const RING: [(isize, isize); 8] = [
            (-1, 0),
            (-1, -1),
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
        ];
        let layout = Layout::new(level);
        let all = || 0..layout.squares() as Square;
        let tile = |square| level.tiles[layout.tile(square)];
        let floor: Squares<W> = all().filter(|&square| tile(square).inside).collect();
        let mut maze = Self {
            layout,
            floor,
            goals: floor.iter().filter(|&square| tile(square).goal).collect(),
            live: Squares::EMPTY,
            stuck: [Squares::EMPTY; 2],
            start_boxes: floor
                .iter()
                .filter(|&square| tile(square).has_box)
                .collect(),
            start_player: all()
                .find(|&square| layout.tile(square) == level.player)
                .unwrap_or(WALL),
            rings: all()
                .map(|square| RING.map(|by| layout.offset(square, by)))
                .collect(),
            sides: Vec::new(),
        };
        maze.sides = all()
            .map(|square| maze.sides_among(&floor, square))
            .collect();
        maze.live = maze.sources(maze.goals, floor);
        maze.stuck = [Direction::Left, Direction::Up].map(|way| {
            let both = |set| maze.shifted(set, way) & maze.shifted(set, way.opposite());
            let either = maze.shifted(maze.live, way) | maze.shifted(maze.live, way.opposite());
            floor - (both(floor) & either)
        });
        maze
    }

    pub(super) fn next(&self, square: Square, direction: Direction) -> Square {
        self.rings[usize::from(square)][direction as usize * 2]
    }

    pub(super) fn shifted(&self, set: Squares<W>, direction: Direction) -> Squares<W> {
        match direction {
            Direction::Left => set.lowered(1),
            Direction::Up => set.lowered(self.layout.stride as u32),
            Direction::Right => set.raised(1),
            Direction::Down => set.raised(self.layout.stride as u32),
        }
    }

    /// The floor squares that have a neighbour in `set`.
    pub(super) fn beside(&self, set: Squares<W>) -> Squares<W> {
        let stride = self.layout.stride as u32;
        (set.lowered(1) | set.raised(1) | set.lowered(stride) | set.raised(stride)) & self.floor
    }

    /// A set with the floor squares next to it.
    pub(super) fn grown(&self, set: Squares<W>) -> Squares<W> {
        set | self.beside(set)
    }

    pub(super) fn flood(&self, seeds: Squares<W>, open: &Squares<W>) -> Squares<W> {
        seeds.flooded(open, self.layout.stride as u32)
    }

    /// The connected parts of a set.
    pub(super) fn regions(&self, mut set: Squares<W>) -> impl Iterator<Item = Squares<W>> {
        std::iter::from_fn(move || {
            let region = self.flood(Squares::of(set.first()?), &set);
            set -= region;
            Some(region)
        })
    }

    /// The squares of `open` from which a box could be pushed into `targets` if the
    /// player could jump to any side of it.
    pub(super) fn sources(&self, targets: Squares<W>, open: Squares<W>) -> Squares<W> {
        let pushable = Direction::ALL.map(|way| open & self.shifted(open, way));
        let mut set = targets;
        loop {
            let before = set;
            for way in Direction::ALL {
                set |= self.shifted(set, way.opposite()) & pushable[way as usize];
            }
            if set == before {
                return set;
            }
        }
    }

    /// The ways round a box on `square` that stay next to it.
    pub(super) fn near_sides(&self, open: &Squares<W>, square: Square) -> Sides {
        let ring = self.rings[usize::from(square)].iter().rev();
        NEAR_SIDES[ring.fold(0, |bits, &next| bits << 1 | usize::from(open.has(next)))]
    }

    /// Whether a box on `square` has open sides, and they join right beside it.
    pub(super) fn is_harmless(&self, open: &Squares<W>, square: Square) -> bool {
        let sides = self.near_sides(open, square);
        let all = sides[0] | sides[1] | sides[2] | sides[3];
        all != 0 && sides.contains(&all)
    }

    /// The directions in which `square` has a neighbour in `set`.
    pub(super) fn sides_in(&self, set: &Squares<W>, square: Square) -> u8 {
        let bit = |way: Direction| u8::from(set.has(self.next(square, way))) << way as u8;
        Direction::ALL
            .into_iter()
            .fold(0, |bits, way| bits | bit(way))
    }

    /// All ways round a box on `square`.
    pub(super) fn sides_among(&self, open: &Squares<W>, square: Square) -> Sides {
        let mut sides = self.near_sides(open, square);
        if !self.is_harmless(open, square) {
            let open = open.without(square);
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| open.has(self.next(square, way)))
            {
                let region = self.flood(Squares::of(self.next(square, way)), &open);
                sides[way as usize] = self.sides_in(&region, square);
            }
        }
        sides
    }

    /// The sides that join `side` on the empty board.
    pub(super) fn sides_joining(&self, square: Square, side: Direction) -> u8 {
        self.sides[usize::from(square)][side as usize]
    }

    /// Whether walls flank `square` for a box that moves in `direction`.
    pub(super) fn is_tunnel(&self, square: Square, direction: Direction) -> bool {
        let across = direction.turned();
        !self.floor.has(self.next(square, across))
            && !self.floor.has(self.next(square, across.opposite()))
    }
}
