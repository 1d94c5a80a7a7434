//! The vector instructions that playouts can run on.

use std::fmt;

use fearless_simd::Level;

/// A kind of processor instructions. All give identical playouts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Instructions {
    /// 512 games at once, on x86.
    Avx512,
    /// 256 games at once, on x86.
    Avx2,
    /// 128 games at once, on x86.
    Sse2,
    /// 128 games at once, on ARM.
    Neon,
    /// 64 games at once, on any processor.
    Plain,
}

impl Instructions {
    /// Those that this processor has, the fastest first.
    pub fn available() -> impl Iterator<Item = Instructions> {
        use Instructions::*;
        [Avx512, Avx2, Sse2, Neon, Plain]
            .into_iter()
            .filter(|instructions| instructions.is_available())
    }

    /// The fastest that this processor has.
    pub fn best() -> Instructions {
        Instructions::available()
            .next()
            .unwrap_or(Instructions::Plain)
    }

    fn is_available(self) -> bool {
        match (self, Level::new()) {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Instructions::Avx512, level) => level.as_avx512().is_some(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Instructions::Avx2, level) => level.as_avx2().is_some(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            (Instructions::Sse2, level) => level.as_sse2().is_some(),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, level) => level.as_neon().is_some(),
            _ => self == Instructions::Plain,
        }
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Instructions::Avx512 => "avx512",
            Instructions::Avx2 => "avx2",
            Instructions::Sse2 => "sse2",
            Instructions::Neon => "neon",
            Instructions::Plain => "plain",
        })
    }
}
