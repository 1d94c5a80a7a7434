//! The parts of a network. Each reads itself from the file, and applies itself to a plane.

mod basic;
mod block;
mod heads;
mod stem;
mod transformer;
mod trunk;

pub(crate) use heads::{PolicyHead, ValueHead};
pub(crate) use trunk::Trunk;
