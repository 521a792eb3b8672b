//! The choice of vector instructions.

use fearless_simd::Level;

/// The widest instructions that this CPU has, or portable scalar code without the `simd` feature.
#[inline]
pub(crate) fn level() -> Level {
    if cfg!(feature = "simd") {
        Level::new()
    } else {
        Level::fallback()
    }
}

/// Every level that this CPU can run, so that tests hold each against the portable twin.
#[cfg(test)]
pub(crate) fn all_levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
    }
    levels
}
