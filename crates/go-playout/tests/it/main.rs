//! Playouts and readings through the public interface.

mod batches;
mod readings;
