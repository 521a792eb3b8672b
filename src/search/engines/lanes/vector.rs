//! What the kernels share: their input, and fractions on lanes.
//!
//! Every function of a kernel is inlined into one for each instruction set.

use fearless_simd::{SimdFloatElement, prelude::*};
use num_traits::AsPrimitive;

use crate::Intermediates;
use crate::search::core::{BasicOp, LongVectors};

/// For witnesses and listings. For values alone, the stages take one card more.
pub(super) const MOST_CARDS: usize = 4;

/// One puzzle, for one lane.
#[derive(Clone, Copy)]
pub(super) struct Job {
    /// Its place in the batch.
    pub index: usize,
    /// Numerators and denominators.
    pub cards: [(f64, f64); MOST_CARDS + 1],
    pub target: i64,
}

pub(super) trait Float: SimdFloatElement + AsPrimitive<f64> {
    type Long<S: LongVectors>: SimdFloat<S, Element = Self>;

    /// Whether only hands without fractions are given this width.
    const HAS_WHOLE_CARDS: bool;

    fn round(x: f64) -> Self;
}

impl Float for f32 {
    type Long<S: LongVectors> = S::F32;
    const HAS_WHOLE_CARDS: bool = true;

    #[inline(always)]
    fn round(x: f64) -> Self {
        x as f32
    }
}

impl Float for f64 {
    type Long<S: LongVectors> = S::F64;
    const HAS_WHOLE_CARDS: bool = false;

    #[inline(always)]
    fn round(x: f64) -> Self {
        x
    }
}

#[inline(always)]
pub(super) fn splat<S: Simd, V: SimdFloat<S, Element: Float>>(simd: S, x: f64) -> V {
    V::splat(simd, Float::round(x))
}

/// One lane for each item, and NaN in the rest.
#[inline(always)]
pub(super) fn gather<S: Simd, V: SimdFloat<S, Element: Float>, T>(
    simd: S,
    items: &[T],
    value: impl Fn(&T) -> f64,
) -> V {
    let mut vector: V = splat(simd, f64::NAN);
    for (lane, item) in vector.as_mut_slice().iter_mut().zip(items) {
        *lane = Float::round(value(item));
    }
    vector
}

/// A fraction in each lane. The denominator may be negative; a numerator of NaN marks a lane whose
/// expression breaks a rule.
#[derive(Clone, Copy)]
pub(super) struct Fractions<V> {
    pub num: V,
    pub den: V,
}

impl<S: Simd, V: SimdFloat<S, Element: Float> + ExtractToken<S = S>> Fractions<V> {
    #[inline(always)]
    pub fn card(simd: S, jobs: &[Job], card: usize) -> Self {
        Self {
            num: gather(simd, jobs, |job| job.cards[card].0),
            den: if V::Element::HAS_WHOLE_CARDS {
                splat(simd, 1.0)
            } else {
                gather(simd, jobs, |job| job.cards[card].1)
            },
        }
    }

    #[inline(always)]
    pub fn apply(self, op: BasicOp, right: Self) -> Self {
        let (Self { num: a, den: b }, Self { num: c, den: d }) = (self, right);
        let (num, den) = match op {
            BasicOp::Add => (a.mul_add(d, c * b), b * d),
            BasicOp::Sub => (a.mul_sub(d, c * b), b * d),
            BasicOp::Mul => (a * c, b * d),
            BasicOp::Div => (a * d, b * c),
        };
        Self { num, den }
    }

    /// [`Fractions::apply`], for a step whose result must be legal under [`whole_floor`].
    #[inline(always)]
    pub fn step(self, simd: S, op: BasicOp, right: Self, floor: Option<V>) -> Self {
        let (Self { mut num, den }, broken) = (self.apply(op, right), splat(simd, f64::NAN));
        if op == BasicOp::Div {
            num = den.simd_eq(splat::<S, V>(simd, 0.0)).select(broken, num);
        }
        if let Some(floor) = floor {
            num = is_whole_from(num / den, floor).select(num, broken);
        }
        Self { num, den }
    }
}

/// The lanes that are whole and at least `limit`.
#[inline(always)]
pub(super) fn is_whole_from<S: Simd, V: SimdFloat<S>>(value: V, limit: V) -> V::Mask {
    value.floor().simd_ge(value.max(limit))
}

/// The least that a step may yield, if steps must be whole.
#[inline(always)]
pub(super) fn whole_floor<S: Simd, V: SimdFloat<S, Element: Float>>(
    simd: S,
    allowed: Intermediates,
) -> Option<V> {
    let floor: V = splat(simd, allowed.floor().map_or(f64::MIN, |floor| floor as f64));
    allowed.are_whole().then_some(floor)
}
