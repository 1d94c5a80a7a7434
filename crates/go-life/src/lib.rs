//! Eye shapes, life and death, and capturing races.

mod exact;
mod frame;
mod read;
mod reading;
pub mod semeai;

pub use read::{owl_attack, owl_defend, read};
pub use reading::{Limits, NoStone, Reading, Status};
