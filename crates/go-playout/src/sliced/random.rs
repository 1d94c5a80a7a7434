//! Random bits for every lane.

use super::word::Word;

/// xorshift128+, once for each unit. ChaCha keys it, but would be too slow to run it.
pub(super) struct Bits<W>([W; 2]);

impl<W: Word> Bits<W> {
    #[inline(always)]
    pub(super) fn new(zero: W, keys: impl Iterator<Item = [u64; 2]>) -> Bits<W> {
        let mut state = [zero; 2];
        for (unit, [a, b]) in keys.enumerate() {
            // The generator must not start from all zeros.
            (state[0].units_mut()[unit], state[1].units_mut()[unit]) = (a | 1, b);
        }
        Bits(state)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> W {
        let [a, b] = self.0;
        let mixed = a ^ a.shl(23);
        self.0 = [b, mixed ^ b ^ mixed.shr(18) ^ b.shr(5)];
        a.plus(b)
    }
}
