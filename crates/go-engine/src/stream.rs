//! Random draws that are the same in every version.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::seed::digest;

/// A ChaCha20 stream from a [`Seed`](crate::Seed). Every draw is built from raw
/// words, so that no library's update can change a move.
#[derive(Clone, Debug)]
pub struct Stream(ChaCha20Rng);

impl Stream {
    pub(crate) fn new(key: [u8; 32]) -> Stream {
        Stream(ChaCha20Rng::from_seed(key))
    }

    /// An independent stream for batch `number`, whatever has been drawn here.
    pub fn child(&self, number: u64) -> Stream {
        Stream::new(digest(&[&self.0.get_seed(), &number.to_le_bytes()]))
    }

    /// The next 64 bits.
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, or 0 if that is 0. It takes one word, and its bias
    /// is under `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// One of the items; `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
