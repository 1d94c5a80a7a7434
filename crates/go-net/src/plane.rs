//! The numbers that the network keeps for each point.

use go_board::{Point, Size};

/// How many numbers describe a point.
pub const CHANNELS: usize = 32;

/// One point's numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Cell(pub [f32; CHANNELS]);

/// A linear map of cells: a row for each channel that goes in.
pub type Matrix = [Cell; CHANNELS];

impl Cell {
    /// All zero.
    pub const ZERO: Cell = Cell([0.0; CHANNELS]);

    /// Adds `factor` times another cell.
    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Cell) {
        let mut sum = *self;
        for channel in 0..CHANNELS {
            sum.0[channel] += factor * other.0[channel];
        }
        *self = sum;
    }

    /// With zero in place of negative numbers.
    #[inline(always)]
    pub fn rectified(mut self) -> Cell {
        for value in &mut self.0 {
            *value = if *value > 0.0 { *value } else { 0.0 };
        }
        self
    }

    /// The dot product, summed in an order that suits any vector width.
    #[inline(always)]
    pub fn dot(&self, other: &Cell) -> f32 {
        let mut sums = [0.0; 8];
        for start in (0..CHANNELS).step_by(sums.len()) {
            for (lane, sum) in sums.iter_mut().enumerate() {
                *sum += self.0[start + lane] * other.0[start + lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// The cell through a linear map.
    #[inline(always)]
    pub fn through(&self, matrix: &Matrix) -> Cell {
        let mut sum = Cell::ZERO;
        for (&value, row) in self.0.iter().zip(matrix) {
            sum.add(value, row);
        }
        sum
    }
}

/// A cell for each point, in a margin of zeros.
#[derive(Clone)]
pub struct Plane {
    lines: usize,
    /// Row by row, `STRIDE` to a row, starting one line outside the board.
    pub cells: Vec<Cell>,
}

/// The last tile reaches up to this many lines beyond the board.
const OVERHANG: usize = 4;

impl Plane {
    /// The distance between rows.
    pub const STRIDE: usize = 1 + Size::MAX.lines() + OVERHANG - 1;

    /// All zero.
    pub fn new(size: Size) -> Plane {
        Plane {
            lines: size.lines(),
            cells: vec![Cell::ZERO; (1 + size.lines() + OVERHANG) * Plane::STRIDE],
        }
    }

    /// The board's lines.
    #[inline(always)]
    pub fn lines(&self) -> usize {
        self.lines
    }

    /// A point's place in `cells`.
    #[inline(always)]
    pub fn index(point: Point) -> usize {
        (point.row() + 1) * Plane::STRIDE + point.column() + 1
    }

    /// The places of the board's rows.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let lines = self.lines;
        (1..lines + 1).map(move |row| row * Plane::STRIDE + 1..row * Plane::STRIDE + 1 + lines)
    }

    /// The mean of the board's rectified cells.
    #[inline(always)]
    pub fn pooled(&self) -> Cell {
        let (mut sum, mut mean) = (Cell::ZERO, Cell::ZERO);
        for row in self.rows() {
            for cell in &self.cells[row] {
                sum.add(1.0, &cell.rectified());
            }
        }
        mean.add(1.0 / (self.lines * self.lines) as f32, &sum);
        mean
    }

    /// Zeroes what tiles that cover so many lines have written beyond the board.
    #[inline(always)]
    pub(crate) fn trim(&mut self, covered: usize) {
        for row in 1..covered + 1 {
            let kept = if row <= self.lines { self.lines } else { 0 };
            self.cells[row * Plane::STRIDE + 1..][kept..covered].fill(Cell::ZERO);
        }
    }
}
