//! The choice of vector instructions.
//!
//! Every kernel is compiled once for each [`Level`], which is most of the time that a build takes.
//! So there are only the levels that today's processors have, and portable code for all others.

use fearless_simd::{self as isa, ExtractToken, Simd, SimdFloat};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Level {
    /// Scalar code: the plain twin of every kernel.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(isa::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(isa::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(isa::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Wasm(isa::WasmSimd128),
}

/// Every level that this CPU can run, the widest last.
#[inline]
pub(crate) fn levels() -> impl Iterator<Item = Level> {
    let _cpu = isa::Level::new();
    let levels = [
        Some(Level::Portable),
        #[cfg(target_arch = "x86_64")]
        _cpu.as_avx2().map(Level::Avx2),
        #[cfg(target_arch = "x86_64")]
        _cpu.as_avx512().map(Level::Avx512),
        #[cfg(target_arch = "aarch64")]
        _cpu.as_neon().map(Level::Neon),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        _cpu.as_wasm_simd128().map(Level::Wasm),
    ];
    levels.into_iter().flatten()
}

/// The widest instructions that this CPU has, or portable code without the `simd` feature.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = tests::FORCED.get() {
        return level;
    }

    levels().last().filter(|_| cfg!(feature = "simd")).unwrap_or(Level::Portable)
}

/// Runs `body` with the instructions of a level. All that it calls must be inlined to get them.
macro_rules! dispatch {
    ($level:expr, $simd:pat => $body:expr) => {{
        use $crate::search::core::simd::Level;
        match $level {
            // A module that uses vectors loads only where there are some, so it need not carry both.
            #[cfg(all(target_feature = "simd128", feature = "simd", not(test)))]
            Level::Portable => unreachable!("WebAssembly's vectors are chosen when it is built"),
            #[cfg(not(all(target_feature = "simd128", feature = "simd", not(test))))]
            Level::Portable => dispatch!(@ fearless_simd::Fallback::new(), $simd => $body),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(token) => dispatch!(@ token, $simd => $body),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(token) => dispatch!(@ token, $simd => $body),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(token) => dispatch!(@ token, $simd => $body),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Wasm(token) => dispatch!(@ token, $simd => $body),
        }
    }};
    (@ $token:expr, $simd:pat => $body:expr) => {{
        let token = $token;
        let $simd = token;
        $crate::search::core::simd::in_own_frame!(token, $body)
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
