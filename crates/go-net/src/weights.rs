//! The learned numbers, and their file.
//!
//! The file is `DEIRInet`, the format's version in four bytes, and then each weight in
//! two, as a multiple of 1/4096. Numbers are little-endian.

use crate::inputs::FEATURES;
use crate::plane::{CHANNELS, Cell, Matrix};

/// Raised whenever the layout or the meaning of a feature changes.
const HEADER: &[u8] = b"DEIRInet\x01\0\0\0";
const STEPS_PER_UNIT: f32 = 4096.0;

/// How many residual blocks there are. Each sees two lines further.
pub const BLOCKS: usize = 6;

/// A 3x3 convolution.
#[derive(Clone)]
pub struct Convolution {
    /// A matrix for each point of the 3x3, row by row.
    pub taps: [Matrix; 9],
    /// Added everywhere.
    pub bias: Cell,
}

/// Two convolutions whose result is added to what went in.
#[derive(Clone)]
pub struct Block {
    /// In order.
    pub convolutions: [Convolution; 2],
    /// From the whole board's mean to more bias for the first, so that far parts count.
    pub pooled: Matrix,
}

/// What is read off the last block, each by a dot product.
#[derive(Clone)]
pub struct Heads {
    /// The correction to a move's pattern value.
    pub policy: Cell,
    /// The opponent's next move. Only training uses it, as a second lesson.
    pub reply: Cell,
    /// Who will own the point.
    pub ownership: Cell,
    /// From the board's mean: how unsure the score is.
    pub spread: Cell,
}

/// A whole network.
#[derive(Clone)]
pub struct Weights {
    /// What each feature adds to its point.
    pub features: Vec<Cell>,
    /// In order.
    pub blocks: Vec<Block>,
    /// The outputs.
    pub heads: Heads,
}

impl Weights {
    /// All zero.
    pub fn zeroed() -> Weights {
        let (matrix, zero) = ([Cell::ZERO; CHANNELS], Cell::ZERO);
        let convolution = Convolution {
            taps: [matrix; 9],
            bias: zero,
        };
        let block = Block {
            convolutions: [convolution.clone(), convolution],
            pooled: matrix,
        };
        Weights {
            features: vec![zero; FEATURES],
            blocks: vec![block; BLOCKS],
            heads: Heads {
                policy: zero,
                reply: zero,
                ownership: zero,
                spread: zero,
            },
        }
    }

    /// Each convolution's taps, and all the other cells.
    pub fn parts(&mut self) -> (Vec<&mut [Cell]>, Vec<&mut Cell>) {
        let Heads {
            policy,
            reply,
            ownership,
            spread,
        } = &mut self.heads;
        let (mut taps, mut others) = (Vec::new(), vec![policy, reply, ownership, spread]);
        others.extend(&mut self.features);
        for block in &mut self.blocks {
            others.extend(&mut block.pooled);
            for convolution in &mut block.convolutions {
                taps.push(convolution.taps.as_flattened_mut());
                others.push(&mut convolution.bias);
            }
        }
        (taps, others)
    }

    /// Every weight, in the file's order.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let (taps, others) = self.parts();
        taps.into_iter()
            .flatten()
            .chain(others)
            .flat_map(|cell| &mut cell.0)
    }

    /// Reads a file; `None` if it is not one of this format.
    pub fn from_bytes(bytes: &[u8]) -> Option<Weights> {
        let (mut weights, mut rest) = (Weights::zeroed(), bytes.strip_prefix(HEADER)?);
        for number in weights.numbers() {
            let (steps, more) = rest.split_first_chunk()?;
            (*number, rest) = (f32::from(i16::from_le_bytes(*steps)) / STEPS_PER_UNIT, more);
        }
        rest.is_empty().then_some(weights)
    }

    /// The file.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let steps = |number: &mut f32| ((*number * STEPS_PER_UNIT).round() as i16).to_le_bytes();
        HEADER
            .iter()
            .copied()
            .chain(self.numbers().flat_map(steps))
            .collect()
    }
}
