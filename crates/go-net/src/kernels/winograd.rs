//! 3x3 convolutions by Winograd's minimal filtering, with a quarter of the multiplications.
//!
//! The board is cut into tiles. Tiles and weights are transformed so that the convolution
//! becomes one matrix product for each frequency, and the products are transformed back.

use std::sync::OnceLock;

use super::blocks;
use super::matrix::{Matrix, Write, multiply};
use super::pointwise::Norm;
use super::rows::Quantised;
use super::scratch::Scratch;
use crate::lanes::{Floats, LANES, Lanes};

/// Tiles with `SIDE` points a side, which read `SPAN`.
trait Tiling<const SIDE: usize, const SPAN: usize> {
    const WEIGHTS: [[f32; 3]; SPAN];

    fn forward<L: Lanes>(lanes: L, line: [L::Float; SPAN]) -> [L::Float; SPAN];
    fn back<L: Lanes>(lanes: L, line: [L::Float; SPAN]) -> [L::Float; SIDE];
}

/// Interpolates at 0, 1, -1, 2 and infinity.
struct Three;

impl Tiling<3, 5> for Three {
    const WEIGHTS: [[f32; 3]; 5] = [
        [0.5, 0.0, 0.0],
        [-0.5, -0.5, -0.5],
        [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
        [1.0 / 6.0, 1.0 / 3.0, 2.0 / 3.0],
        [0.0, 0.0, 1.0],
    ];

    #[inline(always)]
    fn forward<L: Lanes>(_: L, [a, b, c, d, e]: [L::Float; 5]) -> [L::Float; 5] {
        let (ac, bc, db) = (a - c, b - c, d - b);
        [
            ac + ac + db,
            db - (b + c),
            bc + bc + (d - c),
            db,
            (e - c) - (db + db),
        ]
    }

    #[inline(always)]
    fn back<L: Lanes>(lanes: L, [a, b, c, d, e]: [L::Float; 5]) -> [L::Float; 3] {
        [
            a + (b + c) + d,
            (b - c) + (d + d),
            (b + c) + d * lanes.splat(4.0) + e,
        ]
    }
}

/// Interpolates at 0, 1, -1, 2, -2 and infinity.
struct Four;

impl Tiling<4, 6> for Four {
    const WEIGHTS: [[f32; 3]; 6] = [
        [0.25, 0.0, 0.0],
        [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
        [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
        [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
        [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
        [0.0, 0.0, 1.0],
    ];

    #[inline(always)]
    fn forward<L: Lanes>(lanes: L, [a, b, c, d, e, f]: [L::Float; 6]) -> [L::Float; 6] {
        let (four, ec, db) = (lanes.splat(4.0), e - c, d - b);
        let (even, odd) = (e - c * four, d - b * four);
        let twice = db + db;
        [
            (a - c) * four + ec,
            even + odd,
            even - odd,
            ec + twice,
            ec - twice,
            (f - d) - db * four,
        ]
    }

    #[inline(always)]
    fn back<L: Lanes>(lanes: L, [a, b, c, d, e, f]: [L::Float; 6]) -> [L::Float; 4] {
        let (near, near_odd, far, far_odd) = (b + c, b - c, d + e, d - e);
        [
            a + near + far,
            near_odd + (far_odd + far_odd),
            near + far * lanes.splat(4.0),
            near_odd + far_odd * lanes.splat(8.0) + f,
        ]
    }
}

/// Whether tiles of three need fewer multiplications than tiles of four.
fn suits_three(lines: usize) -> bool {
    lines.div_ceil(3) * 5 < lines.div_ceil(4) * 6
}

/// The matrix rows that a board has: one for each frequency of each tile.
pub(crate) fn products(lines: usize) -> usize {
    (lines.div_ceil(3) * 5).min(lines.div_ceil(4) * 6).pow(2)
}

pub(crate) struct Winograd {
    inputs: usize,
    outputs: usize,
    /// By row, column, input and output.
    weights: Vec<f32>,
    /// A panel for each frequency of each output block, made when a board first needs it.
    three: OnceLock<Matrix>,
    four: OnceLock<Matrix>,
}

impl Winograd {
    pub(crate) fn new(inputs: usize, outputs: usize, weights: Vec<f32>) -> Winograd {
        Winograd {
            inputs,
            outputs,
            weights,
            three: OnceLock::new(),
            four: OnceLock::new(),
        }
    }

    /// Convolves the plane, once `norm` has been applied to it.
    pub(crate) fn apply<L: Lanes>(
        &self,
        lanes: L,
        lines: usize,
        (norm, plane): (&Norm, &[Floats]),
        out: &mut [Floats],
        write: Write,
    ) {
        if suits_three(lines) {
            let matrix = self.three.get_or_init(|| self.transformed(Three::WEIGHTS));
            let tiles = forward::<L, Three, _, _>(lanes, lines, norm, plane);
            back::<L, Three, _, _>(lanes, lines, &tiles, matrix, out, write);
        } else {
            let matrix = self.four.get_or_init(|| self.transformed(Four::WEIGHTS));
            let tiles = forward::<L, Four, _, _>(lanes, lines, norm, plane);
            back::<L, Four, _, _>(lanes, lines, &tiles, matrix, out, write);
        }
    }

    fn transformed<const SPAN: usize>(&self, mixes: [[f32; 3]; SPAN]) -> Matrix {
        let mut matrix = Matrix::empty(self.inputs);
        for block in 0..blocks(self.outputs) {
            let rows = self.weights.chunks_exact(self.outputs);
            let taps: Vec<Floats> = (rows.map(|row| &row[block * LANES..]))
                .map(|row| Floats(std::array::from_fn(|lane| *row.get(lane).unwrap_or(&0.0))))
                .collect();
            for frequency in 0..SPAN * SPAN {
                let mut rows = vec![Floats::default(); self.inputs];
                for (tap, weights) in taps.chunks_exact(self.inputs).enumerate() {
                    let mix = mixes[frequency / SPAN][tap / 3] * mixes[frequency % SPAN][tap % 3];
                    for (row, &weight) in rows.iter_mut().zip(weights) {
                        *row = *row + weight * Floats([mix; LANES]);
                    }
                }
                matrix.push(&rows);
            }
        }
        matrix
    }
}

/// The transformed tiles: a row for each tile of each frequency.
fn forward<L: Lanes, T: Tiling<SIDE, SPAN>, const SIDE: usize, const SPAN: usize>(
    lanes: L,
    lines: usize,
    norm: &Norm,
    plane: &[Floats],
) -> Quantised {
    let (width, across) = (norm.width(), lines.div_ceil(SIDE));
    let stride = (across * SIDE + 2) * width;
    let mut tiles = Quantised::new(SPAN * SPAN * across * across, width);
    let mut framed: Scratch = Scratch::new((across * SIDE + 2) * stride);
    let mut spectrum: Scratch = Scratch::new(SPAN * SPAN * width);
    let mut board = plane.chunks_exact(lines * width);
    for (y, line) in framed.chunks_exact_mut(stride).enumerate() {
        if let Some(points) = (y > 0).then(|| board.next()).flatten() {
            line[..width].fill(Floats::default());
            norm.apply(lanes, points, &mut line[width..]);
            line[width + points.len()..].fill(Floats::default());
        } else {
            line.fill(Floats::default());
        }
    }
    for tile in 0..across * across {
        let corner = &framed[(tile / across * stride + tile % across * width) * SIDE..];
        let out = &mut *spectrum;
        lanes.run(
            #[inline(always)]
            move || {
                for block in 0..width {
                    let mut half = [[lanes.splat(0.0); SPAN]; SPAN];
                    for (y, half) in half.iter_mut().enumerate() {
                        let line = &corner[y * stride + block..][..(SPAN - 1) * width + 1];
                        for (x, value) in half.iter_mut().enumerate() {
                            *value = lanes.load(&line[x * width]);
                        }
                        *half = T::forward(lanes, *half);
                    }
                    for x in 0..SPAN {
                        let column = T::forward(lanes, column(&half, x));
                        for (y, value) in column.into_iter().enumerate() {
                            out[(y * SPAN + x) * width + block] = lanes.store(value);
                        }
                    }
                }
            },
        );
        tiles.fill(lanes, &spectrum, tile, across * across);
    }
    tiles
}

/// Multiplies the tiles by the weights and transforms them back, a block of outputs at a time.
fn back<L: Lanes, T: Tiling<SIDE, SPAN>, const SIDE: usize, const SPAN: usize>(
    lanes: L,
    lines: usize,
    tiles: &Quantised,
    matrix: &Matrix,
    out: &mut [Floats],
    write: Write,
) {
    let (across, frequencies) = (lines.div_ceil(SIDE), SPAN * SPAN);
    let (count, width) = (across * across, matrix.outputs() / frequencies);
    let mut spectra: Scratch = Scratch::new(count * frequencies);
    for block in 0..width {
        for frequency in 0..frequencies {
            let rows = tiles.part(frequency * count, count);
            let panel = matrix.panel(block * frequencies + frequency);
            multiply(
                lanes,
                rows,
                panel,
                &mut spectra[frequency..],
                frequencies,
                Write::Over,
            );
        }
        let (spectra, out) = (&*spectra, &mut out[block..]);
        lanes.run(
            #[inline(always)]
            move || {
                for (tile, spectrum) in spectra.chunks_exact(SPAN * SPAN).enumerate() {
                    let (top, left) = (tile / across * SIDE, tile % across * SIDE);
                    let mut half = [[lanes.splat(0.0); SIDE]; SPAN];
                    for (y, half) in half.iter_mut().enumerate() {
                        let mut line = [lanes.splat(0.0); SPAN];
                        for (x, value) in line.iter_mut().enumerate() {
                            *value = lanes.load(&spectrum[y * SPAN + x]);
                        }
                        *half = T::back(lanes, line);
                    }
                    for x in 0..SIDE.min(lines - left) {
                        let column = T::back(lanes, column(&half, x));
                        for (y, value) in column.into_iter().enumerate() {
                            // Tiles that hang over the last line fall off the plane's end.
                            if let Some(out) = out.get_mut(((top + y) * lines + left + x) * width) {
                                *out = lanes.store(match write {
                                    Write::Over => value,
                                    Write::Add => value + lanes.load(out),
                                });
                            }
                        }
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn column<F: Copy, const WIDE: usize, const TALL: usize>(
    rows: &[[F; WIDE]; TALL],
    x: usize,
) -> [F; TALL] {
    let mut column = [rows[0][x]; TALL];
    for (value, row) in column.iter_mut().zip(rows) {
        *value = row[x];
    }
    column
}
