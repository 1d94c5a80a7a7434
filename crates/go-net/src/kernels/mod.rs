//! The arithmetic that networks spend their time in.
//!
//! A plane is a slice of [`Floats`]: a row for each point, and in each row the channels,
//! padded with zeros to whole blocks of sixteen.

pub(crate) mod attention;
pub(crate) mod matrix;
pub(crate) mod pointwise;
pub(crate) mod rows;
pub(crate) mod scratch;
#[cfg(test)]
mod tests;
pub(crate) mod winograd;

use crate::lanes::{Floats, LANES};

/// The blocks that hold so many channels.
pub(crate) fn blocks(channels: usize) -> usize {
    channels.div_ceil(LANES)
}

/// One row of these values.
pub(crate) fn padded(values: &[f32]) -> Vec<Floats> {
    let mut row = vec![Floats::default(); blocks(values.len())];
    bytemuck::cast_slice_mut(&mut row)[..values.len()].copy_from_slice(values);
    row
}
