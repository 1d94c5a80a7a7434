//! From the trunk to the outputs.

use super::basic::{Third, Weights, activated, pooled, product, read_bias, read_norm};
use super::block::Pooling;
use crate::LoadError;
use crate::kernels::matrix::Matrix;
use crate::kernels::pointwise::Norm;
use crate::lanes::{Floats, Lanes};
use crate::reader::{Reader, Result};

/// A matrix with a bias.
struct Dense(Matrix, Norm);

impl Dense {
    fn read(reader: &mut Reader, inputs: usize, outputs: usize) -> Result<Dense> {
        let weights = Weights::matrix(reader, inputs)?.giving(reader, outputs)?;
        Ok(Dense(weights.packed(), read_bias(reader, outputs, false)?))
    }

    fn apply<L: Lanes>(&self, lanes: L, row: &[Floats]) -> Floats {
        activated(lanes, &self.1, &product(lanes, &self.0, row))[0]
    }
}

pub(crate) struct PolicyHead {
    joined: Matrix,
    pooling: Pooling,
    norm: Norm,
    moves: Matrix,
    pass: Matrix,
    deeper_pass: Option<(Norm, Matrix)>,
    /// The channel of the optimistic policy, or else of the plain one.
    optimistic: usize,
}

impl PolicyHead {
    pub(crate) fn read(reader: &mut Reader, channels: usize) -> Result<PolicyHead> {
        reader.layer()?;
        let policies = match reader.version {
            ..12 => 1,
            12..16 => 2,
            16 => 4,
            _ => {
                let policies = reader.count()?;
                reader.reserved(3).map(|()| policies)?
            }
        };
        if policies > 4 {
            return Err(LoadError::Unsupported(format!("{policies} policies")));
        }
        let local = Weights::convolution(reader, channels, &[1])?;
        let global = Weights::convolution(reader, channels, &[1])?;
        let (joined, pooling) = Pooling::read(reader, &local, &global)?;
        let norm = read_norm(reader, local.outputs)?;
        let moves = Weights::convolution(reader, local.outputs, &[1])?.giving(reader, policies)?;
        let pass = Weights::matrix(reader, 3 * global.outputs)?;
        let deeper_pass = if reader.version >= 15 {
            let bias = read_bias(reader, pass.outputs, true)?;
            let last = Weights::matrix(reader, pass.outputs)?.giving(reader, policies)?;
            Some((bias, last.packed()))
        } else {
            reader.agree(pass.outputs, policies).map(|()| None)?
        };
        Ok(PolicyHead {
            joined: joined.packed(),
            pooling,
            norm,
            moves: moves.packed(),
            pass: pass.packed_in_parts(3),
            deeper_pass,
            optimistic: usize::from(policies > 1),
        })
    }

    /// The plain and the optimistic logit of each point, and last of the pass.
    pub(crate) fn apply<L: Lanes>(
        &self,
        lanes: L,
        lines: usize,
        trunk: &[Floats],
    ) -> Vec<[f32; 2]> {
        let (local, row) = self
            .pooling
            .apply(lanes, lines, &product(lanes, &self.joined, trunk));
        let moves = product(lanes, &self.moves, &activated(lanes, &self.norm, &local));
        let mut pass = product(lanes, &self.pass, &row);
        if let Some((bias, last)) = &self.deeper_pass {
            pass = product(lanes, last, &activated(lanes, bias, &pass));
        }
        (moves.iter().chain(&*pass))
            .map(|it| [it.0[0], it.0[self.optimistic]])
            .collect()
    }
}

pub(crate) struct ValueHead {
    first: Matrix,
    norm: Norm,
    hidden: Dense,
    result: Dense,
    score: Dense,
    ownership: Matrix,
}

impl ValueHead {
    pub(crate) fn read(reader: &mut Reader, channels: usize) -> Result<ValueHead> {
        reader.layer()?;
        reader.reserved(if reader.version >= 17 { 3 } else { 0 })?;
        let first = Weights::convolution(reader, channels, &[1])?;
        let norm = read_norm(reader, first.outputs)?;
        let hidden = Weights::matrix(reader, 3 * first.outputs)?;
        let scores = if reader.version >= 9 { 6 } else { 4 };
        Ok(ValueHead {
            first: first.packed(),
            norm,
            hidden: Dense(
                hidden.packed_in_parts(3),
                read_bias(reader, hidden.outputs, true)?,
            ),
            result: Dense::read(reader, hidden.outputs, 3)?,
            score: Dense::read(reader, hidden.outputs, scores)?,
            ownership: Weights::convolution(reader, first.outputs, &[1])?
                .giving(reader, 1)?
                .packed(),
        })
    }

    /// The result's three logits, the six outputs about the score, and each point's owner.
    pub(crate) fn apply<L: Lanes>(
        &self,
        lanes: L,
        lines: usize,
        trunk: &[Floats],
    ) -> ([f32; 3], [f32; 6], Vec<f32>) {
        let plane = activated(lanes, &self.norm, &product(lanes, &self.first, trunk));
        let row = pooled(lanes, lines, &plane, Third::MeanBySquare);
        let hidden = activated(lanes, &self.hidden.1, &product(lanes, &self.hidden.0, &row));
        let [result, score] = [&self.result, &self.score].map(|it| it.apply(lanes, &hidden).0);
        let owners = product(lanes, &self.ownership, &plane);
        (
            std::array::from_fn(|i| result[i]),
            std::array::from_fn(|i| score[i]),
            owners.iter().map(|it| it.0[0]).collect(),
        )
    }
}
