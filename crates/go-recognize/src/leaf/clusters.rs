//! Strings gathered into blocks, which cannot be cut, and looser groups.

use go_board::{ByColor, Color, PointSet};

use crate::eyes::{EyeShape, EyeValue};
use crate::grid::spread;
use crate::links::{Link, Security};
use crate::strings::{Safety, Strings};

/// What the eye spaces beside some stones add up to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Eyes {
    pub(crate) halves: usize,
    /// Half eyes in the spaces that are closed and hold no enemy stone.
    pub(crate) sure_halves: usize,
    pub(crate) spaces: usize,
    pub(crate) false_eyes: usize,
    pub(crate) points: usize,
    pub(crate) largest: usize,
    pub(crate) intruders: usize,
}

impl Eyes {
    #[inline(always)]
    pub(crate) fn beside(stones: PointSet, color: Color, shapes: &[EyeShape]) -> Eyes {
        let mut eyes = Eyes::default();
        for shape in shapes {
            if shape.color == color && shape.border.intersects(stones) {
                let halves = shape.value.halves();
                eyes.halves += halves;
                eyes.sure_halves += halves * usize::from(shape.walled && shape.intruders == 0);
                eyes.spaces += usize::from(shape.value != EyeValue::False);
                eyes.false_eyes += usize::from(shape.value == EyeValue::False);
                eyes.points += shape.size;
                eyes.largest = eyes.largest.max(shape.size);
                eyes.intruders += shape.intruders;
            }
        }
        eyes
    }
}

/// Strings that share a fate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cluster {
    pub(crate) color: Color,
    /// For a group that is just one block, the number of that.
    pub(crate) only_block: Option<usize>,
    pub(crate) stones: PointSet,
    pub(crate) liberties: PointSet,
    pub(crate) strings: usize,
    pub(crate) stone_count: usize,
    pub(crate) liberty_count: usize,
    pub(crate) eyes: Eyes,
    /// The empty points that it reaches in two, three and four steps, going on
    /// only from those that touch no enemy.
    pub(crate) escape: [usize; 3],
    /// Its share of its side's room, and the part of that along the edge.
    pub(crate) room: usize,
    pub(crate) side_room: usize,
    /// The friendly stones that are one, two and three empty points away.
    pub(crate) friends: [PointSet; 3],
}

/// A division of the strings into clusters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clusters {
    pub(crate) list: Vec<Cluster>,
    /// For each string, the number of its cluster.
    pub(crate) of: Vec<usize>,
}

/// What clusters are measured against.
pub(crate) struct Terrain<'a> {
    pub(crate) strings: &'a Strings,
    pub(crate) eyes: &'a [EyeShape],
    pub(crate) rooms: ByColor<PointSet>,
    /// The first three lines.
    pub(crate) sides: PointSet,
}

/// Sets of strings, each led by its lowest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unions(Vec<usize>);

impl Unions {
    /// Joins the strings that cannot be cut apart.
    #[inline(always)]
    pub(crate) fn join_blocks(&mut self, strings: &Strings, links: &[Link]) {
        self.0.clear();
        self.0.extend(0..strings.list.len());
        self.join_links(links, Security::Uncuttable);
        for lost in strings.list.iter().filter(|it| it.safety == Safety::Lost) {
            self.join_all(
                strings,
                lost.stones.adjacent() & strings.standing[!lost.color],
            );
        }
    }

    /// Goes on to join those that are loosely linked or share an eye space.
    #[inline(always)]
    pub(crate) fn join_groups(&mut self, strings: &Strings, links: &[Link], eyes: &[EyeShape]) {
        self.join_links(links, Security::Loose);
        for eye in eyes.iter().filter(|it| it.intruders == 0) {
            self.join_all(strings, eye.border & strings.standing[eye.color]);
        }
    }

    #[inline(always)]
    fn join_links(&mut self, links: &[Link], security: Security) {
        for link in links.iter().filter(|it| it.security == security) {
            self.join(link.strings[0], link.strings[1]);
        }
    }

    #[inline(always)]
    fn join_all(&mut self, strings: &Strings, stones: PointSet) {
        let mut first = None;
        for number in strings.among(stones) {
            self.join(*first.get_or_insert(number), number);
        }
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }

    fn leader(&self, mut number: usize) -> usize {
        while self.0[number] != number {
            number = self.0[number];
        }
        number
    }
}

impl Clusters {
    /// `blocks` spares measuring a group again if it is just one of them.
    #[inline(always)]
    pub(crate) fn gather(&mut self, unions: &Unions, terrain: &Terrain, blocks: Option<&Clusters>) {
        self.list.clear();
        self.of.clear();
        for (number, string) in terrain.strings.list.iter().enumerate() {
            let leader = unions.leader(number);
            if leader == number {
                self.of.push(self.list.len());
                self.list
                    .push(Cluster::empty(string.color, blocks.map(|it| it.of[number])));
            } else {
                self.of.push(self.of[leader]);
            }
            let cluster = &mut self.list[self.of[number]];
            cluster.stones |= string.stones;
            cluster.liberties |= string.liberties;
            cluster.strings += 1;
            cluster.stone_count += string.stone_count;
        }
        let strings = terrain.strings;
        let open = ByColor::new(
            strings.empty - strings.standing[Color::White].adjacent(),
            strings.empty - strings.standing[Color::Black].adjacent(),
        );
        for cluster in &mut self.list {
            let only_block = cluster.only_block.take();
            match only_block.zip(blocks).map(|(it, blocks)| &blocks.list[it]) {
                Some(block) if block.strings == cluster.strings => {
                    *cluster = Cluster {
                        only_block,
                        ..*block
                    };
                }
                _ => cluster.measure(terrain, open[cluster.color]),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn holding(&self, string: usize) -> &Cluster {
        &self.list[self.of[string]]
    }
}

impl Cluster {
    fn empty(color: Color, only_block: Option<usize>) -> Cluster {
        Cluster {
            only_block,
            color,
            stones: PointSet::EMPTY,
            liberties: PointSet::EMPTY,
            strings: 0,
            stone_count: 0,
            liberty_count: 0,
            eyes: Eyes::default(),
            escape: [0; 3],
            room: 0,
            side_room: 0,
            friends: [PointSet::EMPTY; 3],
        }
    }

    #[inline(always)]
    fn measure(&mut self, terrain: &Terrain, open: PointSet) {
        let strings = terrain.strings;
        self.liberty_count = self.liberties.len();
        self.eyes = Eyes::beside(self.stones, self.color, terrain.eyes);
        let room = spread(self.stones, terrain.rooms[self.color], 3) - self.stones;
        (self.room, self.side_room) = (room.len(), (room & terrain.sides).len());
        let others = strings.standing[self.color] - self.stones;
        let (mut ring, mut reached) = (self.liberties, self.liberties);
        for step in 0..3 {
            let beside = ring.adjacent();
            self.friends[step] = beside & others;
            let onward = if step == 0 {
                beside
            } else {
                (ring & open).adjacent()
            };
            ring = (onward & strings.empty) - reached;
            reached |= ring;
            self.escape[step] = (ring & open).len();
        }
    }
}
