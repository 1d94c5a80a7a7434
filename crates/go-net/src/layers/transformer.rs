//! The two blocks of a transformer.

use std::f32::consts::LOG2_E;
use std::sync::OnceLock;

use go_board::Size;

use super::basic::Weights;
use crate::LoadError;
use crate::kernels::attention::{Columns, Memory};
use crate::kernels::blocks;
use crate::kernels::matrix::{BATCH, Matrix, Write};
use crate::kernels::pointwise::gate;
use crate::kernels::rows::Quantised;
use crate::kernels::scratch::Scratch;
use crate::lanes::{Floats, LANES, Lanes};
use crate::reader::{Reader, Result};

/// A matrix that first divides each row by its root mean square.
struct Normed {
    channels: usize,
    epsilon: f32,
    matrix: Matrix,
}

/// The normalisation's epsilon, and its gains, which go into the matrix that follows.
fn read_gains(reader: &mut Reader, channels: usize) -> Result<(f32, Vec<f32>)> {
    reader.layer()?;
    reader.expect(channels)?;
    Ok((reader.positive()?, reader.floats(&[channels])?))
}

impl Normed {
    fn new(
        (epsilon, gains): (f32, Vec<f32>),
        blocks: usize,
        weight: impl Fn(usize, usize) -> f32,
    ) -> Normed {
        Normed {
            channels: gains.len(),
            epsilon,
            matrix: Matrix::new(gains.len(), blocks * LANES, |i, o| gains[i] * weight(i, o)),
        }
    }

    fn apply<L: Lanes>(&self, lanes: L, plane: &[Floats]) -> Scratch {
        let (inputs, outputs) = (self.matrix.inputs(), self.matrix.outputs());
        let mut product: Scratch = Scratch::new(plane.len() / inputs * outputs);
        for (batch, out) in plane
            .chunks(BATCH * inputs)
            .zip(product.chunks_mut(BATCH * outputs))
        {
            let mut rows = Quantised::of(lanes, batch, inputs);
            rows.normalise(self.channels, self.epsilon);
            self.matrix.multiply(lanes, rows.all(), out, Write::Over);
        }
        product
    }
}

fn work(matrices: [&Matrix; 2], lines: usize) -> u64 {
    let each = matrices.map(|it| ((it.inputs() + 1) * it.outputs() * LANES * LANES) as u64);
    (each[0] + each[1]) * (lines * lines) as u64
}

pub(super) struct FeedForward {
    up: Normed,
    down: Matrix,
}

impl FeedForward {
    pub(super) fn read(reader: &mut Reader, channels: usize) -> Result<FeedForward> {
        reader.expect(channels)?;
        let hidden = reader.count()?;
        if !reader.flag()? {
            return Err(LoadError::Unsupported(
                "a feed-forward block without SwiGLU".to_owned(),
            ));
        }
        let gains = read_gains(reader, channels)?;
        let mut half = || Weights::matrix(reader, channels)?.giving(reader, hidden);
        let halves = [half()?, half()?];
        let up = Normed::new(gains, 2 * blocks(hidden), |i, o| {
            match o / (2 * LANES) * LANES + o % LANES {
                channel if channel < hidden => halves[o / LANES % 2].at(i, channel),
                _ => 0.0,
            }
        });
        let down = Weights::matrix(reader, hidden)?
            .giving(reader, channels)?
            .packed();
        Ok(FeedForward { up, down })
    }

    pub(super) fn apply<L: Lanes>(&self, lanes: L, trunk: &mut [Floats]) {
        for batch in trunk.chunks_mut(BATCH * self.down.outputs()) {
            let both = self.up.apply(lanes, batch);
            let mut gated: Scratch = Scratch::new(both.len() / 2);
            gate(lanes, &both, &mut gated);
            self.down.apply(lanes, &gated, batch, Write::Add);
        }
    }

    pub(super) fn work(&self, lines: usize) -> u64 {
        work([&self.up.matrix, &self.down], lines)
    }
}

pub(super) struct Attention {
    heads: usize,
    /// Heads in a group share their keys and values.
    groups: usize,
    /// The blocks of a query or key, and of a value.
    key_width: usize,
    value_width: usize,
    /// Gives every query, then every key, then every value.
    project: Normed,
    out: Matrix,
    rotation: Rotation,
}

impl Attention {
    pub(super) fn read(reader: &mut Reader, channels: usize) -> Result<Attention> {
        let (heads, groups) = (reader.count()?, reader.count()?);
        let (key, value) = (reader.count()?, reader.count()?);
        let (rotated, learned) = (reader.flag()?, reader.flag()?);
        if heads % groups != 0 || (rotated && key % 2 != 0) {
            return Err(reader.damaged("the heads do not divide evenly"));
        }
        let (key_width, value_width) = (2 * blocks(key.div_ceil(2)), blocks(value));
        reader.checked(heads * key_width.max(value_width) * LANES)?;
        let gains = read_gains(reader, channels)?;
        let mut part = |outputs| Weights::matrix(reader, channels)?.giving(reader, outputs);
        let (queries, keys, values) = (
            part(heads * key)?,
            part(groups * key)?,
            part(groups * value)?,
        );
        let out = Weights::matrix(reader, heads * value)?.giving(reader, channels)?;
        let (turned, sharpness) = ((heads + groups) * key_width, LOG2_E / (key as f32).sqrt());
        let project = Normed::new(gains, turned + groups * value_width, |i, o| {
            if let Some(o) = o.checked_sub(turned * LANES) {
                let (group, within) = (o / (value_width * LANES), o % (value_width * LANES));
                return if within < value {
                    values.at(i, group * value + within)
                } else {
                    0.0
                };
            }
            // Channels that turn together go to the same lane of neighbouring blocks.
            let (head, block) = (o / LANES / key_width, o / LANES % key_width);
            match 2 * (block / 2 * LANES + o % LANES) + block % 2 {
                within if within >= key => 0.0,
                within if head < heads => sharpness * queries.at(i, head * key + within),
                within => keys.at(i, (head - heads) * key + within),
            }
        });
        let rates = match (rotated, learned) {
            (false, _) => vec![vec![]],
            (true, false) => vec![Rotation::fixed(reader, key)?],
            (true, true) => Rotation::learned(reader, groups, key)?,
        };
        let rotation = Rotation {
            rates,
            angles: Default::default(),
        };
        let out = out.packed_in_parts(heads);
        Ok(Attention {
            heads,
            groups,
            key_width,
            value_width,
            project,
            out,
            rotation,
        })
    }

    pub(super) fn apply<L: Lanes>(&self, lanes: L, lines: usize, trunk: &mut [Floats]) {
        let Attention {
            heads,
            groups,
            key_width,
            value_width,
            ..
        } = *self;
        let (plane, stride) = (
            &*self.project.apply(lanes, trunk),
            self.project.matrix.outputs(),
        );
        let columns = |first, width| Columns {
            plane,
            stride,
            first,
            width,
        };
        let mut seen: Scratch = Scratch::new(lines * lines * heads * value_width);
        let angles = self.rotation.angles(lines, key_width).iter().cycle();
        for (group, angles) in (0..groups).zip(angles) {
            let keys = columns((heads + group) * key_width, key_width).rotated(lanes, angles);
            let values = columns(
                (heads + groups) * key_width + group * value_width,
                value_width,
            );
            let memory = Memory::new(lanes, &keys, values);
            for head in group * heads / groups..(group + 1) * heads / groups {
                let queries = columns(head * key_width, key_width).rotated(lanes, angles);
                memory.attend(
                    lanes,
                    &queries,
                    &mut seen[head * value_width..],
                    heads * value_width,
                );
            }
        }
        self.out.apply(lanes, &seen, trunk, Write::Add);
    }

    pub(super) fn work(&self, lines: usize) -> u64 {
        let pair = self.heads * (self.key_width + self.value_width + 2) * LANES;
        work([&self.project.matrix, &self.out], lines) + pair as u64 * lines.pow(4) as u64
    }
}

/// Rotary position embedding: pairs of channels turn as a point moves right or down.
struct Rotation {
    /// The two rates of each pair, for each group or for all alike.
    rates: Vec<Vec<[f32; 2]>>,
    angles: [OnceLock<Vec<Vec<Floats>>>; Size::MAX.lines() + 1],
}

impl Rotation {
    fn fixed(reader: &mut Reader, key: usize) -> Result<Vec<[f32; 2]>> {
        reader.layer()?;
        let theta = reader.positive()?;
        let rate = |pair: usize| 1.0 / libm::powf(theta, (2 * pair) as f32 / (key / 2) as f32);
        let rates = (0..key / 2).map(|pair| match pair.checked_sub(key / 4) {
            None => [0.0, rate(pair)],
            Some(pair) => [rate(pair), 0.0],
        });
        Ok(rates.collect())
    }

    fn learned(reader: &mut Reader, groups: usize, key: usize) -> Result<Vec<Vec<[f32; 2]>>> {
        reader.layer()?;
        let sides = [groups, key / 2, 2];
        sides.iter().try_for_each(|&side| reader.expect(side))?;
        let rates = reader.floats(&sides)?;
        Ok(rates
            .chunks(key)
            .map(|it| it.as_chunks().0.to_vec())
            .collect())
    }

    /// For each set of rates, a plane with blocks of cosines and sines in turn.
    fn angles(&self, lines: usize, width: usize) -> &[Vec<Floats>] {
        let plane = |rates: &Vec<[f32; 2]>| {
            let unturned = [Floats([1.0; LANES]), Floats::default()];
            let mut plane = unturned.repeat(lines * lines * width / 2);
            for (point, row) in plane.chunks_exact_mut(width).enumerate() {
                let (x, y) = ((point % lines) as f32, (point / lines) as f32);
                for (pair, [right, down]) in rates.iter().enumerate() {
                    let (sin, cos) = libm::sincosf(x * right + y * down);
                    row[pair / LANES * 2].0[pair % LANES] = cos;
                    row[pair / LANES * 2 + 1].0[pair % LANES] = sin;
                }
            }
            plane
        };
        self.angles[lines].get_or_init(|| self.rates.iter().map(plane).collect())
    }
}
