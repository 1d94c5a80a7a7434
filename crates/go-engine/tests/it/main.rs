//! The contract's own parts: streams, specs and turns.

mod files;
mod specs;
mod streams;
mod turns;
