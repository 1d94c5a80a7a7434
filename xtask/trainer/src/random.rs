//! Random numbers that are the same everywhere.

use go_patterns::training::mix;

#[derive(Default)]
pub(crate) struct Random(u64);

impl Random {
    /// A stream of its own for each key.
    pub(crate) fn keyed(key: u64) -> Random {
        Random(mix(key))
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        mix(self.0)
    }

    /// From 0 up to 1.
    #[inline(always)]
    pub(crate) fn unit(&mut self) -> f32 {
        (self.word() >> 40) as f32 / (1 << 24) as f32
    }

    #[inline(always)]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (((self.word() >> 32) * bound as u64) >> 32) as usize
    }
}
