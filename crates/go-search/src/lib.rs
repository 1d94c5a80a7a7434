//! Three searches, each over a small problem trait.
//!
//! This crate knows no Go and reads no clock. Every search counts nodes, and
//! reports a spent budget as "unknown", which is never the same as failure.

pub mod alpha_beta;
pub mod ida;
pub mod proof;
