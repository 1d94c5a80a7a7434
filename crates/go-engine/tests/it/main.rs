//! The contract's own parts: streams, specs and turns.

mod files;
mod revisions;
mod specs;
mod streams;
mod turns;
