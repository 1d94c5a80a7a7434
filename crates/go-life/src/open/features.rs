//! What the policy sees of a move.

use std::sync::LazyLock;

use super::arena::{Arena, EDGE, OPEN};
use super::cells::{Cell, Cells};
use super::fight::{ATTACKER, BORDER, DEFENDER, EMPTY, Fight, SAFE, stone};
use crate::frame::Side;

/// Colourings of the eight points round a move, up to symmetry.
const SHAPES: usize = 1107;
/// Ways to give the four neighbours one of eight states, up to symmetry.
const CROSSES: usize = 666;
/// How many values each feature takes.
const RANGES: [usize; FEATURES] = [
    SHAPES,
    SHAPES * 8 + 1,
    CROSSES,
    CROSSES,
    5 * 6 * 2 * 4,
    6 * 4 * 5 * 4,
    6 * 6 * 6 * 3,
];
pub(super) const FEATURES: usize = 7;

/// Where each feature's weights start, and then those for distance and passing.
const OFFSETS: [usize; FEATURES + 1] = {
    let mut offsets = [0; FEATURES + 1];
    let mut i = 0;
    while i < FEATURES {
        offsets[i + 1] = offsets[i] + RANGES[i];
        i += 1;
    }
    offsets
};
pub(super) const DISTANCE_WEIGHTS: usize = OFFSETS[FEATURES];
pub(super) const DISTANCES: usize = 14;
pub(super) const PASS_WEIGHT: usize = DISTANCE_WEIGHTS + DISTANCES;
/// The number of weights for one side.
pub(super) const WEIGHTS: usize = PASS_WEIGHT + 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Features {
    /// An index into one side's weights for each feature.
    pub(super) weights: [u16; FEATURES],
    /// Identifies the surroundings exactly, for what is learned during a search.
    pub(super) context: u32,
}

struct Classes {
    /// Each colouring's class times 8, plus the symmetry that gives the class.
    shapes: Vec<u16>,
    crosses: Vec<u16>,
}

/// Where a symmetry sends one of the eight places round a point.
#[inline]
fn turned(symmetry: usize, place: usize) -> usize {
    let diagonal = place / 4;
    let mirrored = if symmetry < 4 {
        place
    } else {
        8 - place % 4 - diagonal
    };
    diagonal * 4 + (mirrored + symmetry) % 4
}

/// Numbers the codes that are `possible` by their classes under symmetry.
fn classify(places: usize, bits: usize, possible: impl Fn(usize) -> bool) -> Vec<u16> {
    let (mut classes, mut count) = (vec![u16::MAX; 1 << (places * bits)], 0);
    for code in 0..classes.len() {
        if classes[code] == u16::MAX && possible(code) {
            for symmetry in (0..8).rev() {
                let state = |place| (code >> (turned(symmetry, place) * bits)) & ((1 << bits) - 1);
                let image: usize = (0..places)
                    .map(|place| state(place) << (place * bits))
                    .sum();
                classes[image] = count * 8 + symmetry as u16;
            }
            count += 1;
        }
    }
    classes
}

static CLASSES: LazyLock<Classes> = LazyLock::new(|| {
    let on_a_board = |code: usize| {
        let off = |place: usize| (code >> (place * 2)) & 3 == usize::from(BORDER);
        (0..4).all(|i| off(4 + i) == (off(i) || off((i + 1) % 4)) && !(off(i) && off((i + 2) % 4)))
    };
    Classes {
        shapes: classify(8, 2, on_a_board),
        crosses: classify(4, 3, |_| true),
    }
});

/// How near a point beside the move is to being an eye, from 0 to 7.
#[inline]
fn eye_state(arena: &Arena, fight: &Fight, cell: Cell) -> usize {
    let content = fight.content[cell];
    if content >= DEFENDER {
        return 0;
    }
    if cell >= OPEN || (content == ATTACKER && fight.chain(cell).liberty_count == SAFE) {
        return 1;
    }
    let (mut spoilers, mut edge) = (0, 0);
    for corner in arena.diagonals(cell) {
        let spoils = (fight.content[corner] == ATTACKER) & (fight.chain(corner).liberty_count > 2);
        spoilers += u8::from(spoils);
        edge |= u8::from(corner == EDGE);
    }
    match (spoilers + edge >= 2, content == EMPTY, fight.gaps[cell]) {
        (true, ..) => 2,
        (_, true, gaps) => 2 + usize::from(gaps.min(3)),
        (_, false, 1) => 6,
        _ => 7,
    }
}

/// Whether the string made by playing on `cell` would leave only one eye.
fn is_killing_shape(arena: &Arena, fight: &Fight, cell: Cell, heads: &[Cell], size: u8) -> bool {
    let stones: Cells = heads
        .iter()
        .flat_map(|&head| fight.stones(head))
        .chain([cell])
        .collect();
    let (mut most, mut links) = (0, 0);
    stones.each(|member| {
        let degree = arena
            .neighbours(member)
            .into_iter()
            .filter(|&next| stones.contains(next))
            .count();
        (most, links) = (most.max(degree), links + degree);
    });
    matches!(
        (size, most, links / 2),
        (4, 3, _) | (4, _, 4) | (5, 4, _) | (5, _, 5) | (6, 4, 6)
    )
}

/// Describes the mover's play on the empty `cell`. `None` if that is suicide or
/// fills an eye for nothing.
#[inline]
pub(super) fn describe(arena: &Arena, fight: &Fight, cell: Cell) -> Option<Features> {
    let (own, ring) = (stone(fight.mover), arena.ring[cell]);
    let (mut cross, mut eyes) = (0, 0);
    let mut liberties = Cells::NONE;
    let (mut heads, mut joined) = ([0; 4], 0);
    let (mut size, mut captured, mut prisoner) = (1_u8, 0_u8, EDGE);
    let (mut safe, mut blocks, mut enclosed) = (false, false, true);
    let (mut weakest_own, mut weakest_other, mut at_stake) = (SAFE, SAFE, 0);
    for (place, &next) in ring[..4].iter().enumerate() {
        let (content, chain) = (fight.content[next], fight.chain(next));
        let count = chain.liberty_count;
        let state = if content == EMPTY {
            liberties.insert(next);
            (safe, enclosed) = (safe | (next == OPEN), false);
            0
        } else if content == BORDER {
            1
        } else if content == own {
            let head = fight.head(next);
            weakest_own = weakest_own.min(count);
            if count == SAFE {
                safe = true;
            } else if !heads[..joined].contains(&head) {
                liberties |= fight.liberties(next);
                (heads[joined], joined, size) = (head, joined + 1, size + chain.size);
            }
            1 + count.min(3)
        } else {
            (blocks, enclosed) = (blocks | (count == SAFE), false);
            weakest_other = weakest_other.min(count);
            if count == 1 {
                liberties.insert(next);
                captured = captured.saturating_add(if fight.head(next) == prisoner {
                    0
                } else {
                    chain.size
                });
                prisoner = fight.head(next);
            }
            4 + count.min(3)
        };
        if content == DEFENDER && chain.worth > 0 {
            at_stake = count.min(5);
        }
        cross |= usize::from(state) << (place * 3);
        eyes |= eye_state(arena, fight, next) << (place * 3);
    }
    liberties.remove(cell);
    let after = if safe { 5 } else { liberties.len().min(4) };
    if after == 0 || (enclosed && weakest_own > 1 && is_own_eye(arena, fight, cell, joined)) {
        return None;
    }
    let bulk = match size {
        0..=3 => size - 1,
        4..=6 if after <= 2 && is_killing_shape(arena, fight, cell, &heads[..joined], size) => 3,
        4..=6 => 4,
        _ => 5,
    };
    let (mut shape, mut reply_to) = (0, 8);
    for (place, &next) in ring.iter().enumerate() {
        shape |= usize::from(fight.content[next]) << (place * 2);
        reply_to = if next == fight.last { place } else { reply_to };
    }
    let classes = &*CLASSES;
    let class = usize::from(classes.shapes[shape]);
    let reply = if reply_to == 8 {
        SHAPES * 8
    } else {
        class / 8 * 8 + turned(class % 8, reply_to)
    };
    let strength = |count: u8| if count == SAFE { 0 } else { count.min(5) };
    let index = |digits: &[(u8, usize)]| {
        digits
            .iter()
            .fold(0, |sum, &(digit, base)| sum * base + usize::from(digit))
    };
    let haul = [0, 1, 2, 2, 3][usize::from(captured.min(4))];
    let values = [
        class / 8,
        reply,
        usize::from(classes.crosses[cross] / 8),
        usize::from(classes.crosses[eyes] / 8),
        index(&[
            (after - 1, 5),
            (bulk, 6),
            (u8::from(at_stake > 0), 2),
            (haul, 4),
        ]),
        index(&[
            (at_stake, 6),
            (u8::from(safe) * 2 + u8::from(blocks), 4),
            (arena.remoteness[cell], 5),
            (arena.line[cell], 4),
        ]),
        index(&[
            (strength(weakest_own), 6),
            (strength(weakest_other), 6),
            (after, 6),
            ((joined as u8).min(2), 3),
        ]),
    ];
    Some(Features {
        weights: std::array::from_fn(|i| (OFFSETS[i] + values[i]) as u16),
        context: (shape | cross << 16) as u32 | u32::from(after) << 28,
    })
}

/// Whether a point with only the mover's stones beside it needs no filling.
fn is_own_eye(arena: &Arena, fight: &Fight, cell: Cell, strings: usize) -> bool {
    let corners = arena.diagonals(cell);
    let spoilers = corners
        .iter()
        .filter(|&&corner| fight.content[corner] == stone(fight.mover.other()));
    // The attacker may need to fill its own eye to make a killing shape.
    let sound = spoilers.count() + usize::from(corners.contains(&EDGE)) < 2;
    sound && (fight.mover == Side::Defender || strings < 2)
}
