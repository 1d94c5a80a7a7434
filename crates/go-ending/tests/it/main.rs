//! Endings through the public interface.

mod counts;
mod eye_shapes;
