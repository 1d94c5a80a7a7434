//! Playouts through the public interface.

mod batches;
