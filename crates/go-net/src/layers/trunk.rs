//! From the inputs to the plane that both heads read.

use super::basic::{activated, read_activation, read_norm};
use super::block::Block;
use super::stem::Stem;
use crate::kernels::padded;
use crate::kernels::pointwise::Norm;
use crate::kernels::rows::sum_of_squares;
use crate::kernels::scratch::Scratch;
use crate::lanes::{Floats, Lanes};
use crate::reader::{Reader, Result};
use crate::{Inputs, LoadError};

pub(crate) struct Trunk {
    pub(crate) channels: usize,
    stem: Stem,
    blocks: Vec<Block>,
    rms: Option<RootMeanSquare>,
    tip: Norm,
}

struct RootMeanSquare {
    epsilon: f32,
    whole_board: bool,
}

impl Trunk {
    pub(crate) fn read(reader: &mut Reader) -> Result<Trunk> {
        reader.layer()?;
        let (count, channels) = (reader.count()?, reader.count()?);
        reader.skip(4)?;
        let mut tip_kind = 0;
        if reader.version >= 15 {
            tip_kind = reader.number()?;
            reader.reserved(5)?;
        }
        let stem = Stem::read(reader, channels)?;
        let blocks = Block::read_all(reader, count, channels, 0)?;
        let (rms, tip) = match tip_kind {
            0 => (None, read_norm(reader, channels)?),
            1 => {
                reader.layer()?;
                reader.expect(channels)?;
                let (epsilon, whole_board) = (reader.positive()?, reader.flag()?);
                reader.reserved(1)?;
                let tip = Norm {
                    scale: padded(&reader.floats(&[channels])?),
                    bias: padded(&reader.floats(&[channels])?),
                    activation: read_activation(reader)?,
                };
                (
                    Some(RootMeanSquare {
                        epsilon,
                        whole_board,
                    }),
                    tip,
                )
            }
            kind => {
                return Err(LoadError::Unsupported(format!(
                    "a trunk norm of kind {kind}"
                )));
            }
        };
        Ok(Trunk {
            channels,
            stem,
            blocks,
            rms,
            tip,
        })
    }

    pub(crate) fn apply<L: Lanes>(&self, lanes: L, inputs: &Inputs) -> Scratch {
        let (lines, mut trunk) = (inputs.size().lines(), self.stem.apply(lanes, inputs));
        for block in &self.blocks {
            block.apply(lanes, lines, &mut trunk);
        }
        if let Some(RootMeanSquare {
            epsilon,
            whole_board,
        }) = self.rms
        {
            let rows = if whole_board { lines * lines } else { 1 };
            let parts = trunk.chunks_exact_mut(rows * self.tip.width());
            divide_by_root_mean_square(lanes, parts, rows * self.channels, epsilon);
        }
        activated(lanes, &self.tip, &trunk)
    }

    /// Roughly the multiplications of one evaluation, the heads' too.
    pub(crate) fn work(&self, lines: usize) -> u64 {
        let ends = (lines * lines * self.channels * 400) as u64;
        ends + self
            .blocks
            .iter()
            .map(|block| block.work(lines))
            .sum::<u64>()
    }
}

fn divide_by_root_mean_square<'a, L: Lanes>(
    lanes: L,
    parts: impl Iterator<Item = &'a mut [Floats]>,
    count: usize,
    epsilon: f32,
) {
    lanes.run(
        #[inline(always)]
        move || {
            for part in parts {
                let mean = sum_of_squares(lanes, part) / count as f32;
                let factor = lanes.splat(1.0 / (mean + epsilon).sqrt());
                for block in part {
                    *block = lanes.store(lanes.load(block) * factor);
                }
            }
        },
    );
}
