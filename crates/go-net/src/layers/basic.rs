//! Matrices, convolutions, normalisation and pooling.

use crate::LoadError;
use crate::kernels::matrix::{BATCH, Matrix, Write};
use crate::kernels::pointwise::{Activation, Norm, pool};
use crate::kernels::scratch::Scratch;
use crate::kernels::winograd::{self, Winograd};
use crate::kernels::{blocks, padded};
use crate::lanes::{Floats, LANES, Lanes};
use crate::reader::{Reader, Result};

/// A matrix or a convolution as the file has it: by row, column, input and output.
pub(super) struct Weights {
    pub(super) side: usize,
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    pub(super) values: Vec<f32>,
}

impl Weights {
    pub(super) fn matrix(reader: &mut Reader, inputs: usize) -> Result<Weights> {
        reader.layer()?;
        reader.expect(inputs)?;
        let outputs = reader.count()?;
        let values = reader.floats(&[inputs, outputs])?;
        Ok(Weights {
            side: 1,
            inputs,
            outputs,
            values,
        })
    }

    /// A convolution with one of these sides.
    pub(super) fn convolution(
        reader: &mut Reader,
        inputs: usize,
        sides: &[usize],
    ) -> Result<Weights> {
        reader.layer()?;
        let (side, columns) = (reader.count()?, reader.count()?);
        reader.expect(inputs)?;
        let outputs = reader.count()?;
        if [reader.number()?, reader.number()?] != [1, 1] {
            return Err(LoadError::Unsupported("a dilated convolution".to_owned()));
        }
        if side != columns || !sides.contains(&side) {
            return Err(LoadError::Unsupported(format!(
                "a {side}x{columns} convolution"
            )));
        }
        let values = reader.floats(&[side, side, inputs, outputs])?;
        Ok(Weights {
            side,
            inputs,
            outputs,
            values,
        })
    }

    /// Checks the number of outputs.
    pub(super) fn giving(self, reader: &Reader, outputs: usize) -> Result<Weights> {
        reader.agree(self.outputs, outputs).map(|()| self)
    }

    pub(super) fn at(&self, input: usize, output: usize) -> f32 {
        self.values[input * self.outputs + output]
    }

    pub(super) fn packed(&self) -> Matrix {
        Matrix::new(self.inputs, self.outputs, |i, o| self.at(i, o))
    }

    /// For inputs that come in equal parts, each padded to whole blocks.
    pub(super) fn packed_in_parts(&self, parts: usize) -> Matrix {
        let part = self.inputs / parts;
        let room = blocks(part) * LANES;
        Matrix::new(parts * room, self.outputs, |i, o| match i % room {
            within if within < part => self.at(i / room * part + within, o),
            _ => 0.0,
        })
    }
}

pub(super) fn read_activation(reader: &mut Reader) -> Result<Activation> {
    reader.layer()?;
    if reader.version < 11 {
        return Ok(Activation::Relu);
    }
    match reader.word()?.as_str() {
        "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
        "ACTIVATION_RELU" => Ok(Activation::Relu),
        "ACTIVATION_MISH" => Ok(Activation::Mish),
        "ACTIVATION_SILU" => Ok(Activation::Silu),
        other => Err(LoadError::Unsupported(format!("the activation {other:?}"))),
    }
}

/// A batch normalisation and its activation.
pub(super) fn read_norm(reader: &mut Reader, channels: usize) -> Result<Norm> {
    reader.layer()?;
    reader.expect(channels)?;
    let (epsilon, scaled, biased) = (reader.positive()?, reader.flag()?, reader.flag()?);
    let mut array = |present, absent| match present {
        true => reader.floats(&[channels]),
        false => Ok(vec![absent; channels]),
    };
    let (mean, variance) = (array(true, 0.0)?, array(true, 1.0)?);
    let (mut scale, mut bias) = (array(scaled, 1.0)?, array(biased, 0.0)?);
    if variance.iter().any(|&it| it + epsilon <= 0.0) {
        return Err(reader.damaged("a variance is negative"));
    }
    for channel in 0..channels {
        scale[channel] /= (variance[channel] + epsilon).sqrt();
        bias[channel] -= scale[channel] * mean[channel];
    }
    Ok(Norm {
        scale: padded(&scale),
        bias: padded(&bias),
        activation: read_activation(reader)?,
    })
}

/// A bias, and its activation if it has one.
pub(super) fn read_bias(reader: &mut Reader, channels: usize, activated: bool) -> Result<Norm> {
    reader.layer()?;
    reader.expect(channels)?;
    Ok(Norm {
        scale: padded(&vec![1.0; channels]),
        bias: padded(&reader.floats(&[channels])?),
        activation: match activated {
            true => read_activation(reader)?,
            false => Activation::Identity,
        },
    })
}

pub(super) fn activated<L: Lanes>(lanes: L, norm: &Norm, plane: &[Floats]) -> Scratch {
    let mut out = Scratch::new(plane.len());
    norm.apply(lanes, plane, &mut out);
    out
}

pub(super) fn product<L: Lanes>(lanes: L, matrix: &Matrix, plane: &[Floats]) -> Scratch {
    let mut out = Scratch::new(plane.len() / matrix.inputs() * matrix.outputs());
    matrix.apply(lanes, plane, &mut out, Write::Over);
    out
}

/// What the third part of a pooled row holds.
#[derive(Clone, Copy)]
pub(super) enum Third {
    Maximum,
    MeanBySquare,
}

/// One row for the whole board: the means, the means scaled by its size, and a third part.
pub(super) fn pooled<L: Lanes>(lanes: L, lines: usize, plane: &[Floats], third: Third) -> Scratch {
    let width = plane.len() / (lines * lines);
    let mut row: Scratch = Scratch::new(3 * width);
    let (means, rest) = row.split_at_mut(width);
    pool(lanes, plane, means, &mut rest[width..]);
    let larger = (lines as f32 - 14.0) * 0.1;
    for (block, &mean) in means.iter().enumerate() {
        rest[block] = mean * Floats([larger; LANES]);
        if let Third::MeanBySquare = third {
            rest[width + block] = mean * Floats([larger * larger - 0.1; LANES]);
        }
    }
    row
}

/// A normalisation, an activation and a convolution.
pub(super) struct Convolution {
    norm: Norm,
    filter: Filter,
    inputs: usize,
    pub(super) outputs: usize,
}

enum Filter {
    Point(Matrix),
    Square(Winograd),
}

impl Convolution {
    pub(super) const SIDES: &[usize] = &[1, 3];

    pub(super) fn read(reader: &mut Reader, inputs: usize) -> Result<Convolution> {
        let norm = read_norm(reader, inputs)?;
        let weights = Weights::convolution(reader, inputs, Convolution::SIDES)?;
        Ok(Convolution::new(norm, weights))
    }

    pub(super) fn new(norm: Norm, weights: Weights) -> Convolution {
        let Weights {
            inputs, outputs, ..
        } = weights;
        let filter = match weights.side {
            1 => Filter::Point(weights.packed()),
            _ => Filter::Square(Winograd::new(inputs, outputs, weights.values)),
        };
        Convolution {
            norm,
            filter,
            inputs,
            outputs,
        }
    }

    pub(super) fn apply<L: Lanes>(&self, lanes: L, lines: usize, plane: &[Floats]) -> Scratch {
        let mut out = Scratch::new(lines * lines * blocks(self.outputs));
        self.write(lanes, lines, plane, &mut out, Write::Over);
        out
    }

    pub(super) fn write<L: Lanes>(
        &self,
        lanes: L,
        lines: usize,
        plane: &[Floats],
        out: &mut [Floats],
        write: Write,
    ) {
        match &self.filter {
            Filter::Square(filter) => filter.apply(lanes, lines, (&self.norm, plane), out, write),
            Filter::Point(matrix) => {
                let outs = out.chunks_mut(BATCH * matrix.outputs());
                for (batch, out) in plane.chunks(BATCH * matrix.inputs()).zip(outs) {
                    matrix.apply(lanes, &activated(lanes, &self.norm, batch), out, write);
                }
            }
        }
    }

    /// Its multiplications, with an allowance for the work around them.
    pub(super) fn work(&self, lines: usize) -> u64 {
        let rows = match self.filter {
            Filter::Point(_) => lines * lines,
            Filter::Square(_) => winograd::products(lines),
        };
        rows as u64 * (self.inputs as u64 + 16) * (self.outputs as u64 + 16)
    }
}
