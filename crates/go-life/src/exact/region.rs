//! The points of a frame as a graph of at most 64 cells, one bit each.
//!
//! Where the target's string alone is at stake it is a single cell whatever its size, since the
//! game ends when it is captured.

use go_board::{Point, PointMap, PointSet};

use crate::frame::{Frame, halo};

/// A set of cells.
pub(super) type Cells = u64;

const TARGET: Cells = 1;

/// Each cell of the set, by number.
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

pub(super) fn lowest(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

pub(super) fn several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

pub(super) struct Region {
    pub(super) points: Vec<Point>,
    pub(super) all: Cells,
    pub(super) attackers: Cells,
    pub(super) defenders: Cells,
    /// The stones of which the defender must keep one.
    pub(super) stake: Cells,
    /// Cells where an attacker's stone cannot be captured.
    pub(super) by_wall: Cells,
    /// Cells where a defender's stone cannot be captured.
    pub(super) by_haven: Cells,
    pub(super) neighbours: [Cells; 64],
    pub(super) diagonals: [Cells; 64],
    /// How many more diagonals the attacker needs to make each cell a false eye.
    pub(super) diagonals_to_spare: [i8; 64],
    /// False eyes are real for a group that loops round part of the wall.
    pub(super) may_loop: bool,
    /// The neighbours of every subset of each byte of cells.
    spread: Box<[[Cells; 256]; 8]>,
}

impl Region {
    /// `None` if the frame has too many points.
    pub(super) fn new(frame: &Frame) -> Option<Self> {
        let (string, group) = (frame.target_string(), frame.group & frame.defenders);
        let target = if group.is_subset(string) {
            string
        } else {
            frame.target.into()
        };
        let points: Vec<Point> = [frame.target]
            .into_iter()
            .chain(frame.inside() - target)
            .collect();
        if points.len() > 64 {
            return None;
        }
        let mut bits = PointMap::<Cells>::filled(0);
        target.iter().for_each(|point| bits[point] = TARGET);
        points
            .iter()
            .enumerate()
            .for_each(|(cell, &point)| bits[point] = 1 << cell);
        let cells = |set: PointSet| set.iter().fold(0, |cells, point| cells | bits[point]);
        let mut region = Self {
            points,
            all: cells(frame.inside()),
            attackers: cells(frame.attackers),
            defenders: cells(frame.defenders),
            stake: cells(string | group),
            by_wall: cells((frame.wall | frame.open).adjacent()),
            by_haven: cells((frame.haven | frame.open).adjacent()),
            neighbours: [0; 64],
            diagonals: [0; 64],
            diagonals_to_spare: [0; 64],
            may_loop: may_loop(frame),
            spread: Box::new([[0; 256]; 8]),
        };
        for point in frame.inside() {
            let cell = bits[point].trailing_zeros() as usize;
            let corners: PointSet = frame.size.diagonals(point).collect();
            region.neighbours[cell] |= cells(PointSet::from(point).adjacent()) & !bits[point];
            region.diagonals[cell] = cells(corners - target);
            let allowed = if frame.size.line(point) == 1 { 1 } else { 2 };
            region.diagonals_to_spare[cell] = allowed - (corners & frame.wall).len() as i8;
        }
        for (byte, table) in region.spread.iter_mut().enumerate() {
            for subset in 1..256_usize {
                let cell = byte * 8 + subset.trailing_zeros() as usize;
                table[subset] = table[subset & (subset - 1)] | region.neighbours[cell];
            }
        }
        Some(region)
    }

    /// Every cell next to one of `cells`.
    #[inline]
    pub(super) fn around(&self, cells: Cells) -> Cells {
        let bytes = cells.to_le_bytes();
        let part = |byte: usize| self.spread[byte][usize::from(bytes[byte])];
        let low = part(0) | part(1) | part(2) | part(3);
        if self.all >> 32 == 0 {
            low
        } else {
            low | part(4) | part(5) | part(6) | part(7)
        }
    }

    /// The cells of `within` that join `seed`, and the cells around those.
    #[inline]
    pub(super) fn flood(&self, mut seed: Cells, within: Cells) -> (Cells, Cells) {
        loop {
            let around = self.around(seed);
            let grown = seed | (around & within);
            if grown == seed {
                return (seed, around & !seed);
            }
            seed = grown;
        }
    }

    /// The connected parts of `cells`, each with the cells around it.
    #[inline]
    pub(super) fn parts(&self, mut cells: Cells) -> impl Iterator<Item = (Cells, Cells)> {
        std::iter::from_fn(move || {
            let part = (cells != 0).then(|| self.flood(lowest(cells), cells))?;
            cells &= !part.0;
            Some(part)
        })
    }
}

/// Whether some of the wall is an island, apart from the rest or from the edge.
fn may_loop(frame: &Frame) -> bool {
    let outside = frame.size.points() - frame.inside();
    let Some(start) = outside.iter().find(|&point| frame.size.line(point) == 1) else {
        return true;
    };
    let mut joined = PointSet::from(start).flood(outside);
    loop {
        let grown = (halo(frame.size, joined) & outside).flood(outside);
        if grown == joined {
            return joined != outside;
        }
        joined = grown;
    }
}
