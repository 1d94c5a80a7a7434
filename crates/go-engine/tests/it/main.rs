//! The contract's own parts: streams, specs and turns.

mod specs;
mod streams;
mod turns;
