//! Residual blocks: each adds something to the trunk.

use super::basic::{Convolution, Third, Weights, activated, pooled, product, read_norm};
use super::transformer::{Attention, FeedForward};
use crate::LoadError;
use crate::kernels::blocks;
use crate::kernels::matrix::{Matrix, Write};
use crate::kernels::pointwise::{Norm, add_row};
use crate::kernels::scratch::Scratch;
use crate::lanes::{Floats, LANES, Lanes};
use crate::reader::{Reader, Result};

/// Published networks nest once.
const DEEPEST: usize = 4;

pub(super) enum Block {
    /// Two convolutions. In a nested bottleneck, more blocks stand between them.
    Plain(Box<[Convolution; 2]>, Vec<Block>),
    /// Two convolutions. Some channels of the first are pooled, and bias the rest.
    Pooling(Box<[Convolution; 2]>, Pooling),
    Attention(Box<Attention>),
    FeedForward(FeedForward),
}

/// From some channels of every point to one bias for all points.
pub(super) struct Pooling {
    pub(super) norm: Norm,
    pub(super) bias: Matrix,
}

impl Pooling {
    /// Reads what follows two convolutions of one input, and joins those into one.
    pub(super) fn read(
        reader: &mut Reader,
        local: &Weights,
        global: &Weights,
    ) -> Result<(Weights, Pooling)> {
        let norm = read_norm(reader, global.outputs)?;
        let bias = Weights::matrix(reader, 3 * global.outputs)?.giving(reader, local.outputs)?;
        let (side, room) = (local.side.max(global.side), blocks(local.outputs) * LANES);
        let (inputs, outputs) = (local.inputs, room + global.outputs);
        let mut values = vec![0.0; side * side * inputs * outputs];
        for (part, first) in [(local, 0), (global, room)] {
            let centre = (side * side - part.side * part.side) / 2 * inputs;
            let rows = values.chunks_exact_mut(outputs).skip(centre);
            for (row, weights) in rows.zip(part.values.chunks_exact(part.outputs)) {
                row[first..][..part.outputs].copy_from_slice(weights);
            }
        }
        let bias = bias.packed_in_parts(3);
        Ok((
            Weights {
                side,
                inputs,
                outputs,
                values,
            },
            Pooling { norm, bias },
        ))
    }

    /// From the joined convolution's output to the biased local channels, and the pooled row.
    pub(super) fn apply<L: Lanes>(
        &self,
        lanes: L,
        lines: usize,
        joined: &[Floats],
    ) -> (Scratch, Scratch) {
        let widths = [self.bias.outputs(), self.norm.width()];
        let [mut local, mut global]: [Scratch; 2] =
            widths.map(|it| Scratch::new(lines * lines * it));
        let parts = (local.chunks_exact_mut(widths[0])).zip(global.chunks_exact_mut(widths[1]));
        for (row, (local, global)) in joined.chunks_exact(widths[0] + widths[1]).zip(parts) {
            local.copy_from_slice(&row[..widths[0]]);
            global.copy_from_slice(&row[widths[0]..]);
        }
        let row = pooled(
            lanes,
            lines,
            &activated(lanes, &self.norm, &global),
            Third::Maximum,
        );
        add_row(lanes, &product(lanes, &self.bias, &row), &mut local);
        (local, row)
    }
}

impl Block {
    pub(super) fn read_all(
        reader: &mut Reader,
        count: usize,
        channels: usize,
        depth: usize,
    ) -> Result<Vec<Block>> {
        if depth > DEEPEST {
            return Err(LoadError::TooLarge(format!(
                "its blocks nest over {DEEPEST} deep"
            )));
        }
        (0..count)
            .map(|_| Block::read(reader, channels, depth))
            .collect()
    }

    fn read(reader: &mut Reader, channels: usize, depth: usize) -> Result<Block> {
        let closed = |reader: &mut Reader, first, middle| -> Result<Box<[Convolution; 2]>> {
            let last = Convolution::read(reader, middle)?;
            reader.agree(last.outputs, channels)?;
            Ok(Box::new([first, last]))
        };
        let kind = reader.word()?;
        reader.layer()?;
        Ok(match kind.as_str() {
            "ordinary_block" | "nested_bottleneck_block" => {
                let count = if kind == "ordinary_block" {
                    0
                } else {
                    reader.count()?
                };
                let first = Convolution::read(reader, channels)?;
                let middle = first.outputs;
                let inner = Block::read_all(reader, count, middle, depth + 1)?;
                Block::Plain(closed(reader, first, middle)?, inner)
            }
            "gpool_block" => {
                let norm = read_norm(reader, channels)?;
                let local = Weights::convolution(reader, channels, Convolution::SIDES)?;
                let global = Weights::convolution(reader, channels, Convolution::SIDES)?;
                let (joined, pooling) = Pooling::read(reader, &local, &global)?;
                let first = Convolution::new(norm, joined);
                Block::Pooling(closed(reader, first, local.outputs)?, pooling)
            }
            "transformer_attention_block" => {
                Block::Attention(Box::new(Attention::read(reader, channels)?))
            }
            "transformer_ffn_block" => Block::FeedForward(FeedForward::read(reader, channels)?),
            _ => {
                return Err(LoadError::Unsupported(format!(
                    "a block of the kind {kind:?}"
                )));
            }
        })
    }

    pub(super) fn apply<L: Lanes>(&self, lanes: L, lines: usize, trunk: &mut [Floats]) {
        match self {
            Block::Plain(ends, inner) => {
                let mut middle = ends[0].apply(lanes, lines, trunk);
                inner
                    .iter()
                    .for_each(|block| block.apply(lanes, lines, &mut middle));
                ends[1].write(lanes, lines, &middle, trunk, Write::Add);
            }
            Block::Pooling(ends, pooling) => {
                let (middle, _) = pooling.apply(lanes, lines, &ends[0].apply(lanes, lines, trunk));
                ends[1].write(lanes, lines, &middle, trunk, Write::Add);
            }
            Block::Attention(attention) => attention.apply(lanes, lines, trunk),
            Block::FeedForward(forward) => forward.apply(lanes, trunk),
        }
    }

    pub(super) fn work(&self, lines: usize) -> u64 {
        match self {
            Block::Plain(ends, inner) => {
                let inner: u64 = inner.iter().map(|block| block.work(lines)).sum();
                ends[0].work(lines) + inner + ends[1].work(lines)
            }
            Block::Pooling(ends, _) => ends[0].work(lines) + ends[1].work(lines),
            Block::Attention(attention) => attention.work(lines),
            Block::FeedForward(forward) => forward.work(lines),
        }
    }
}
