//! The choice of vector instructions.
//!
//! Every kernel is compiled once for each [`Level`] in [`dispatch`], which is most of the time that a
//! build takes. So it has only the levels that today's processors have, and portable code for all others.

use fearless_simd::{self as isa, ExtractToken, Level, Simd, SimdFloat};

/// The widest instructions that this CPU has, or portable code without the `simd` feature.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }

    if cfg!(feature = "simd") { Level::new() } else { Level::fallback() }
}

/// The same, but never AVX-512, under which the compiler turns a run of loads into a slower gather.
#[inline]
pub(crate) fn level_without_gathers() -> Level {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = level().as_avx2() {
        return Level::Avx2(token);
    }
    level()
}

/// Runs `body` with the instructions of [`level`], or of the level that is given. All that it calls
/// must be inlined to get them.
macro_rules! dispatch {
    (@ $token:expr, $simd:pat => $body:expr) => {{
        let token = $token;
        let $simd = token;
        $crate::search::core::simd::in_own_frame!(token, $body)
    }};
    ($simd:pat => $body:expr) => { dispatch!($crate::search::core::simd::level(), $simd => $body) };
($level:expr, $simd:pat => $body:expr) => {{
        use fearless_simd::Level;
        match $level {

            #[cfg(target_arch = "x86_64")]
            Level::Avx2(token) => dispatch!(@ token, $simd => $body),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(token) => dispatch!(@ token, $simd => $body),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(token) => dispatch!(@ token, $simd => $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(token) => dispatch!(@ token, $simd => $body),
            _ => dispatch!(@ fearless_simd::Fallback::new(), $simd => $body),
        }
    }};
}
pub(crate) use dispatch;

/// Runs `body` as a function of its own, with the instructions of `simd`.
///
/// Without optimisation, each temporary of an inlined kernel has its own place on the stack, and the
/// unrolled copies of a loop add up to megabytes. This lets them take turns. With optimisation, a
/// function that has one caller is inlined again, so it costs nothing.
macro_rules! in_own_frame {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use in_own_frame;

/// The vectors for a kernel that decodes a program. Where one takes two registers, they share the
/// cost of decoding.
pub(crate) trait LongVectors: Simd {
    type F32: SimdFloat<Self, Element = f32> + ExtractToken<S = Self>;
    type F64: SimdFloat<Self, Element = f64> + ExtractToken<S = Self>;
}

macro_rules! long_vectors {
    ($token:ident: $f32:ident, $f64:ident) => {
        impl LongVectors for isa::$token {
            type F32 = isa::$f32<Self>;
            type F64 = isa::$f64<Self>;
        }
    };
}

long_vectors!(Fallback: f32x4, f64x2);
#[cfg(target_arch = "x86_64")]
long_vectors!(Avx2: f32x16, f64x8);
#[cfg(target_arch = "x86_64")]
long_vectors!(Avx512: f32x16, f64x8);
#[cfg(target_arch = "aarch64")]
long_vectors!(Neon: f32x16, f64x8);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
long_vectors!(WasmSimd128: f32x8, f64x4);

#[cfg(test)]
pub(crate) mod tests;
